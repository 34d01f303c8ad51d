// Putting a dose on record as taken, and what follows from it: the gap, the daily limit and the stock.
import { localTime } from "../calendar.ts";
import { type Draft, notify, say } from "../draft.ts";
import type { Medicine } from "../settings.ts";
import type { Dose, ScheduledDose } from "../state.ts";
import { DAY_MS, later, untilMs } from "../../platform/time.ts";
import { addDose, announceDose, courseOf, findDose, gapLeftMs, labelOf, medicineNamed } from "./courses.ts";
import { useStock } from "./stock.ts";

/** The slot of a dose that is on no schedule. */
export const UNSCHEDULED = -1;

/** Puts these on record as taken now, and reads them back. */
export function recordTaken(draft: Draft, doses: ScheduledDose[]): void {
  for (const dose of doses) markTaken(draft, findDose(draft, dose) ?? addDose(draft, dose));
  say(draft, { key: "dose_noted", doses: doses.map(labelOf) });
}

/** An as-needed dose, or one more than was prescribed. It has been swallowed, so it is recorded whatever the limits say. */
export function recordUnscheduled(draft: Draft, { name, asNeeded }: Medicine): void {
  const dueWallMs = draft.now.wallMs ?? draft.state.clock.lastTrusted?.wallMs ?? 0;
  const { day } = localTime(dueWallMs, draft.settings.timezone);
  const dose = addDose(draft, { medicine: name, amount: asNeeded?.amount ?? null, day, slot: UNSCHEDULED, dueWallMs });
  markTaken(draft, dose);
  say(draft, { key: "dose_noted", doses: [labelOf(dose)] });
}

/** How long until one more dose would be within the limit for any 24 hours. Zero or less: it would be now. */
export function dailyLimitLeftMs(draft: Draft, { name, asNeeded }: Medicine): number {
  const oldest =
    asNeeded?.maxPerDay &&
    courseOf(draft, name)
      .doses.flatMap(({ taken }) => taken ?? [])
      .at(-asNeeded.maxPerDay);
  return oldest ? untilMs(draft.now, later(oldest, DAY_MS)) : 0;
}

function markTaken(draft: Draft, dose: Dose): void {
  const course = courseOf(draft, dose.medicine);
  const medicine = medicineNamed(draft, dose.medicine);
  const { name, asNeeded } = medicine;
  if (asNeeded?.maxPerDay && dailyLimitLeftMs(draft, medicine) > 0) {
    notify(draft, { key: "dose_too_many", medicine: name, maxPerDay: asNeeded.maxPerDay });
  } else if (course.lastTaken && gapLeftMs(draft, name) > 0) {
    notify(draft, { key: "dose_too_close", medicine: name, previous: course.lastTaken });
  } else if (dose.slot === UNSCHEDULED && !asNeeded) {
    notify(draft, { key: "dose_extra", medicine: name });
  }
  dose.status = "taken";
  dose.taken = course.lastTaken = draft.now;
  course.inDoubt = false;
  if (draft.now.wallMs !== null)
    course.lastTakenDay = Math.max(dose.day, localTime(draft.now.wallMs, draft.settings.timezone).day);
  announceDose(draft, dose, "taken");
  useStock(draft, medicine);
}
