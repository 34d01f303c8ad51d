// The record of doses: finding, adding and ending them.
import { type Draft, notify } from "../draft.ts";
import type { DoseEffect, DoseLabel, DoseState, MissedReason } from "../effects.ts";
import { isOut } from "../routine/doors.ts";
import { claimNoticeWhileOut } from "../routine/silence.ts";
import type { Medicine } from "../settings.ts";
import { dosesBetween } from "./schedule.ts";
import type { Course, Dose, ScheduledDose } from "../state.ts";
import { DAY_MS, HOUR_MS, later, type Moment, untilMs } from "../../platform/time.ts";

/** Ended doses kept for each medicine: days enough to outlast a clock that steps back. The guardian keeps the rest. */
const MAX_ENDED_DOSES = 24;

/** The slot of a dose that is on no schedule. */
export const UNSCHEDULED = -1;

const ENDINGS: Record<MissedReason, Exclude<DoseState, "due" | "reminded" | "allowed" | "taken">> = {
  unconfirmed: "missed",
  could_not_ask: "missed",
  box_opened: "missed",
  unsure: "missed",
  skipped: "skipped",
  too_soon: "withheld",
  incident: "withheld",
  edited: "withheld",
  device_off: "device_off",
};

export function isOpen({ status }: Dose): boolean {
  return status === "waiting" || status === "asked" || status === "unsure";
}

export function openDoses({ state }: Draft): Dose[] {
  return state.courses.flatMap((course) => course.doses.filter(isOpen));
}

/** A medicine's record. A new one ignores the doses whose window has already closed. */
export function courseOf({ state, now, settings }: Draft, medicine: string): Course {
  let course = state.courses.find((candidate) => candidate.medicine === medicine);
  if (!course) {
    course = {
      medicine,
      openedUntilWallMs: null,
      lastTaken: null,
      lastTakenDay: null,
      schedule: null,
      stock: null,
      inDoubt: false,
      doses: [],
    };
    state.courses.push(course);
  }
  if (now.wallMs !== null) course.openedUntilWallMs ??= now.wallMs - settings.timing.doseWindowMs;
  return course;
}

/** None named means all. */
export function medicinesMeant({ settings }: Draft, named: readonly string[]): readonly Medicine[] {
  return settings.medicines.filter(({ name }) => named.length === 0 || named.includes(name));
}

/** The record holds only medicines that are in the settings. */
export function medicineNamed({ settings }: Draft, name: string): Medicine {
  const medicine = settings.medicines.find((candidate) => candidate.name === name);
  if (!medicine) throw new Error("a dose is on record for a medicine that is not listed");
  return medicine;
}

/** A medicine's doses between two instants, on its schedule as it now stands. */
export function dosesOf(draft: Draft, medicine: Medicine, afterWallMs: number, untilWallMs: number): ScheduledDose[] {
  const { lastTakenDay } = courseOf(draft, medicine.name);
  const slots =
    medicine.countsFromLastTaken && lastTakenDay !== null
      ? medicine.slots.map((slot) => ({ ...slot, from: Math.max(slot.from ?? 0, lastTakenDay + slot.everyDays) }))
      : medicine.slots;
  return dosesBetween({ ...medicine, slots }, draft.settings.timezone, afterWallMs, untilWallMs);
}

export function findDose(draft: Draft, { medicine, day, slot }: ScheduledDose): Dose | undefined {
  return courseOf(draft, medicine).doses.find((dose) => dose.day === day && dose.slot === slot);
}

export function addDose(draft: Draft, scheduled: ScheduledDose): Dose {
  const { now, settings } = draft;
  const windowLeftMs = scheduled.dueWallMs + settings.timing.doseWindowMs - (now.wallMs ?? scheduled.dueWallMs);
  const dose: Dose = {
    ...scheduled,
    status: "waiting",
    closes: later(now, windowLeftMs),
    asQuestion: false,
    askedMs: null,
    nextAskMs: now.ms,
    couldNotAsk: false,
    wasBoxOpened: false,
    taken: null,
  };
  const course = courseOf(draft, scheduled.medicine);
  const forgotten = course.doses.filter((other) => !isOpen(other)).slice(0, -MAX_ENDED_DOSES);
  course.doses = [...course.doses.filter((other) => !forgotten.includes(other)), dose];
  return dose;
}

export function labelOf({ medicine, amount, note, dueWallMs }: DoseLabel): DoseLabel {
  return { medicine, amount, ...(note && { note }), dueWallMs };
}

export function announceDose(draft: Draft, dose: Dose, state: DoseState, form?: DoseEffect["form"]): void {
  const { medicine, dueWallMs, isExtra: extra, was } = dose;
  draft.effects.push({
    type: "dose",
    medicine,
    dueWallMs,
    state,
    ...(form && { form }),
    ...(extra && { extra }),
    ...(was && { was }),
  });
}

/** When a dose counts as swallowed. One that was allowed does, until he says that he didn't take it. */
export function countedAt({ taken, status, closes }: Dose): Moment | null {
  return status === "allowed" ? closes : taken;
}

/** How long until the medicine's minimum gap since the last dose has passed. Zero or less: it has. */
export function gapLeftMs(draft: Draft, medicine: string): number {
  const { lastTaken, doses } = courseOf(draft, medicine);
  const { minGapMs } = medicineNamed(draft, medicine);
  const moments = [lastTaken, ...doses.filter(({ status }) => status === "allowed").map(countedAt)];
  return Math.max(0, ...moments.map((moment) => (moment ? untilMs(draft.now, later(moment, minGapMs)) : 0)));
}

/** Ends doses that he did not take. `tellOfDoses` passes it on. */
export function markNotTaken(draft: Draft, doses: Dose[], reason: MissedReason): void {
  for (const dose of doses) {
    dose.notice ??= dose.status === "unsure" ? "sent" : { reason };
    dose.status = ENDINGS[reason];
    announceDose(draft, dose, ENDINGS[reason]);
  }
  tellOfDoses(draft, doses);
}

/** One notice for each reason. While he is out they go once a day, and the rest wait for that or for his return. */
export function tellOfDoses(draft: Draft, ended: readonly Dose[] = []): void {
  const untold = [...new Set([...ended, ...draft.state.courses.flatMap(({ doses }) => doses)])]
    .flatMap((dose) =>
      typeof dose.notice === "object" && !isOpen(dose) && !dose.taken ? { dose, ...dose.notice } : [],
    )
    .sort((a, b) => a.dose.dueWallMs - b.dose.dueWallMs);
  if (untold.length === 0 || !claimNoticeWhileOut(draft)) return;
  const outSince = isOut(draft.state) ? draft.state.routine.lastLife : null;
  for (const reason of new Set(untold.map((each) => each.reason))) {
    const doses = untold.flatMap((each) => (each.reason === reason ? labelOf(each.dose) : []));
    notify(draft, { key: "missed_dose", reason, doses, ...(outSince && { outSince }) });
  }
  for (const { dose } of untold) dose.notice = "sent";
}

/** The clock stepped back. What was put on record for a time that has not yet come must not hide a real dose. */
export function rewindCourses({ state }: Draft, wallMs: number): void {
  for (const course of state.courses) {
    course.openedUntilWallMs = Math.min(course.openedUntilWallMs ?? wallMs, wallMs);
    // What he was asked or has answered stands for a while: the clock may have been put back by mistake.
    const standsForMs = (dose: Dose): number => (dose.taken ? DAY_MS : dose.askedMs === null ? 0 : 3 * HOUR_MS);
    course.doses = course.doses.filter((dose) => dose.dueWallMs <= wallMs + standsForMs(dose));
  }
}

/** After a wild jump nothing in between was missed, and only elapsed time can say that a gap or a window is over. */
export function distrustWallReadings({ state, settings }: Draft, wallMs: number): void {
  for (const course of state.courses) {
    course.openedUntilWallMs = wallMs - settings.timing.doseWindowMs;
    course.inDoubt = true;
    course.lastTaken &&= { ms: course.lastTaken.ms, wallMs: null };
    for (const dose of course.doses) {
      dose.closes = { ms: dose.closes.ms, wallMs: null };
      dose.taken &&= { ms: dose.taken.ms, wallMs: null };
    }
  }
}
