// The process that reads one motion recording for the guardian, and prints what it finds.
import { constants, setPriority } from "node:os";
import { InputError } from "../../platform/errors.ts";
import { fallsAfterMs } from "../../reflex-rules/falls/detector.ts";
import type { Finding } from "./motion-falls.ts";
import { readMotionFile } from "./motion-file.ts";

function find(path: string): Finding {
  try {
    return { fallsAfterMs: fallsAfterMs(readMotionFile(path)) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

try {
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
} catch {
  // It is lower already, or a sandbox forbids this.
}
process.stdout.write(JSON.stringify(find(process.argv[2] ?? "")));
