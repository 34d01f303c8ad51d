import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../../support/scratch.ts";

/** A wall clock that a test can set, for the processes that are started with its `env`. It keeps running. */
export function wallClock(start: string) {
  const link = join(scratch(), "shift");
  const set = (instant: string) => {
    symlinkSync(String(Date.parse(instant) - Date.now()), `${link}.next`);
    renameSync(`${link}.next`, link);
  };
  set(start);
  const preload = JSON.stringify(join(import.meta.dirname, "shifted-clock.cjs"));
  return { set, env: { NUAN_TEST_CLOCK_SHIFT: link, NODE_OPTIONS: `--require ${preload}` } };
}
