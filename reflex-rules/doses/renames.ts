// A medicine under a new name keeps its record.
import { MedicineNames, nameKey } from "../../language/medicine-names.ts";
import { wordsOf } from "../../language/normalise.ts";
import { DAY_MS } from "../../platform/time.ts";
import type { Draft } from "../draft.ts";
import type { Medicine, Slot } from "../settings.ts";
import type { Course } from "../state.ts";
import { isOpen, markNotTaken } from "./courses.ts";

/** A medicine that leaves the list may be back in a moment, perhaps under another name. */
const REMEMBER_UNLISTED_MS = 2 * DAY_MS;

/** From the surest sign that two are one medicine to the least sure. */
const LIKENESSES: ((course: Course, medicine: Medicine) => boolean)[] = [
  (course, { name, called }) => [name, ...called].some((other) => nameKey(other) === nameKey(course.medicine)),
  (course, { name }) => shortens(course.medicine, name) || shortens(name, course.medicine),
  // A brand for a generic. If it is a new drug in the old one's place, it too must not follow the old one too soon.
  (course, { slots }) => timesOf(slotsOf(course)) === timesOf(slots),
];

export function slotsOf({ schedule }: Course): Slot[] {
  return JSON.parse(schedule ?? "[]") as Slot[];
}

function timesOf(slots: readonly Slot[]): string {
  return JSON.stringify(
    slots.map(({ minuteOfDay, weekdays, everyDays, everyMs }) => [minuteOfDay, weekdays, everyDays, everyMs]),
  );
}

function shortens(short: string, name: string): boolean {
  const words = wordsOf(short);
  return new MedicineNames([{ name }]).at(words, 0)?.words.length === words.length;
}

/** Returns the records of medicines that are no longer listed. */
export function followRenames(draft: Draft): Course[] {
  const { state, settings, now } = draft;
  const unlisted = (): Course[] =>
    state.courses.filter(({ medicine }) => !settings.medicines.some(({ name }) => name === medicine));
  const unrecorded = (): Medicine[] =>
    settings.medicines.filter(({ name }) => !state.courses.some(({ medicine }) => medicine === name));
  for (const isAlike of LIKENESSES) {
    for (const course of unlisted()) {
      const [medicine, rival] = unrecorded().filter((each) => isAlike(course, each));
      if (medicine && !rival && unlisted().filter((other) => isAlike(other, medicine)).length === 1)
        rename(draft, course, medicine.name);
    }
  }
  for (const course of unlisted()) {
    markNotTaken(draft, course.doses.filter(isOpen), "edited");
    course.openedUntilWallMs = null;
    // Two entries that differed only in case have become one medicine, with one gap.
    const twin = state.courses.find(
      (other) => other !== course && nameKey(other.medicine) === nameKey(course.medicine),
    );
    if (twin && course.lastTaken && course.lastTaken.ms > (twin.lastTaken?.ms ?? -Infinity))
      twin.lastTaken = course.lastTaken;
  }
  const lastHeardMs = ({ lastTaken, mayHaveTakenMs = -Infinity, doses }: Course): number =>
    Math.max(lastTaken?.ms ?? -Infinity, mayHaveTakenMs, doses.at(-1)?.closes.ms ?? -Infinity);
  const lastUnlisted = unlisted();
  const forgotten = lastUnlisted.filter((course) => now.ms - lastHeardMs(course) >= REMEMBER_UNLISTED_MS);
  state.courses = state.courses.filter((course) => !forgotten.includes(course));
  return lastUnlisted;
}

function rename({ state }: Draft, course: Course, name: string): void {
  for (const dose of course.doses) {
    dose.was ??= dose.medicine;
    dose.medicine = name;
  }
  const { question } = state;
  if (question?.about === "doses")
    question.medicines = question.medicines.map((each) => (each === course.medicine ? name : each));
  course.medicine = name;
}
