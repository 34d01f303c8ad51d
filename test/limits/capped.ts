// The real command under a memory cap, and the files that try it.
import { execFile } from "node:child_process";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { NUAN } from "../support/nuan.ts";
import { scratch } from "../support/scratch.ts";

export const [KIB, MIB, GIB] = [2 ** 10, 2 ** 20, 2 ** 30];
/** The heap's cap does not count buffers, so the process also tells its peak as it exits. */
const HEAP_MIB = 384;
const RESIDENT_MIB = 512;
const TELL_PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

export const PERSON = "person: {name: 王爷爷, language: zh, timezone: Asia/Shanghai}\n";
export const SCENARIO = `config: {${PERSON.trim()}}\nstart: 2026-03-01T07:50:00+08:00\nrun_for: 1s\n`;

export async function capped(command: string, cwd: string, input = "") {
  const args = [`--max-old-space-size=${HEAP_MIB}`, `--import=${TELL_PEAK}`, NUAN, ...command.split(" ")];
  const { status, stdout, stderr } = await new Promise<{ status: unknown; stdout: string; stderr: string }>((done) => {
    // The time is only a guard against a hang.
    execFile(process.execPath, args, { cwd, timeout: 110_000, killSignal: "SIGKILL" }, (error, stdout, stderr) =>
      done({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    )
      .stdin?.on("error", () => undefined)
      .end(input);
  });
  const complaints = stderr.trimEnd().split("\n");
  expect(Number(complaints.pop()) / KIB, stderr).toBeLessThan(RESIDENT_MIB);
  expect(complaints.filter((line) => !line.startsWith("nuan: "))).toEqual([]);
  return { status, stdout, complaints: complaints.join("\n") };
}

/** A folder that is also a home, in which this file has this size and takes no room. */
export function folderWithSparse(name: string, bytes: number) {
  const folder = scratch({ "nuan.yaml": PERSON, [name]: "" });
  truncateSync(join(folder, name), bytes);
  return folder;
}

/** ASCII is added until the text has this many bytes. */
export const padded = (text: string, bytes: number, filler = " ") =>
  text + filler.repeat(bytes - Buffer.byteLength(text));
