// A report that answers no prompt: he took it early or late, or is saying so again. It is never refused.
import type { Report } from "../../language/meaning.ts";
import { HOUR_MS } from "../../platform/time.ts";
import type { Draft } from "../draft.ts";
import { pose } from "../question.ts";
import type { Medicine } from "../settings.ts";
import type { ScheduledDose } from "../state.ts";
import { askedDoses, askWhetherTaken } from "./asking.ts";
import { courseOf, medicineNamed } from "./courses.ts";
import { doubtAsked, doubtScheduled, NEAR_MS } from "./doubt.ts";
import { sayRecord } from "./facts.ts";
import { byTime, covers, dosesAround, isUntaken, JUST_TAKEN_MS, latestMomentOf, occasionsAround } from "./occasions.ts";
import { recordTaken } from "./taking.ts";
import { askWhichDose, askWhichMedicine } from "./which.ts";

/** A report, with his words, and whether they hold nothing else. */
export type Told = Report & { words: string; isPlain: boolean };

/** What a report comes to: doses that it surely covers, those that it may, or nothing new. */
type Placing = { sure: ScheduledDose[] } | { maybe: ScheduledDose[][] } | { isEcho: boolean };

export function reportUnasked(draft: Draft, medicines: readonly Medicine[], told: Told): void {
  const isNamed = told.medicines.length > 0 && !told.isAllBut;
  const placings = (isNamed ? medicines.map((medicine) => [medicine]) : [medicines]).map((group) => ({
    group,
    placing: placeByTime(draft, group, told) ?? placeByNearness(draft, group, told),
  }));
  const offered = placings.flatMap(({ placing }) => ("sure" in placing ? placing.sure : []));
  const sure = ofHisForm(draft, offered, told);
  const isOneOfSeveral = !isNamed && !told.isAll && sure.length > 1 && told.count === 1;
  const recorded = isOneOfSeveral ? [] : sure;
  const by = latestMomentOf(draft, told.isJust ? undefined : told.when);
  if (recorded.length > 0) recordTaken(draft, recorded, { by });

  const mayBeWholeDay = told.when ? told.when.kind === "today" : told.isAll === true;
  const isSettled = ({ name }: Medicine): boolean =>
    by.ms === draft.now.ms && !mayBeWholeDay && recorded.some(({ medicine }) => medicine === name);
  for (const { group, placing } of placings.filter((each) => !("isEcho" in each.placing && each.placing.isEcho))) {
    // Words that name a time, and are on record, say nothing of doses hours away.
    const isPlaced = "sure" in placing || ("isEcho" in placing && told.when !== undefined);
    doubtScheduled(
      draft,
      group.filter((medicine) => !isSettled(medicine)),
      mayBeWholeDay ? "whole_day" : isPlaced ? "near" : isNamed ? "next" : "today",
    );
  }
  if (!isNamed) doubtAsked(draft);

  const [candidates] = placings.flatMap(({ placing }) => ("maybe" in placing ? [placing.maybe] : []));
  const old = placings.flatMap(({ group, placing }) => ("isEcho" in placing ? group : []));
  if (isOneOfSeveral || sure.length < Math.min(1, offered.length))
    askWhichMedicine(
      draft,
      offered.map(({ medicine }) => medicine),
      told.when,
    );
  else if (candidates) askWhichDose(draft, candidates, told.when);
  else if (old.length > 0) hearOldNews(draft, old, told);
  else askWhetherTaken(draft, askedDoses(draft));
}

function hearOldNews(draft: Draft, medicines: readonly Medicine[], { isJust, when }: Told): void {
  const [only, second] = medicines;
  const at = only && !second ? courseOf(draft, only.name).lastTaken : null;
  if (only && at && isJust && draft.now.ms - at.ms > JUST_TAKEN_MS)
    return pose(draft, { about: "another", medicine: only.name }, { key: "had_another", medicine: only.name, at });
  sayRecord(draft, medicines, when);
  askWhetherTaken(
    draft,
    askedDoses(draft).filter(({ asQuestion }) => asQuestion),
  );
}

/** Undefined unless he names a time at which something is due. */
function placeByTime(draft: Draft, medicines: readonly Medicine[], told: Told): Placing | undefined {
  const { when, isAll, isPlain } = told;
  if (!when || when.kind === "today" || when.kind === "earlier" || latestIsNow(draft, told)) return undefined;
  const covered = dosesAround(draft, medicines).filter((dose) => covers(draft, when, dose));
  const near = covered.filter(({ dueWallMs }) => dueWallMs <= (draft.now.wallMs ?? 0) + NEAR_MS);
  const untaken = (near.length > 0 ? near : covered).filter((dose) => isUntaken(draft, dose));
  if (covered.length === 0) return { maybe: occasionsAround(draft, medicines).map((occasion) => occasion.untaken) };
  if (untaken.length === 0) return { isEcho: false };
  const distanceMs = ({ dueWallMs }: ScheduledDose): number => Math.abs(dueWallMs - (draft.now.wallMs ?? 0));
  const isEachOnce = new Set(near.map(({ medicine }) => medicine)).size === near.length;
  const isOneTime = byTime(near).length === 1;
  return near.length > 0 && isEachOnce && isPlain && (isOneTime || isAll)
    ? { sure: untaken }
    : { maybe: byTime(untaken.toSorted((a, b) => distanceMs(a) - distanceMs(b))) };
}

function latestIsNow(draft: Draft, { when }: Told): boolean {
  return when?.kind === "ago" && latestMomentOf(draft, when).ms === draft.now.ms;
}

function placeByNearness(draft: Draft, medicines: readonly Medicine[], told: Told): Placing {
  const [nearest, other] = occasionsAround(draft, medicines);
  if (!nearest) return { maybe: [] };
  if (nearest.untaken.length === 0) return { isEcho: nearest.distanceMs <= JUST_TAKEN_MS && told.when === undefined };
  const hasRival = other !== undefined && other.isToday && other.isUnconfirmed;
  const isOnlyOne = nearest.isPast && (nearest.isToday || nearest.isUnconfirmed) && !other?.isToday;
  // "I've had my pills", hours before the next, may be about the last.
  const mayBeOfLast =
    !nearest.isPast &&
    other?.isToday === true &&
    !told.isJust &&
    !latestIsNow(draft, told) &&
    (nearest.distanceMs > HOUR_MS || told.when !== undefined);
  const isSure = !hasRival && !mayBeOfLast && (nearest.distanceMs <= NEAR_MS || isOnlyOne);
  if (isSure && (told.isPlain || told.medicines.length > 0 || nearest.untaken.length === 1))
    return { sure: nearest.untaken };
  return { maybe: (hasRival ? [other, nearest] : [nearest, other]).map((occasion) => occasion?.untaken ?? []) };
}

/** A bare "I just took it" may be about lunch. Soon after a dose that went unconfirmed, it is worth a question. */
export function askIfReportIsAboutADose(draft: Draft): boolean {
  const { medicines, timing } = draft.settings;
  const occasions = occasionsAround(draft, medicines).sort((a, b) => Number(b.isPast) - Number(a.isPast));
  const [last] = occasions;
  if (!last?.isUnconfirmed || last.distanceMs > NEAR_MS + timing.doseWindowMs) return false;
  doubtScheduled(draft, medicines, "today");
  askWhichDose(
    draft,
    occasions.map(({ untaken }) => untaken),
  );
  return true;
}

/** Those that fit his word for them. A medicine of unknown form is taken for a pill, unless it is the only one. */
export function ofHisForm<Dose extends ScheduledDose>(draft: Draft, doses: Dose[], { forms }: Report): Dose[] {
  return doses.filter(({ medicine }) => {
    const { form } = medicineNamed(draft, medicine);
    return !forms || (form === null && doses.length === 1) || forms.includes(form ?? "swallowed");
  });
}
