// Whatever he says during an alert reaches those alerted. The first goes at once, and the rest go together.
import { MINUTE_MS, SECOND_MS } from "../../platform/time.ts";
import { type Draft, notify } from "../draft.ts";
import type { Incident } from "../state.ts";
import { keyOf, nameOf, noteWords, quoteOf } from "./record.ts";

/** The wait after each message, since a man on the floor may talk for an hour. */
const SPACINGS_MS = [30 * SECOND_MS, MINUTE_MS, 2 * MINUTE_MS];
const LONGEST_SPACING_MS = 5 * MINUTE_MS;
/** Past this the middle ones go, as no channel would carry them all. */
const MAX_UNSENT_QUOTES = 8;

export function passOnWords(draft: Draft, incident: Incident, text: string): void {
  const unsent = (incident.unsent ??= { words: [], notBeforeMs: draft.now.ms, sentCount: 0 });
  noteWords(incident, text);
  if (!unsent.words.includes(quoteOf(text))) unsent.words.push(quoteOf(text));
  if (unsent.words.length > MAX_UNSENT_QUOTES) unsent.words.splice(MAX_UNSENT_QUOTES / 2, 1);
}

export function advanceWords(draft: Draft, incident: Incident): void {
  if (draft.now.ms >= (incident.unsent?.notBeforeMs ?? Infinity)) sendWords(draft, incident);
}

/** Call it before an incident ends, so that nothing that he said is lost with it. */
export function sendWords(draft: Draft, incident: Incident): void {
  const { unsent, alerted } = incident;
  if (!unsent || unsent.words.length === 0) return;
  const words = unsent.words.splice(0);
  notify(draft, { key: "his_words", incident: nameOf(incident), incidentKey: keyOf(incident), words }, alerted);
  unsent.notBeforeMs = draft.now.ms + (SPACINGS_MS[unsent.sentCount] ?? LONGEST_SPACING_MS);
  unsent.sentCount += 1;
}

export function wordsDeadlineMs({ unsent }: Incident): number[] {
  return unsent && unsent.words.length > 0 ? [unsent.notBeforeMs] : [];
}
