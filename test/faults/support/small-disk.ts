import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { scratch } from "../../support/scratch.ts";

const BYTES = 8 * 2 ** 20;

/** A real file system where the test may mount one. Elsewhere, the processes given lose the right to write to files. */
export function smallDisk() {
  const folder = scratch();
  const ballast = join(folder, "ballast");
  const mount = ["-t", "tmpfs", "-o", `size=${BYTES},mode=700`, "nuan-test", folder];
  const isMounted = !process.env.NUAN_NO_MOUNT && spawnSync("mount", mount).status === 0;
  if (isMounted) onTestFinished(() => void execFileSync("umount", ["--lazy", folder]));
  const limit = (pids: number[], bytes: string) =>
    pids.forEach((pid) => execFileSync("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]));
  return {
    folder,
    /** The command to start a device under while the disk is full. */
    whileFull: isMounted ? "" : "prlimit --fsize=0:",
    fill: (pids: number[]) =>
      isMounted ? expect(() => writeFileSync(ballast, Buffer.alloc(BYTES))).toThrow("ENOSPC") : limit(pids, "0"),
    free: (pids: number[]) => (isMounted ? rmSync(ballast) : limit(pids, "unlimited")),
  };
}
