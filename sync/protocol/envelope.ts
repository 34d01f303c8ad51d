// How snapshots travel. The responder keeps their bytes as they came, so a newer device needs no newer responder.
import { createHash } from "node:crypto";
import { z } from "zod";
import { deviceName, LIMITS } from "./routes.ts";

export const CHECKSUM_HEADER = "x-nuan-checksum";

export const checksum = z.string().regex(/^[\da-f]{64}$/, "expected a SHA-256 in lower-case hex");

export function checksumOf(bytes: string | Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** All that the responder reads of a snapshot. */
export const snapshotHead = z.looseObject({
  version: z.int().min(1),
  date: z.iso.date(),
  rewrite: z.string().regex(/^\w{1,40}$/, "expected one word"),
});

/** An upload replaces its date's snapshot, except that a failed night never replaces a rewritten one, which is `kept`. */
export const uploadReceipt = z.object({ result: z.enum(["stored", "unchanged", "kept"]), checksum });

/** Checksums by date, so that a device can tell what is missing. */
export const heldNights = z.object({ nights: z.record(z.iso.date(), checksum) });

export const snapshotQuery = z.object({
  /** The `cursor` of an earlier page, read with the same token and `device`. */
  after: z
    .string()
    .regex(/^\d{1,15}$/, "expected the cursor of an earlier page")
    .optional(),
  device: deviceName.optional(),
  limit: z.coerce.number().int().min(1).max(LIMITS.snapshotsPerPage).default(LIMITS.snapshotsPerPage),
});

/** In the order of storing: a night that is replaced comes again. Keep the last `cursor` for the next time. */
export const snapshotPage = z.object({
  snapshots: z.array(z.object({ device: deviceName, date: z.iso.date(), checksum, body: z.string() })),
  cursor: z.string(),
  more: z.boolean(),
});
export type SnapshotPage = z.output<typeof snapshotPage>;
