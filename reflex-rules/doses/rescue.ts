// Medicines for an attack. They are never refused, each use is news, and a third within minutes is an emergency.
import type { Report } from "../../language/meaning.ts";
import type { Reading } from "../../language/read.ts";
import { MINUTE_MS, SECOND_MS } from "../../platform/time.ts";
import { type Draft, notify, say } from "../draft.ts";
import type { Speech } from "../effects.ts";
import { trigger } from "../incident/incident.ts";
import { isDoseTalkHeld } from "../incident/open.ts";
import { quoteOf } from "../incident/record.ts";
import { pose } from "../question.ts";
import type { Medicine } from "../settings.ts";
import { allow, meantMedicine, unreportedDose } from "./as-needed.ts";
import { courseOf, isOpen, labelOf, openDoses } from "./courses.ts";
import { doubtMedicines } from "./doubt.ts";
import { latestMomentOf } from "./occasions.ts";
import { addUnscheduled, markTaken } from "./taking.ts";

const EMERGENCY = { useCount: 3, withinMs: 30 * MINUTE_MS };
/** Sooner than this he is repeating himself, unless he says "again". */
const SAME_USE_MS = 90 * SECOND_MS;
/** He may ask, look for it, and ask again. A spray is repeated after five minutes. */
const SAME_REQUEST_MS = 270 * SECOND_MS;
/** After this, a bare "another" is no longer about it. */
const IN_USE_MS = 60 * MINUTE_MS;
const TELL_UNANSWERED_AFTER_MS = MINUTE_MS;

export function rescuesAmong({ settings }: Draft, names: readonly string[]): Medicine[] {
  return settings.medicines.filter(({ name, isRescue }) => isRescue && names.includes(name));
}

/** Returns false unless he asks for a rescue medicine, or says that he has used one. */
export function answerAboutRescue(draft: Draft, reading: Reading): boolean {
  const { meaning, possible, isOfUnlistedRescue } = reading.doseTalk;
  if (meaning?.kind === "take_another") return answerRequest(draft, meaning.medicines, reading);
  if (meaning?.kind !== "took_something" && (meaning?.kind !== "taken" || meaning.finished)) return false;
  if (isOfUnlistedRescue && possible.length === 0 && openDoses(draft).length === 0) {
    doubtMedicines(draft, [], "near");
    noteUse(draft, { medicine: null, words: reading.text, isTaken: true }, { key: "telling_family" });
    return true;
  }
  if (meaning.kind !== "taken" || meaning.isAllBut) return false;
  // One that is also taken by the clock counts as that while its dose is open.
  const used = rescuesAmong(draft, meaning.medicines).filter(
    ({ name }) => meaning.isExtra || !courseOf(draft, name).doses.some(isOpen),
  );
  for (const medicine of used) reportRescue(draft, medicine, reading.text, meaning);
  const others = meaning.medicines.filter((name) => !used.some((medicine) => medicine.name === name));
  if (used.length > 0 && others.length > 0) doubtMedicines(draft, others, "next");
  return used.length > 0;
}

function answerRequest(draft: Draft, named: string[], { text, doseTalk }: Reading): boolean {
  const { possible, isOfUnlistedRescue, asksForMore, mayHaveHad } = doseTalk;
  const isInUse = sinceLastUseMs(draft) < IN_USE_MS || draft.settings.medicines.length === 1;
  const isNameless = possible.length === 0 && !doseTalk.isOfUnlisted && isInUse;
  const names = named.length > 0 ? named : isNameless ? [meantMedicine(draft, [])?.name ?? ""] : possible;
  const [medicine, rival] = rescuesAmong(draft, names);
  if (!medicine && !isOfUnlistedRescue) return false;
  if (!medicine || (rival && named.length === 0)) {
    noteUse(draft, { medicine: null, words: text, isTaken: false }, { key: "rescue_unlisted" });
    return true;
  }
  const { name, asNeeded } = medicine;
  const speech: Speech = {
    key: "rescue_allowed",
    medicine: name,
    amount: asNeeded?.amount ?? null,
    note: asNeeded?.note ?? null,
  };
  const isAskingAgain = sinceLastUseMs(draft) < SAME_REQUEST_MS && unreportedDose(draft, medicine) && !asksForMore;
  if (!isAskingAgain) {
    const unrecordedCount = Number(mayHaveHad && recentUsesMs(draft).length === 0);
    allow(draft, medicine);
    noteUse(draft, { medicine: name, words: text, isTaken: false }, null, 1 + unrecordedCount);
  }
  if (isDoseTalkHeld(draft)) say(draft, speech);
  else pose(draft, { about: "as_needed", medicine: name }, speech);
  return true;
}

export function reportRescue(
  draft: Draft,
  medicine: Medicine,
  words: string,
  report: Partial<Report> & { isCounted?: boolean },
): void {
  const { isExtra = false, isCounted = false, isJust, when, times } = report;
  const sinceMs = sinceLastUseMs(draft);
  const unreported = unreportedDose(draft, medicine);
  const allowed = isExtra && sinceMs >= SAME_USE_MS ? undefined : unreported;
  const last = courseOf(draft, medicine.name).doses.at(-1);
  const repeated = !isExtra && last?.taken && draft.now.ms - last.taken.ms < SAME_USE_MS ? last : undefined;
  const dose = allowed ?? repeated ?? addUnscheduled(draft, medicine);
  const by = latestMomentOf(draft, isJust ? undefined : when);
  if (!repeated) markTaken(draft, dose, { by });
  const speech: Speech = { key: "dose_noted", doses: [labelOf(dose)] };
  const isNew = !allowed && !repeated && !isCounted;
  // "Three times" counts those that it knows of too. "Three times today" is news, but no emergency.
  const isNow = draft.now.ms - by.ms < EMERGENCY.withinMs && when?.kind !== "today";
  const newCount = isNow ? Math.max(Number(isNew), (times ?? 0) - recentUsesMs(draft).length) : 0;
  delete draft.state.rescueDoubt;
  if (isNew || newCount > 0) noteUse(draft, { medicine: medicine.name, words, isTaken: true }, speech, newCount);
  else say(draft, speech);
}

/** He spoke of one in words that the rules can't settle. Unless he says that he has not used it, the family hears. */
export function suspectUse({ state, now }: Draft, medicine: string | null, words: string, isLikely: boolean): void {
  state.rescueDoubt ??= { medicine, words, isLikely, tellMs: now.ms + TELL_UNANSWERED_AFTER_MS };
}

export function rescueDeadlineMs({ state }: Draft): number | null {
  return state.rescueDoubt?.tellMs ?? null;
}

export function advanceRescue(draft: Draft): void {
  const doubt = draft.state.rescueDoubt;
  if (doubt && draft.now.ms >= doubt.tellMs) noteUse(draft, { ...doubt, isTaken: false }, null, Number(doubt.isLikely));
}

function recentUsesMs({ state, now }: Draft): number[] {
  return (state.rescueUsesMs ?? []).filter((ms) => now.ms - ms < EMERGENCY.withinMs);
}

function sinceLastUseMs({ state, now }: Draft): number {
  return now.ms - (state.rescueUsesMs?.at(-1) ?? -Infinity);
}

interface Use {
  medicine: string | null;
  words: string;
  isTaken: boolean;
}

/** The speech comes last, since an emergency cuts off whatever was said before it. */
function noteUse(draft: Draft, { medicine, words, isTaken }: Use, speech: Speech | null, count = 1): void {
  const { state, now } = draft;
  const usesMs = [...recentUsesMs(draft), ...Array.from({ length: Math.min(count, EMERGENCY.useCount) }, () => now.ms)];
  state.rescueUsesMs = usesMs.slice(-EMERGENCY.useCount);
  delete state.rescueDoubt;
  if (count > 0 && usesMs.length >= EMERGENCY.useCount) trigger(draft, { cause: "rescue", words, isComplaint: true });
  notify(draft, { key: "rescue", medicine, words: quoteOf(words), isTaken });
  if (speech) say(draft, speech);
}
