// One POST. `fetch` would cost each call of a turn some milliseconds, and each process a second HTTP stack.
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { codeOf } from "../../platform/errors.ts";

export interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string | Buffer;
  signal: AbortSignal | undefined;
}

/** Resolves when the response begins. It follows no redirect, which would lead to a host that nuan.yaml does not name. */
export function post(call: Post): Promise<IncomingMessage> {
  const { url, headers, body, signal } = call;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let hasResponse = false;
    const options = { method: "POST", headers: { "User-Agent": "xiaonuan", ...headers } };
    const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, options);
    // Node's own `signal` option throws out of the process when it aborts a response that has wholly arrived.
    const hangUp = (): void => void request.destroy();
    signal?.addEventListener("abort", hangUp);
    request.on("close", () => signal?.removeEventListener("abort", hangUp));
    request.on("response", (response) => {
      hasResponse = true;
      resolve(response);
    });
    request.on("error", (error) => {
      // The server closed a kept connection just as it was taken up, and so never saw the request.
      if (!hasResponse && request.reusedSocket && codeOf(error) === "ECONNRESET") resolve(post(call));
      else reject(error);
    });
    request.end(body);
  });
}

/** Throws a RangeError past the limit. */
export async function* atMost(response: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > maxBytes) throw new RangeError(`the response is over ${maxBytes} bytes`);
    yield chunk;
  }
}

export async function readAtMost(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of atMost(response, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}
