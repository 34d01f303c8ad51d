// The `console` of nuan.yaml: where the family's page is served.
import { isIP } from "node:net";
import { z } from "zod";
import { numeric, text, url } from "./fields.ts";

const price = numeric(z.number().min(0).max(1e6));

const schema = z.strictObject({
  port: numeric(z.int().min(1).max(65_535)).default(8300),
  host: text()
    .transform((host) => (host.toLowerCase() === "localhost" ? "127.0.0.1" : host))
    .refine((host) => isIP(host) !== 0, "expected one of this machine's IP addresses, or 0.0.0.0 for all of them")
    .default("127.0.0.1"),
  /** The address that the family opens, behind a proxy or a tunnel. */
  url: url("http", "https")
    .refine((address) => !/[?#@]/.test(address), "must have no ?, # or password")
    .transform((address) => new URL(address.replace(/\/*$/, "/")).href)
    .optional(),
  /** For a million tokens. */
  prices: z.strictObject({ input: price, output: price, currency: text(10) }).optional(),
});

export const CONSOLE_KEYS = { console: schema.optional() };
export type ConsoleConfig = z.output<typeof schema>;
