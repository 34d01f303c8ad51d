// The watch on his routine, as the rest of the rules see it.
import { HOUR_MS, type Moment } from "../../platform/time.ts";
import type { Draft } from "../draft.ts";
import type { State } from "../state.ts";
import { advanceBathroom, bathroomDeadlineMs } from "./bathroom.ts";
import type { RoutineNotice } from "./messages.ts";
import { advanceSilence, silenceDeadlineMs } from "./silence.ts";

/** Longer than a night's sleep. */
const LONG_SILENCE_MS = 12 * HOUR_MS;

export function advanceRoutine(draft: Draft): void {
  advanceBathroom(draft);
  advanceSilence(draft);
}

export function routineDeadlinesMs(draft: Draft): number[] {
  return [bathroomDeadlineMs(draft), silenceDeadlineMs(draft)].filter((ms) => ms !== null);
}

/** What is wrong with his routine just now, short of an incident. */
export function routineConcerns({ away, routine: { lastLife } }: State, now: Moment): RoutineNotice[] {
  return !away && lastLife && now.ms - lastLife.ms > LONG_SILENCE_MS ? [{ key: "unseen", since: lastLife }] : [];
}
