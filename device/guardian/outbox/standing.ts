// How things stand at the moment that a parcel goes, which may be long after it was written.
import { isDeepStrictEqual } from "node:util";
import type { Moment } from "../../../platform/time.ts";
import { keyOf } from "../../../reflex-rules/incident/record.ts";
import { KIND_OF_NOTICE, type NoticeKind } from "../../../reflex-rules/notice-kinds.ts";
import type { State } from "../../../reflex-rules/state.ts";
import type { Standing } from "../../home/catalogue/wording.ts";
import { incidentKeyOf, isLate, type Parcel } from "./parcel.ts";

/** A reader could take these to mean that nothing is wrong any more. */
const CALMING: readonly string[] = ["cancelled", "closed", "back_home"];
/** These tell of something that happened, which does not go back to normal. */
const NEWS: readonly string[] = ["companion", "worry", "scam"];

export function isOpen({ incidents }: State, incidentKey: string): boolean {
  return incidents.some((incident) => keyOf(incident) === incidentKey);
}

export function standingOf(parcel: Parcel, state: State, now: Moment): Omit<Standing, "isStorageFailing" | "fits"> {
  const { message, queued, route, repeats, incidentState } = parcel;
  const ownKey = incidentKeyOf(parcel);
  const lateSince = isLate(parcel, now) ? queued : null;
  const isOver =
    !NEWS.includes(message.key) &&
    state.troubles.some((trouble) => trouble.isOver && isDeepStrictEqual(trouble.notice, message));
  const isOld = lateSince !== null || isOver || message.key === "digest";
  const mayCalm = route === null && (isOld || message.key === "emergency" || CALMING.includes(message.key));
  // A message that is about an incident need not name it again, unless it has fallen behind.
  const isToldAlready = (key: string): boolean => key === ownKey && (route !== null || lateSince === null);
  return {
    lateSince,
    repeats,
    incidentState,
    isOver,
    hasIncidentEnded: message.key !== "emergency" && ownKey !== undefined && !isOpen(state, ownKey),
    openIncidents: state.incidents
      .filter((incident) => !incident.isDrill && !isToldAlready(keyOf(incident)))
      .map(({ id, kind, began, phase }) => ({ id, kind, began, state: phase.name })),
    unsettled: mayCalm ? unsettledKinds(state, message) : [],
  };
}

/** What is wrong besides the incidents, and besides what the message itself is about. */
function unsettledKinds({ troubles }: State, message: Parcel["message"]): NoticeKind[] {
  const standing = troubles.filter(
    ({ isOver, notice }) => !isOver && !NEWS.includes(notice.key) && !isDeepStrictEqual(notice, message),
  );
  return [...new Set(standing.map(({ notice }) => KIND_OF_NOTICE[notice.key]))];
}
