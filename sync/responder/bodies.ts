import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import { readAtMost } from "../../platform/http.ts";
import { formatBytes } from "../../platform/user-files.ts";
import { Refusal } from "./refusal.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return readAtMost(request, maxBytes).catch((error: unknown) => {
    throw error instanceof RangeError
      ? new Refusal(413, "too_large", `the body is too large: the limit is ${formatBytes(maxBytes)}`)
      : new Refusal(400, "incomplete", "the body broke off");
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
