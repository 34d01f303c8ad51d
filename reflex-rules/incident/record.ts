import type { Draft } from "../draft.ts";
import type { Cause, IncidentState } from "../effects.ts";
import type { Incident } from "../state.ts";

/** An alert must fit on a phone's lock screen, and in a text message or two. */
const MAX_QUOTES = 3;
const MAX_QUOTE_CHARACTERS = 160;
/** A man in pain says so again and again, and each alert may ring a phone. */
const MAX_UPDATES = 3;

/** These change what the family must do, so they don't wait for the next round: whoever accepted would never hear. */
export const NEW_DANGERS: readonly Cause[] = ["self_harm", "possible_self_harm", "possible_hazard_cry", "smoke", "gas"];

export function announce(
  draft: Draft,
  { id, kind, isDrill }: Incident,
  state: IncidentState,
  by?: string,
  outcome?: string,
): void {
  draft.effects.push({
    type: "incident",
    id,
    kind,
    state,
    ...(by !== undefined && { by }),
    ...(outcome !== undefined && { outcome }),
    ...(isDrill && { drill: true }),
  });
}

export function retire(
  draft: Draft,
  incident: Incident,
  state: "cancelled" | "closed",
  by?: string,
  outcome?: string,
): void {
  draft.state.incidents = draft.state.incidents.filter((other) => other !== incident);
  draft.state.lastIncidentEndedMs = draft.now.ms;
  announce(draft, incident, state, by, outcome);
}

export function keyOf({ id, began }: Incident): string {
  return `${id}-${(began.wallMs ?? began.ms).toString(36)}`;
}

export function noteCause(incident: Incident, cause: Cause): void {
  if (!incident.causes.includes(cause)) incident.causes.push(cause);
}

/** Returns false once they are used up. Later words go with the rounds. */
export function countUpdate(incident: Incident): boolean {
  const { updateCount = 0 } = incident;
  if (updateCount >= MAX_UPDATES) return false;
  incident.updateCount = updateCount + 1;
  return true;
}

/**
 * Keeps the first thing that he said, which tells what happened, and the latest, which tell how he is.
 * Returns false if it has these words already.
 */
export function noteWords(incident: Incident, text: string): boolean {
  const characters = Array.from(text.trim());
  const quote =
    characters.slice(0, MAX_QUOTE_CHARACTERS).join("") + (characters.length > MAX_QUOTE_CHARACTERS ? "…" : "");
  if (incident.words.includes(quote)) return false;
  incident.words.push(quote);
  if (incident.words.length > MAX_QUOTES) incident.words.splice(1, 1);
  return true;
}
