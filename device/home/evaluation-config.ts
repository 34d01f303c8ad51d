// `evaluation:` in nuan.yaml. Only `nuan evaluate` reads it: the running device never calls a judge.
import { z } from "zod";
import { listOf, numeric } from "./fields.ts";
import { MIND_KEYS } from "./mind-config.ts";

export const responderSchema = MIND_KEYS.responder.unwrap();

export const evaluation = z.strictObject({
  /** Each has the keys of a `responder`. */
  judges: listOf(responderSchema, 9).default([]),
  /** How many of the day's turns may be shown to judges. Zero: the home has not agreed. */
  sample_turns: numeric(z.int().min(0).max(50)).default(0),
});
