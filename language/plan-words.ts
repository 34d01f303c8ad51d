/** How one language tells of going out or lying down. Each entry is in the notation of `Phrase`. */
export interface PlanWords {
  out: string;
  /** These mean going out only with a time back: "I'm going to Jean's, back at four". */
  maybeOut: string;
  nap: string;
  /** He is back, or up, or not going after all. */
  over: string;
  /** In the clause of a plan, these make it a habit, a memory, a condition or another day's. */
  notNow: string;
  /** He sets off at some later hour, so it is a plan only if it has a time back. */
  laterToday: string;
  anotherDay: string;
  /** With one of these, a length of time is how long he will be out. */
  returning: string;
  /** The time alone, where the words around it make it the time back. */
  backAt: string;
  backAfter: string;
  /** What may be said beside a nap. Anything else may be why he needs to lie down. */
  besides: string;
  /** In the clause of a nap, these say that he is unwell. */
  reason: string;
  /** He wants something more than to be heard. */
  request: string;
  /** The latest hour that each may mean. */
  timesOfDay: Record<string, number>;
}
