// He asks for one of his contacts by name.
import { holdsDenial } from "../../language/how-he-is.ts";
import type { Reading } from "../../language/read.ts";
import { findSummons } from "../../language/summons.ts";
import { type Draft, say, sayAtOnce } from "../draft.ts";
import { takeRequest } from "../promises/promises.ts";
import { trigger } from "./incident.ts";
import { alert } from "./ladder.ts";
import { foremostIncident } from "./open.ts";
import { noteWords, quoteOf } from "./record.ts";

/** Whom a cry asks for, if anyone. */
export function contactCalledFor({ settings }: Draft, text: string): string | undefined {
  return findSummons(text, settings.people)?.contacts[0];
}

/** Returns false unless that is all that he asks, or help has been sent for already. */
export function askForContact(draft: Draft, { text, words }: Reading): boolean {
  const { state, settings, now } = draft;
  const summons = findSummons(text, settings.people);
  const [contact] = summons?.contacts ?? [];
  if (!summons || contact === undefined) return false;
  const incident = foremostIncident(state);
  const isInRescue = incident?.phase.name === "accepted" && incident.arrivedMs === undefined && !holdsDenial(words);
  if (incident && !incident.isDrill && incident.phase.name === "alerting") {
    noteWords(incident, text);
    for (const name of summons.contacts.filter((each) => !incident.alerted.includes(each)))
      alert(draft, incident, incident.phase, name);
    sayAtOnce(draft, { key: "calling", contact });
  } else if (!summons.isWhole && !isInRescue) return false;
  else if (summons.isUrgent) trigger(draft, { cause: "cry", words: text, first: contact });
  else {
    say(draft, { key: "asking_to_ring", contact });
    // Better that both daughters ring than neither.
    for (const name of summons.contacts)
      takeRequest(draft, `summons ${now.ms} ${name}`, {
        type: "message",
        contact: name,
        text: quoteOf(text),
        isPrivate: false,
      });
  }
  return true;
}
