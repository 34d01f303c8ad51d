// How an incident is accepted, closed or cancelled, and who hears of it.
import { type Draft, notify, sayAtOnce } from "../draft.ts";
import type { Cause } from "../effects.ts";
import type { Incident } from "../state.ts";
import { passOn } from "../troubles.ts";
import { endDrill } from "./drill.ts";
import { isHazard } from "./open.ts";
import { announce, keyOf, retire } from "./record.ts";

const BEYOND_SPEECH: readonly Cause[] = [
  "button",
  "self_harm",
  "rescue",
  "fire_cry",
  "gas_cry",
  "smoke",
  "possible_smoke",
  "gas",
  "possible_gas",
];
/** It may have been the television, so he can say so when he is first asked, but not after that. */
const BEYOND_SPEECH_ONCE_ALERTED: readonly Cause[] = ["possible_self_harm", "sensed_self_harm", "possible_hazard_cry"];

/** A reply names its incident, so that a late tap on an old message touches no new one. Null means whatever is open. */
function meant({ state }: Draft, incidentKey: string | null): Incident[] {
  return state.incidents.filter((incident) => incidentKey === null || keyOf(incident) === incidentKey);
}

export function accept(draft: Draft, contact: string, incidentKey: string | null): void {
  for (const incident of meant(draft, incidentKey).filter(({ phase }) => phase.name !== "accepted")) {
    incident.phase = { name: "accepted", reopensMs: draft.now.ms + draft.settings.timing.reopenMs };
    incident.acceptedBy = contact;
    announce(draft, incident, "accepted", contact);
    if (incident.isDrill) {
      passDrill(draft, incident, contact);
      continue;
    }
    sayAtOnce(draft, { key: "coming", contact });
    notify(draft, { key: "accepted", contact, incidentKey: keyOf(incident) }, alertedBesides(incident, contact));
    if (!incident.alerted.includes(contact)) incident.alerted.push(contact);
  }
}

function passDrill(draft: Draft, incident: Incident, contact: string): void {
  endDrill(draft, incident, "passed");
  retire(draft, incident, "closed", contact);
  sayAtOnce(draft, { key: "drill_over", passed: true });
}

/** Closing what was accepted must not also close an alarm that nobody has seen yet. */
export function close(draft: Draft, contact: string, incidentKey: string | null, outcome?: string): void {
  const candidates = meant(draft, incidentKey);
  const accepted = candidates.filter(({ acceptedBy }) => acceptedBy !== null);
  for (const incident of accepted.length > 0 ? accepted : candidates.slice(0, 1)) {
    if (incident.isDrill) return accept(draft, contact, keyOf(incident));
    retire(draft, incident, "closed", contact, outcome);
    sayAtOnce(draft, { key: "closed_by", contact });
    notify(draft, { key: "closed", contact }, alertedBesides(incident, contact));
  }
}

export function endByButton(draft: Draft, incident: Incident): void {
  if (incident.acceptedBy === null) return cancel(draft, incident);
  retire(draft, incident, "closed");
  sayAtOnce(draft, { key: "closed" });
  notify(draft, { key: "closed", contact: null }, incident.alerted);
}

export function cancelBySpeech(draft: Draft, incident: Incident, wasNotHim: boolean): void {
  const { phase, causes, acceptedBy } = incident;
  const needsButton =
    acceptedBy !== null ||
    causes.some((cause) => BEYOND_SPEECH.includes(cause)) ||
    (phase.name !== "checking" && causes.some((cause) => BEYOND_SPEECH_ONCE_ALERTED.includes(cause)));
  if (needsButton) {
    draft.state.question = null;
    return sayAtOnce(draft, { key: "press_ok_to_cancel" });
  }
  if (wasNotHim && incident.confided?.isOverheard) delete incident.confided;
  cancel(draft, incident);
}

/** An alarm about silence ends when he is up and about, and whoever was alerted hears so. */
export function endAsSeen(draft: Draft, incident: Incident): void {
  const { kind, began, where, alerted } = incident;
  retire(draft, incident, incident.acceptedBy === null ? "cancelled" : "closed");
  sayAtOnce(draft, { key: "cancelled", tellsFamily: alerted.length > 0 });
  notify(draft, { key: "cancelled", incidentKind: kind, began, where, afterAlert: true, isSeen: true }, alerted);
}

export function cancel(draft: Draft, incident: Incident): void {
  const { kind, began, where, alerted, isDrill, confided } = incident;
  const afterAlert = alerted.length > 0;
  // Proud people hide falls, so the family hears even of a cancelled one. A lie-in is nobody's business.
  const tellsFamily =
    !isDrill && draft.settings.contacts.length > 0 && (afterAlert || kind === "fall" || isHazard(kind));
  if (isDrill) endDrill(draft, incident, "unaccepted");
  retire(draft, incident, "cancelled");
  if (confided && !afterAlert && draft.settings.contacts.length > 0) {
    passOn(draft, confided, true);
    if (!tellsFamily) return sayAtOnce(draft, { key: "telling_anyway" });
  }
  sayAtOnce(draft, isDrill ? { key: "drill_over", passed: false } : { key: "cancelled", tellsFamily });
  if (tellsFamily)
    notify(draft, { key: "cancelled", incidentKind: kind, began, where, afterAlert }, afterAlert ? alerted : undefined);
}

function alertedBesides(incident: Incident, contact: string): string[] {
  return incident.alerted.filter((name) => name !== contact);
}
