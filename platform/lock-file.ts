import { truncate } from "node:fs/promises";
import { isCorruption, type Lock, takeLock } from "./sqlite.ts";

/** As `takeLock`. A lock's file holds nothing, so a damaged one is emptied: in place, since a lock goes by the inode. */
export function lockFile(path: string, waitMs: number): Promise<Lock | null> {
  return takeLock(path, waitMs).catch(async (error: unknown) => {
    if (!isCorruption(error)) throw error;
    await truncate(path);
    return takeLock(path, waitMs);
  });
}
