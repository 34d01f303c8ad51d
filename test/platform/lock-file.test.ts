import { join } from "node:path";
import { expect, test } from "vitest";
import { lockFile } from "../../platform/lock-file.ts";
import { scratch } from "../support/scratch.ts";

test.each([
  ["one byte", "x"],
  ["noise", "noise".repeat(999)],
  ["zeros", "\0".repeat(4096)],
  ["half a database", "SQLite format 3\0\x10\0\x01\x01\0@  ".padEnd(200, "\x01")],
])("a lock's file that holds %s still lets in one at a time", async (_, content) => {
  const path = join(scratch({ "a.lock": content }), "a.lock");
  const lock = await lockFile(path, 0);
  expect(await lockFile(path, 0)).toBeNull();
  await lock!.release();
  await (await lockFile(path, 0))!.release();
});
