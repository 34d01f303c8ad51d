import { join } from "node:path";
import { expect, test } from "vitest";
import { Database, NewerFormatError, takeLock } from "../../platform/sqlite.ts";
import { systemClock as clock } from "../../platform/system-clock.ts";
import { scratch } from "../support/scratch.ts";

const V1 = ["CREATE TABLE t (a INTEGER UNIQUE)"];
const V2 = [...V1, "ALTER TABLE t ADD COLUMN b TEXT DEFAULT 'new'"];

test("migrations keep the rows, a failed one changes nothing, and a newer file is refused", async () => {
  const path = join(scratch(), "a.db");
  const first = await Database.open(path, { migrations: V1, clock });
  await first.commit([["INSERT INTO t VALUES (?)", 1]]);
  await first.close();
  await expect(Database.open(path, { migrations: [...V2, "nonsense"], clock })).rejects.toThrow("syntax error");
  const second = await Database.open(path, { migrations: V2, clock });
  expect(await second.all("SELECT * FROM t")).toEqual([{ a: 1, b: "new" }]);
  await second.close();
  await expect(Database.open(path, { migrations: V1, clock })).rejects.toThrow(NewerFormatError);
});

test("commits begun together don't share a fate", async () => {
  const database = await Database.open(join(scratch(), "a.db"), { migrations: V1, clock });
  const insert = (...values: number[]) => database.commit(values.map((value) => ["INSERT INTO t VALUES (?)", value]));
  await Promise.allSettled([insert(1, 2), insert(3, 1), insert(4)]);
  expect(await database.all("SELECT a FROM t")).toEqual([{ a: 1 }, { a: 2 }, { a: 4 }]);
  await database.close();
});

test.each([
  ["nothing", ""],
  ["one byte", "x"],
  ["noise", "noise".repeat(999)],
  ["zeros", "\0".repeat(4096)],
  ["half a database", "SQLite format 3\0\x10\0\x01\x01\0@  ".padEnd(200, "\x01")],
])("a lock whose file holds %s has one holder at a time", async (_, content) => {
  const path = join(scratch({ "a.lock": content }), "a.lock");
  const lock = await takeLock(path, 0);
  expect(await takeLock(path, 0)).toBeNull();
  await lock!.release();
  await (await takeLock(path, 0))!.release();
});
