// A private reminder that falls due while he has a visitor still comes, but does not say what it is of.
import type { Clock } from "../../platform/clock.ts";
import type { SpeakEffect } from "../../reflex-rules/effects.ts";
import type { Language } from "../../reflex-rules/language.ts";
import type { State } from "../../reflex-rules/state.ts";
import { MEMORY_PHRASES } from "../home/catalogue/memory.ts";

type Speech = SpeakEffect["speech"];

export class Discretion {
  readonly #clock: Clock;
  /** Monotonic. */
  #visitEndMs = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  noteVisit(leftMs: number): void {
    this.#visitEndMs = this.#clock.monotonicMs() + leftMs;
  }

  veiled(speech: Speech, { promises: { open, ended } }: State, language: Language): Speech {
    if (!("what" in speech) || this.#clock.monotonicMs() >= this.#visitEndMs) return speech;
    const isPrivate = [...open, ...ended].some((each) => each.isPrivate && "what" in each && each.what === speech.what);
    return isPrivate ? { ...speech, what: MEMORY_PHRASES[language].spoken.privateMatter } : speech;
  }
}
