import { DAY_MS, MINUTE_MS, type Moment } from "../../../platform/time.ts";
import { localTime } from "../../../reflex-rules/calendar.ts";
import type { Contact } from "../../home/contacts-config.ts";

const MINUTES_IN_DAY = DAY_MS / MINUTE_MS;

/** Zero within the contact's hours, and when the time is unknown. */
export function untilHoursMs({ hours }: Contact, { wallMs }: Moment, timezone: string): number {
  if (!hours || wallMs === null) return 0;
  const after = (minute: number): number => (minute - hours.fromMinute + MINUTES_IN_DAY) % MINUTES_IN_DAY;
  const sinceOpening = after(localTime(wallMs, timezone).minuteOfDay);
  return sinceOpening < after(hours.untilMinute)
    ? 0
    : (MINUTES_IN_DAY - sinceOpening) * MINUTE_MS - (wallMs % MINUTE_MS);
}
