import type { Notice } from "./effects.ts";
import { KIND_OF_ROUTINE_NOTICE, PRESSING_ROUTINE_NOTICES } from "./routine/messages.ts";

/** The kinds of notice, as a contact chooses them and as a receiver sees them. */
export const NOTICE_KINDS = [
  "cancelled",
  "accepted",
  "closed",
  "missed_dose",
  "dose",
  "stock",
  "message",
  "companion",
  "worry",
  "scam",
  "battery",
  "sensor",
  "water",
  "routine",
  "away",
  "daily",
  "clock",
  "fault",
] as const;

export type NoticeKind = (typeof NOTICE_KINDS)[number];

export const KIND_OF_NOTICE: Record<Notice["key"], NoticeKind | "test"> = {
  cancelled: "cancelled",
  accepted: "accepted",
  closed: "closed",
  his_words: "message",
  test: "test",
  missed_dose: "missed_dose",
  dose_too_close: "dose",
  dose_too_many: "dose",
  dose_extra: "dose",
  rescue: "dose",
  stock_low: "stock",
  stock_wrong: "stock",
  dose_question: "message",
  his_message: "message",
  reminder_unsaid: "fault",
  companion: "companion",
  worry: "worry",
  scam: "scam",
  battery_low: "battery",
  mains_lost: "battery",
  sensor_offline: "sensor",
  sensor_battery: "sensor",
  water: "water",
  ...KIND_OF_ROUTINE_NOTICE,
  daily: "daily",
  clock_lost: "clock",
  clock_jumped: "clock",
  storage_failed: "fault",
  storage_replaced: "fault",
  config_broken: "fault",
  part_down: "fault",
  speaker_failed: "fault",
  channel_failing: "fault",
};

/** What became of an incident. These make sense only to those who were alerted. */
export const INCIDENT_NEWS_KINDS: readonly string[] = ["cancelled", "accepted", "closed"];

export const DYING_BATTERY_PERCENT = 5;

/** These can't wait for a contact's chosen hours. */
export function isPressing(notice: Notice): boolean {
  if (notice.key === "cancelled") return notice.afterAlert;
  if (notice.key === "battery_low") return notice.percent <= DYING_BATTERY_PERCENT;
  if (
    ["his_message", "his_words", "dose_question", "test"].includes(notice.key) ||
    PRESSING_ROUTINE_NOTICES.includes(notice.key)
  )
    return true;
  return ["accepted", "closed", "dose", "worry", "scam", "water"].includes(KIND_OF_NOTICE[notice.key]);
}
