// HTTP on Node's own modules. `fetch` would cost each call some milliseconds, and each process a second HTTP stack.
import { request as httpRequest, type IncomingMessage, type RequestOptions } from "node:http";
import { request as httpsRequest } from "node:https";
import { codeOf } from "./errors.ts";

export interface Sending {
  body: string | Buffer | undefined;
  /** Hangs up, whether or not the response has begun. */
  signal: AbortSignal | undefined;
  silenceLimitMs?: number;
}

/** Resolves when the response begins. It follows no redirect, which would lead to a host that nobody named. */
export function send(target: RequestOptions, sending: Sending): Promise<IncomingMessage> {
  const { body, signal, silenceLimitMs } = sending;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let hasResponse = false;
    const request = (target.protocol === "https:" ? httpsRequest : httpRequest)(target);
    // Node's own `signal` option throws out of the process when it aborts a response that has wholly arrived.
    const hangUp = (): void => void request.destroy();
    signal?.addEventListener("abort", hangUp);
    request.on("close", () => signal?.removeEventListener("abort", hangUp));
    // Not the agent's `timeout`, which a server's `Keep-Alive` header cuts to seconds for the connection's next call.
    if (silenceLimitMs) request.setTimeout(silenceLimitMs, () => request.destroy(new Error("silent")));
    request.on("response", (response) => {
      hasResponse = true;
      resolve(response);
    });
    request.on("error", (error) => {
      // The server closed a kept connection just as it was taken up, and so never saw the request.
      if (!hasResponse && request.reusedSocket && codeOf(error) === "ECONNRESET") resolve(send(target, sending));
      else reject(error);
    });
    request.end(body);
  });
}

/** Rejects with a RangeError as soon as it knows. A response is then hung up on, and a request can still be refused. */
export function readAtMost(message: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const refuse = (): void => {
      reject(new RangeError(`the body is over ${maxBytes} bytes`));
      message.off("data", take);
      if (message.statusCode) message.destroy();
    };
    const take = (chunk: Buffer): void => ((bytes += chunk.length) > maxBytes ? refuse() : void chunks.push(chunk));
    if (Number(message.headers["content-length"]) > maxBytes) return refuse();
    if (message.destroyed) return reject(message.errored ?? new Error("aborted"));
    message.on("data", take).on("error", reject);
    message.on("end", () => resolve(Buffer.concat(chunks)));
  });
}
