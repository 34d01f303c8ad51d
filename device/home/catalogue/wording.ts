// Puts the rules' speech and alerts into one home's words.
import { localTime } from "../../../reflex-rules/calendar.ts";
import type { Emergency, IncidentState, Notice, Speech } from "../../../reflex-rules/effects.ts";
import { MINUTE_MS, type Moment } from "../../../platform/time.ts";
import type { Config } from "../config.ts";
import { emergencyNumberOf } from "../emergency-number.ts";
import { spokenName } from "./dose-lists.ts";
import { CATALOGUE } from "./index.ts";
import type { Context, Phrases, When } from "./phrases.ts";

/** How things stand when an alert finally goes, which may be long after it was written. */
export interface Standing {
  /** When it was first meant to go, if that is noticeably long ago. */
  lateSince: Moment | null;
  incidentState: IncidentState | null;
  isOver: boolean;
  isStorageFailing: boolean;
}

export class Wording {
  readonly #config: Config;
  readonly phrases: Phrases;

  constructor(config: Config) {
    this.#config = config;
    this.phrases = CATALOGUE[config.person.language];
  }

  speech(speech: Speech, now: Moment): string {
    return word(this.phrases.speech, speech, this.#context(now));
  }

  alert(message: Emergency | Notice, standing: Standing, now: Moment): string {
    const { alert, notice } = this.phrases;
    const context = this.#context(now);
    const sentences = [
      ...(message.key === "emergency"
        ? this.#emergency(message, standing, context)
        : [alert.signed(word(notice, message, context))]),
      standing.lateSince && alert.late(context.written(standing.lateSince)),
      standing.isOver && alert.over,
    ];
    return sentences.filter((sentence) => typeof sentence === "string").join(alert.space);
  }

  #emergency(message: Emergency, standing: Standing, context: Context): (string | false)[] {
    const { alert } = this.phrases;
    const { causes, words, where, acceptedBefore } = message;
    const { address, phone, access } = this.#config.person;
    if (message.isDrill) return [alert.drill(context.person), address !== undefined && alert.address(address)];
    const state = standing.incidentState ?? "alerting";
    const isSure = causes.some((cause) =>
      ["cry", "fire_cry", "gas_cry", "self_harm", "unclear_answer"].includes(cause),
    );
    return [
      alert.headline(context.person, message.incidentKind),
      (standing.lateSince !== null || state !== "alerting") && alert.present[state],
      ...causes.map((cause) => alert.cause[cause]),
      message.silence !== undefined && alert.silence(message.silence, context),
      words.length > 0 && alert.quote(words, isSure || !causes.some((cause) => cause.startsWith("possible_"))),
      acceptedBefore !== null && alert.acceptedBefore(acceptedBefore),
      alert.when(context.written(message.began)),
      where !== null && alert.where(where),
      state === "alerting" && alert.callToAct(context.emergencyNumber, message.incidentKind),
      standing.isStorageFailing && alert.storageFailing,
      phone !== undefined && alert.phone(phone),
      address !== undefined && alert.address(address),
      access !== undefined && alert.access(access),
    ];
  }

  #context(now: Moment): Context {
    const { person, contacts, medicines } = this.#config;
    const { time } = this.phrases;
    const today = now.wallMs === null ? null : localTime(now.wallMs, person.timezone).day;
    const format = (when: When, onTheClock: (wallMs: number) => string): string => {
      if (typeof when === "number") return onTheClock(when);
      return when.wallMs === null
        ? time.minutesAgo(Math.floor((now.ms - when.ms) / MINUTE_MS))
        : onTheClock(when.wallMs);
    };
    return {
      person: person.name,
      emergencyNumber: emergencyNumberOf(person),
      hasContacts: contacts.length > 0,
      medicine: (name) => medicines.find((medicine) => medicine.name === name),
      his: (name) => spokenName(medicines, name),
      spoken: (when) => format(when, (wallMs) => time.spoken(localTime(wallMs, person.timezone), today)),
      written: (when) => format(when, (wallMs) => time.written(localTime(wallMs, person.timezone))),
    };
  }
}

function word<Message extends { key: string }>(
  table: Record<Message["key"], unknown>,
  message: Message,
  context: Context,
): string {
  // The table's type pairs each key with its message, which TypeScript can't follow through a lookup.
  return (table[message.key as Message["key"]] as (message: Message, context: Context) => string)(message, context);
}
