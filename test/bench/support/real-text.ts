// The public sets of real talk.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SHARED } from "../../support/needs.ts";

export const linesOf = (name: string) =>
  readFileSync(join(SHARED, "data/text", `${name}.txt`), "utf8")
    .trim()
    .split("\n");

/** The quarter that lab/sentences/corpus.py leaves out of training. */
export const untrainedLinesOf = (name: string) => linesOf(name).filter((_, index) => index % 4 === 0);
