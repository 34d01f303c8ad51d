// Away mode pauses doses and the checks on his routine. It never pauses a button, a fall or smoke.
import type { Day } from "../calendar.ts";
import { type Draft, notify } from "../draft.ts";
import { MINUTE_MS, untilMs } from "../../platform/time.ts";

/** He may still be packing when it is switched on, so the flat must fall quiet before activity can end it. */
const LEFT_AFTER_MS = 30 * MINUTE_MS;

export function setAway(draft: Draft, { isAway }: { isAway: boolean; untilDay?: Day }): void {
  const { state, now } = draft;
  if (isAway === (state.away !== null)) return;
  state.away = isAway ? { lastActivityMs: now.ms } : null;
  state.routine.lastLife = now;
  state.routine.bathroom = state.routine.lastDoorMs = null;
  // Back in the middle of a dose's window, he is still asked about it.
  for (const course of isAway ? [] : state.courses) {
    course.openedUntilWallMs = null;
    const dose = course.doses.at(-1);
    if (dose?.status === "withheld" && untilMs(now, dose.closes) > 0 && dose.askedMs !== null) dose.status = "waiting";
  }
  draft.effects.push({ type: "away", isAway });
}

export function hasLeft({ state, now }: Draft): boolean {
  return state.away !== null && now.ms - state.away.lastActivityMs >= LEFT_AFTER_MS;
}

export function noteActivityWhileAway(draft: Draft): void {
  const { away } = draft.state;
  if (!away) return;
  const hadLeft = hasLeft(draft);
  away.lastActivityMs = draft.now.ms;
  if (!hadLeft) return;
  setAway(draft, { isAway: false });
  notify(draft, { key: "back_home" });
}
