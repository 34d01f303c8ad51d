// "Which one?", when his report could be of more than one dose or medicine.
import type { When } from "../../language/dose-time.ts";
import { type Draft, say } from "../draft.ts";
import { isDoseTalkHeld } from "../incident/open.ts";
import { pose } from "../question.ts";
import type { ScheduledDose } from "../state.ts";
import { askedDoses } from "./asking.ts";
import { courseOf, findDose, labelOf } from "./courses.ts";
import { doubtEach } from "./doubt.ts";

/** Offers the candidates one at a time, likeliest first. */
export function askWhichDose(draft: Draft, candidates: ScheduledDose[][], when?: When): void {
  const offered = candidates.filter(({ length }) => length > 0);
  const [likeliest] = offered;
  // He may not answer.
  for (const dose of offered.flat()) courseOf(draft, dose.medicine).inDoubt ||= !findDose(draft, dose);
  if (likeliest)
    pose(
      draft,
      { about: "which_dose", candidates: offered, ...(when && { when }) },
      { key: "which_dose", doses: likeliest.map(labelOf) },
    );
  else if (!isDoseTalkHeld(draft)) say(draft, { key: "dose_unplaced" });
}

/** Of those that his words might mean or, failing that, those that he has been asked about, or else all. */
export function askWhichMedicine(draft: Draft, possible: readonly string[], when?: When): void {
  const choices = [
    possible,
    askedDoses(draft).map(({ medicine }) => medicine),
    draft.settings.medicines.map(({ name }) => name),
  ];
  doubtEach(draft);
  const medicines = [...(choices.find(({ length }) => length > 0) ?? [])];
  pose(draft, { about: "which_medicine", medicines, ...(when && { when }) }, { key: "which_medicine", medicines });
}
