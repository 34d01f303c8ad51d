// He says that he has taken something. Only what his words surely cover is recorded; the rest is doubted, or asked about.
import { pillCountOf } from "../../language/dose.ts";
import { type Draft, notify, say } from "../draft.ts";
import { openQuestion, pose } from "../question.ts";
import type { Medicine } from "../settings.ts";
import type { Dose } from "../state.ts";
import { meantMedicine, reportAsNeeded, unreportedDose } from "./as-needed.ts";
import { askedDoses, askWhetherTaken, dosesInQuestion, lastAskedDoses } from "./asking.ts";
import { courseOf, isOpen, medicinesMeant, openDoses } from "./courses.ts";
import { doubtAsked, doubtEach, doubtMedicines, doubtScheduled } from "./doubt.ts";
import { covers, dosesAround, isUntaken, occasionsAround } from "./occasions.ts";
import { reportRescue } from "./rescue.ts";
import { addUnscheduled, recordTaken, recordUnscheduled } from "./taking.ts";
import { askIfReportIsAboutADose, ofHisForm, reportUnasked, type Told } from "./unasked.ts";
import { askWhichDose, askWhichMedicine } from "./which.ts";

/** Returns false if these words may not be about medicine after all. */
export function hearTaken(draft: Draft, told: Told): boolean {
  if (draft.settings.medicines.length === 0) return false;
  const isPrompted = dosesInQuestion(draft).length > 0 || allowedInQuestion(draft) !== undefined;
  if (told.finished && !(told.finished === "bare" && isPrompted)) {
    if (!told.explicit && !isPrompted) return false;
    const medicines =
      told.medicines.length > 0 ? told.medicines : lastAskedDoses(draft).map(({ medicine }) => medicine);
    doubtMedicines(draft, medicines, "today");
    pose(draft, { about: "taken_or_run_out", medicines, words: told.words }, { key: "taken_or_run_out", medicines });
    return true;
  }
  if (told.medicines.length === 0) return told.isExtra ? hearExtra(draft, told) : hearUnnamed(draft, told);
  if (told.isExtra) return hearExtra(draft, told);

  const open = openDoses(draft).filter(({ medicine }) => told.medicines.includes(medicine));
  const isAnswered = open.length > 0 && answerPrompt(draft, open, told);
  const rest = medicinesMeant(draft, told.medicines).filter(
    ({ name }) => !isAnswered || !open.some(({ medicine }) => medicine === name),
  );
  // "All but the aspirin" is about what is due, and not his whole cupboard.
  if (told.isAllBut && isAnswered) doubtScheduled(draft, rest, "near");
  else {
    const scheduled = rest.filter(({ slots }) => slots.length > 0);
    for (const medicine of told.isAllBut ? [] : rest.filter(({ asNeeded }) => asNeeded))
      hearAsNeeded(draft, medicine, told);
    const others = scheduled.filter(({ asNeeded }) => !asNeeded || told.isAllBut);
    if (others.length > 0) reportUnasked(draft, others, told);
  }
  return true;
}

function hearAsNeeded(draft: Draft, medicine: Medicine, told: Told): void {
  if (medicine.isRescue) reportRescue(draft, medicine, told.words, told);
  else reportAsNeeded(draft, medicine, told);
}

/** The as-needed medicine that he was last told he may have, while that is what "it" would mean. */
function allowedInQuestion(draft: Draft): Medicine | undefined {
  const { question } = draft.state;
  const [medicine] = question?.about === "as_needed" ? medicinesMeant(draft, [question.medicine]) : [];
  return medicine && (openQuestion(draft) || unreportedDose(draft, medicine)) ? medicine : undefined;
}

function hearUnnamed(draft: Draft, told: Told): boolean {
  const { settings } = draft;
  const offered = allowedInQuestion(draft);
  const namesATime = told.when !== undefined && told.when.kind !== "ago" && told.when.kind !== "earlier";
  if (offered && !namesATime) {
    // Long afterwards, "my tablets" may as well be the usual ones.
    const isSure = openQuestion(draft) !== null || (!told.explicit && askedDoses(draft).length === 0);
    if (isSure) hearAsNeeded(draft, offered, told);
    else askWhichMedicine(draft, [offered.name]);
    doubtScheduled(draft, settings.medicines, "near");
    return true;
  }

  // A prompt has come between "you may have it" and his word that he has.
  const waiting = settings.medicines.filter((medicine) => !namesATime && unreportedDose(draft, medicine));
  const inQuestion = dosesInQuestion(draft);
  if (
    waiting.length > 0 &&
    inQuestion.length > 0 &&
    (told.count !== undefined || told.forms?.includes("swallowed") === false)
  ) {
    askWhichMedicine(draft, [...waiting.map(({ name }) => name), ...inQuestion.map(({ medicine }) => medicine)]);
    return true;
  }
  const asked = inQuestion.length > 0 || !told.explicit ? inQuestion : lastAskedDoses(draft);
  if (asked.length > 0 && !told.when && !openQuestion(draft) && isAnotherNearer(draft, asked)) {
    doubtScheduled(draft, settings.medicines, "near");
    if (askWhetherTaken(draft, asked)) return true;
  }
  if (asked.length > 0 && answerPrompt(draft, asked, told)) return true;
  const isLabelled = told.when !== undefined && "isLabel" in told.when && told.when.isLabel;
  if (!told.explicit && asked.length === 0 && !isLabelled) {
    if (openQuestion(draft)?.about === "talk") return false;
    return askWhetherTaken(draft, lastAskedDoses(draft)) || askIfReportIsAboutADose(draft);
  }
  const asNeeded = settings.medicines.filter(({ asNeeded: isAsNeeded, isRescue }) => isAsNeeded && !isRescue);
  const scheduled = settings.medicines.filter(({ slots }) => slots.length > 0);
  if (waiting.length > 0 || scheduled.length === 0 || (told.count !== undefined && asNeeded.length > 0)) {
    doubtMedicines(draft, [], "today");
    askWhichMedicine(
      draft,
      waiting.map(({ name }) => name),
      told.when,
    );
  } else {
    // "The bedtime one" may be a whisky, so it is read back first.
    reportUnasked(draft, scheduled, { ...told, isPlain: told.isPlain && told.explicit });
  }
  return true;
}

/** Long after a prompt, he may mean whatever is due about now. */
function isAnotherNearer(draft: Draft, asked: Dose[]): boolean {
  const [nearest] = occasionsAround(draft, draft.settings.medicines);
  return (
    nearest !== undefined &&
    !nearest.isPast &&
    nearest.untaken.some(({ medicine }) => !asked.some((dose) => dose.medicine === medicine))
  );
}

/** Returns false if he speaks of some other time than that of these open doses. */
function answerPrompt(draft: Draft, open: Dose[], told: Told): boolean {
  const { when, count, isAll, isPlain } = told;
  const isNamed = told.medicines.length > 0;
  const covered = open.filter((dose) => !when || covers(draft, when, dose));
  if (covered.length === 0) return false;
  const doses = ofHisForm(draft, covered, told);
  const names = covered.map(({ medicine }) => medicine);
  // "I took it earlier" may be about the dose before.
  const isTimeOfTaking =
    when !== undefined && !told.isJust && when.kind !== "today" && !("isLabel" in when && when.isLabel);
  const earlier = dosesAround(draft, medicinesMeant(draft, names)).filter(
    (dose) =>
      isTimeOfTaking &&
      covers(draft, when, dose) &&
      covered.some((other) => other.medicine === dose.medicine && dose.dueWallMs < other.dueWallMs),
  );
  const isOneOfSeveral = !isNamed && !isAll && doses.length > 1;

  if (earlier.length > 0 || doses.length === 0 || (isOneOfSeveral && (count === 1 || !isPlain))) {
    doubtMedicines(draft, names, "near");
    if (isOneOfSeveral) doubtEach(draft);
    if (earlier.length > 0)
      askWhichDose(draft, [covered, earlier.filter((dose) => isUntaken(draft, dose)).slice(-covered.length)]);
    else if (count === 1 || doses.length === 0) askWhichMedicine(draft, names);
    else askWhetherTaken(draft, doses);
    return true;
  }
  const isTooMany = doses.length === 1 && (count ?? 0) > (pillCountOf(doses[0]?.amount ?? "") ?? Infinity);
  recordTaken(draft, doses, { isExtra: isTooMany });
  if (isNamed) return true;

  // He may have meant more than he was asked about.
  const others = draft.settings.medicines.filter(({ name }) => !doses.some(({ medicine }) => medicine === name));
  if (when ? when.kind === "today" : isAll && told.explicit)
    doubtScheduled(draft, draft.settings.medicines, "whole_day");
  else if (told.explicit || isAll || when) doubtScheduled(draft, others, when?.kind === "part" ? "today" : "near");
  doubtAsked(draft);
  askWhetherTaken(draft, isAll ? askedDoses(draft) : covered.filter(isOpen));
  return true;
}

/** He took one more. If it isn't clear of what, the family hears his words, and nothing is simply prompted next time. */
function hearExtra(draft: Draft, told: Told): boolean {
  const offered = told.medicines.length === 0 ? allowedInQuestion(draft) : undefined;
  const medicine = offered ?? meantMedicine(draft, told.medicines);
  const [open] = medicine && told.medicines.length > 0 ? courseOf(draft, medicine.name).doses.filter(isOpen) : [];
  if (!medicine) {
    doubtMedicines(draft, [], "next");
    notify(draft, { key: "dose_extra", medicine: `“${told.words}”` });
    say(draft, { key: "dose_unplaced" });
  } else if (medicine.asNeeded || medicine.isRescue) hearAsNeeded(draft, medicine, told);
  else if (open) recordTaken(draft, [open], { isExtra: true });
  else recordUnscheduled(draft, addUnscheduled(draft, medicine));
  if (told.medicines.length === 0) doubtAsked(draft);
  return true;
}
