// One POST from the device.
import type { IncomingMessage } from "node:http";
import { urlToHttpOptions } from "node:url";
import { send } from "../../platform/http.ts";

export interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string | Buffer;
  signal: AbortSignal | undefined;
}

/** Resolves when the response begins. */
export function post({ url, headers, body, signal }: Post): Promise<IncomingMessage> {
  const target = { ...urlToHttpOptions(url), method: "POST", headers: { "User-Agent": "xiaonuan", ...headers } };
  return send(target, { body, signal });
}

/** Throws a RangeError past the limit. */
export async function* atMost(response: IncomingMessage, maxBytes: number): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > maxBytes) throw new RangeError(`the response is over ${maxBytes} bytes`);
    yield chunk;
  }
}
