import type { Draft } from "../draft.ts";
import type { Speech } from "../effects.ts";
import type { Ending, Promised } from "./book.ts";

const MAX_ENDED = 20;
const MAX_NEWS = 10;

export function end({ state, now, effects }: Draft, promise: Promised, ending: Ending): void {
  const book = state.promises;
  const { id, key, tool } = promise;
  book.open = book.open.filter((other) => other !== promise);
  book.ended = [...book.ended, { ...promise, ending, ended: now }].slice(-MAX_ENDED);
  if (tool === "message" && ending !== "achieved") effects.push({ type: "recall", promiseKey: key });
  effects.push({ type: "activity", id, tool, state: ending === "achieved" ? "done" : "withdrawn", reason: ending });
}

/** News that has not been said yet gives way to later news with the same subject. */
export function addNews({ state, now }: Draft, subject: string, speech: Speech): void {
  const book = state.promises;
  const kept = book.news.filter(({ key }) => !key.startsWith(`${subject} `));
  book.news = [...kept, { key: `${subject} ${speech.key}`, speech, tryCount: 0, notBeforeMs: now.ms }].slice(-MAX_NEWS);
}
