import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import { formatBytes } from "../../platform/user-files.ts";
import { Refusal } from "./refusal.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Refuses as soon as it knows, and keeps nothing past the limit. */
export function readBody(message: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void =>
      reject(new Refusal(413, "too_large", `the body is too large: the limit is ${formatBytes(maxBytes)}`));
    const breakOff = (): void => reject(new Refusal(400, "incomplete", "the body broke off"));
    if (Number(message.headers["content-length"]) > maxBytes) return refuse();
    if (message.destroyed) return breakOff();
    const chunks: Buffer[] = [];
    let bytes = 0;
    const take = (chunk: Buffer): void => {
      if ((bytes += chunk.length) <= maxBytes) return void chunks.push(chunk);
      message.off("data", take);
      refuse();
    };
    message.on("data", take).on("error", breakOff);
    message.on("end", () => resolve(Buffer.concat(chunks)));
  });
}

export function parseJson<Value>(body: Buffer, shape: z.ZodType<Value>): Value {
  let value: unknown;
  try {
    value = JSON.parse(utf8.decode(body));
  } catch {
    throw new Refusal(400, "invalid", "the body is not JSON in UTF-8");
  }
  return parse(value, shape);
}

export function parse<Value>(value: unknown, shape: z.ZodType<Value>): Value {
  const { success, data, error } = shape.safeParse(value);
  if (success) return data;
  const [issue] = error.issues;
  throw new Refusal(400, "invalid", `${issue?.path.join(".").slice(0, 200) || "the body"}: ${issue?.message}`);
}
