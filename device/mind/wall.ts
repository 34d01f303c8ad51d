import type { Clock } from "../../platform/clock.ts";
import { dateOf, type Day, localTime, weekdayOf } from "../../reflex-rules/calendar.ts";
import { trustedWallMs as trustedReading } from "../../reflex-rules/wall-clock.ts";
import { clockFace } from "../home/catalogue/formats.ts";
import type { MindSetup } from "../messages/mind.ts";

/** Null while the wall clock can't be trusted. */
export function trustedWallMs(clock: Clock): number | null {
  return trustedReading(Math.round(clock.wallMs()), clock.isWallSet());
}

export function trustedDay(clock: Clock, timezone: string): Day | null {
  const wallMs = trustedWallMs(clock);
  return wallMs === null ? null : localTime(wallMs, timezone).day;
}

/** Such as "2026-03-01". */
export function isoDate(day: Day): string {
  return dateOf(day).toString();
}

const WEEKDAYS = {
  zh: ["星期一", "星期二", "星期三", "星期四", "星期五", "星期六", "星期日"],
  en: ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"],
};

/** Such as "2026-03-01 07:50 Sunday". */
export function writtenTime(wallMs: number, { language, timezone }: MindSetup["person"]): string {
  const { day, minuteOfDay } = localTime(wallMs, timezone);
  return `${isoDate(day)} ${clockFace(minuteOfDay)} ${WEEKDAYS[language][weekdayOf(day) - 1]}`;
}
