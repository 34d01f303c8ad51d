// Times of day, as the watch on his routine counts them.
import { DAY_MS, MINUTE_MS, type Moment } from "../../platform/time.ts";
import { localTime, type LocalTime } from "../calendar.ts";
import type { Draft } from "../draft.ts";

export const DAY_MINUTES = DAY_MS / MINUTE_MS;
/** Earlier than this he is on his way to the toilet, not up for the day. */
export const EARLIEST_UP_MINUTE = 4 * 60 + 30;
export const DAYTIME = { from: 7 * 60, until: 22 * 60 };

/** By the present clock and elapsed time, so that a jump does not lengthen a silence. With no clock, as it was read then. */
export function localTimeOf({ now, settings }: Draft, moment: Moment): LocalTime | null {
  const wallMs = now.wallMs === null ? moment.wallMs : now.wallMs - (now.ms - moment.ms);
  return wallMs === null ? null : localTime(wallMs, settings.timezone);
}

export function isDaytime(minute: number): boolean {
  const minuteOfDay = minute % DAY_MINUTES;
  return minuteOfDay >= DAYTIME.from && minuteOfDay < DAYTIME.until;
}

export function minutesUntil(minuteOfDay: number, from: number): number {
  return (((minuteOfDay - from) % DAY_MINUTES) + DAY_MINUTES) % DAY_MINUTES;
}
