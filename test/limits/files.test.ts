import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readEdits } from "../../device/home/memory-inbox.ts";
import { decodeText, formatBytes, readRecordText } from "../../platform/user-files.ts";
import { scratch } from "../support/scratch.ts";
import { capped, folderWithSparse, GIB, KIB, MIB, padded, PERSON, SCENARIO } from "./capped.ts";

const SNAPSHOT = '{"version": 1, "date": "2026-03-01", "rewrite": "failed", "disposition": []}';

/** The command, the file that it reads, its limit, and a file that is good but for its padding. */
const FILES: [command: string, name: string, limit: number, good?: string][] = [
  ["check --home .", "nuan.yaml", 256 * KIB, `${PERSON}#`],
  ["simulate s.yaml", "s.yaml", 8 * MIB, `${SCENARIO}#`],
  ["medicines import t.csv --home . --dry-run", "t.csv", 4 * MIB, "name,time\nA,08:00\n"],
  ["responder token --data d --csv t.csv", "t.csv", 16 * MIB, "device\na\n"],
  ["restore n.json --home .", "n.json", MIB, SNAPSHOT],
  ["restore b.tar.gz --home new", "b.tar.gz", 2 * GIB],
  ["replay m.csv", "m.csv", 64 * MIB],
  ["evaluate marks t.csv --by 小王 --home .", "t.csv", 4 * MIB],
];

test.each(FILES)("nuan %s refuses one byte too many", async (command, name, limit) => {
  const { status, complaints } = await capped(command, folderWithSparse(name, limit + 1));
  expect(complaints).toContain(`${name}: too large: ${formatBytes(limit + 1)}, and the limit is ${formatBytes(limit)}`);
  expect(status).toBe(2);
});

test.each(FILES.filter((row) => row[3]))("nuan %s takes a file at the limit", async (command, name, limit, good) => {
  const folder = scratch({ "nuan.yaml": PERSON, [name]: padded(good!, limit) });
  expect(await capped(command, folder)).toMatchObject({ status: 0 });
});

test.each(FILES.slice(0, 6))("nuan %s does not wait on a named pipe", async (command, name) => {
  const folder = folderWithSparse(name, 0);
  rmSync(join(folder, name));
  execFileSync("mkfifo", [join(folder, name)]);
  const { status, complaints } = await capped(command, folder);
  expect([status, complaints]).toEqual([2, expect.stringContaining(`${name}: this is not a file`)]);
});

test("a folder, a pipe and an endless device are each refused as a recording", async () => {
  const folder = scratch();
  mkdirSync(join(folder, "a.csv"));
  execFileSync("mkfifo", [join(folder, "b.csv")]);
  execFileSync("ln", ["-s", "/dev/zero", join(folder, "c.csv")]);
  const { status, complaints } = await capped("replay a.csv b.csv c.csv", folder);
  expect(complaints.split("\n")).toEqual(["a", "b", "c"].map((name) => `nuan: ${name}.csv: this is not a file`));
  expect(status).toBe(2);
});

test("a record of the home's own that is huge, or a pipe, reads as damaged", async () => {
  const huge = "memory-inbox/000000001-f0123456789.json";
  const home = folderWithSparse(huge, 4 * GIB);
  const unreadable: string[] = [];
  expect(await readEdits(home, (path) => unreadable.push(path))).toEqual([]);
  expect(unreadable).toEqual([join(home, huge)]);
  execFileSync("mkfifo", [join(home, "pipe")]);
  expect([await readRecordText(join(home, huge)), await readRecordText(join(home, "pipe"))]).toEqual(["", ""]);
});

test("a size past a limit never reads as the limit", () => {
  expect([16 * KIB + 1, MIB, MIB + 1, 2 * GIB + 1].map(formatBytes)).toEqual(["17 KiB", "1 MiB", "1.1 MiB", "2.1 GiB"]);
});

test("a million carriage returns are a million lines", () => {
  expect(decodeText(Buffer.from(`a\r\r\nb${"\r".repeat(1e6)}`), "f")).toBe(`a\nb${"\n".repeat(1e6)}`);
});
