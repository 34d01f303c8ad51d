// When silence has gone on for too long: he is not up, or there has been no sign of life for hours.
import { localTime, wallMsOf } from "../calendar.ts";
import { type Draft, notify } from "../draft.ts";
import { trigger } from "../incident/incident.ts";
import { personalIncident } from "../incident/open.ts";
import { DAY_MS, HOUR_MS } from "../../platform/time.ts";
import type { Trouble } from "../state.ts";
import { EARLIEST_UP_MINUTE, isOut } from "./life.ts";

/** From here on, silence is sleep. */
const BEDTIME_MINUTE = 21 * 60;
const MORNINGS_TO_LEARN = 5;
const UNLEARNT_UP_BY_MINUTE = 11 * 60;
const LIE_IN_MINUTES = 3 * 60 + 30;
/** A habit of dawn visits to the toilet must not make an ordinary morning late. */
const EARLIEST_UP_BY_MINUTE = 10 * 60;
const LATEST_UP_BY_MINUTE = 13 * 60;
/** What he did while the device was off is unknown, so he is given time to show himself. */
const AFTER_RESTART_MS = 2 * HOUR_MS;

/** A family that has just heard that a sensor is out need not also hear that it sees nothing. */
const SAME_NEWS_MS = 18 * HOUR_MS;

export function resumeRoutine({ state: { routine }, now }: Draft, downtimeMs: number): void {
  routine.lastLife ??= now;
  if (downtimeMs < HOUR_MS / 6) return;
  routine.watchFromMs = now.ms + AFTER_RESTART_MS;
  routine.bathroom = null;
}

function upByMinute({ settings, state }: Draft): number {
  if (settings.routine.upByMinute !== null) return settings.routine.upByMinute;
  const mornings = state.routine.upMinutes.toSorted((a, b) => a - b);
  if (mornings.length < MORNINGS_TO_LEARN) return UNLEARNT_UP_BY_MINUTE;
  const median = mornings[Math.floor(mornings.length / 2)] ?? 0;
  return Math.min(Math.max(median + LIE_IN_MINUTES, EARLIEST_UP_BY_MINUTE), LATEST_UP_BY_MINUTE);
}

/** With one of these, silence may only mean that he is not being seen, or not seen to go out. */
function blindingTroubles({ settings, state }: Draft): Trouble[] {
  const watchers = settings.sensors.filter(({ role }) => role === "motion" || role === "door").map(({ id }) => id);
  return state.troubles.filter(
    ({ isOver, notice }) => !isOver && "sensor" in notice && watchers.includes(notice.sensor),
  );
}

function dueCheck(draft: Draft): { ms: number; cause: "not_up" | "no_sign_of_life" | "out" } | null {
  const { now, settings, state } = draft;
  const { lastLife, hasAsked, watchFromMs } = state.routine;
  const { timezone, routine } = settings;
  if (!routine.watchesSilence || !lastLife || hasAsked || state.away || now.wallMs === null) return null;
  if (isOut(state)) return { ms: lastLife.ms + DAY_MS, cause: "out" };

  // By elapsed time, so that a clock that jumps does not lengthen the silence.
  const lifeWallMs = now.wallMs - (now.ms - lastLife.ms);
  const { day, minuteOfDay } = localTime(lifeWallMs, timezone);
  const at = (dayOffset: number, minute: number): number =>
    wallMsOf({ day: day + dayOffset, minuteOfDay: minute }, timezone);
  const quietWallMs = lifeWallMs + routine.quietMs;
  const wasUp = minuteOfDay >= EARLIEST_UP_MINUTE;
  const isByDay = wasUp && quietWallMs <= at(0, BEDTIME_MINUTE);
  const dueWallMs = isByDay ? Math.max(quietWallMs, at(0, upByMinute(draft))) : at(wasUp ? 1 : 0, upByMinute(draft));
  const ms = Math.max(
    lastLife.ms + Math.max(dueWallMs - lifeWallMs, HOUR_MS),
    watchFromMs,
    ...blindingTroubles(draft).map(({ toldMs }) => (toldMs ?? -Infinity) + SAME_NEWS_MS),
  );
  return { ms, cause: isByDay ? "no_sign_of_life" : "not_up" };
}

export function silenceDeadlineMs(draft: Draft): number | null {
  return dueCheck(draft)?.ms ?? null;
}

export function advanceSilence(draft: Draft): void {
  const { now, state } = draft;
  const check = dueCheck(draft);
  const since = state.routine.lastLife;
  if (!check || !since || now.ms < check.ms) return;
  state.routine.hasAsked = true;
  if (check.cause === "out") {
    if (claimNoticeWhileOut(draft)) notify(draft, { key: "long_out", since });
  } else if (blindingTroubles(draft).length > 0) notify(draft, { key: "unseen", since });
  else if (!personalIncident(state)) trigger(draft, { cause: check.cause, silence: { since } });
}

/** While he is out, everything that the family could be told is the same news, so they hear it once a day. */
export function claimNoticeWhileOut({ state, now }: Draft): boolean {
  if (!isOut(state)) return true;
  if (now.ms - (state.routine.outToldMs ?? -Infinity) < DAY_MS) return false;
  state.routine.outToldMs = now.ms;
  return true;
}
