import { isOpen } from "./doses/courses.ts";
import { ANSWER_WAIT_MS } from "./question.ts";
import type { State } from "./state.ts";

/** Until when the rules want to hear from him with no wake phrase, in device time. */
export function awaitsAnswerUntilMs({ incidents, question, courses }: State): number {
  if (incidents.length > 0) return Infinity;
  const askedMs = courses.flatMap(({ doses }) => doses.filter(isOpen).flatMap((dose) => dose.askedMs ?? []));
  const isTheirs = question?.speech !== undefined && question.about !== "doses";
  return Math.max(isTheirs ? question.expiresMs : -Infinity, ...askedMs.map((ms) => ms + ANSWER_WAIT_MS));
}
