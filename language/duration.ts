import { MINUTE_MS } from "../platform/time.ts";
import { MINUTES_IN as ENGLISH_UNITS, NUMERALS as ENGLISH_NUMERALS } from "./en/durations.ts";
import { MINUTES_IN as MANDARIN_UNITS, NUMERALS as MANDARIN_NUMERALS } from "./zh/durations.ts";

const MINUTES_IN = new Map(Object.entries({ ...ENGLISH_UNITS, ...MANDARIN_UNITS }));
const NUMERALS = new Map(Object.entries({ ...ENGLISH_NUMERALS, ...MANDARIN_NUMERALS }));
const MULTIPLIED = new Set(["十", "quarter", "quarters"]);
const DIGITS = /^\d+$/;
const VAGUE = new Set(["几", "few"]);

/** The length of time in a phrase that the tables have already found to be a delay. "A few minutes" has none. */
export function durationMsOf(words: readonly string[]): number | undefined {
  if (words.some((word) => VAGUE.has(word))) return undefined;
  let minutes = 0;
  let count = 0;
  let unit = 0;
  for (const [index, word] of words.entries()) {
    const wordUnit = MINUTES_IN.get(word);
    if (wordUnit === undefined) {
      // "1.5" has lost its point by now.
      const isPointFive = word === "5" && DIGITS.test(words[index - 1] ?? "");
      count = countWith(count, isPointFive ? "half" : word);
      continue;
    }
    // "An hour" is one, but "a minute" is only a manner of speaking.
    minutes += (count || Number(words[index - 1] === "an")) * wordUnit;
    [count, unit] = [0, wordUnit];
  }
  // What is left over is the end of "an hour and a half".
  if (count < 1) minutes += count * unit;
  return minutes > 0 ? minutes * MINUTE_MS : undefined;
}

/** The first number in these words. */
export function numberOf(words: readonly string[]): number | undefined {
  const isNumeral = (word: string): boolean => DIGITS.test(word) || (NUMERALS.get(word) ?? 0) >= 1;
  const start = words.findIndex(isNumeral);
  if (start < 0) return undefined;
  const length = [...words.slice(start), ""].findIndex((word) => !isNumeral(word));
  return words.slice(start, start + length).reduce(countWith, 0);
}

function countWith(count: number, word: string): number {
  const value = DIGITS.test(word) ? Number(word) : NUMERALS.get(word);
  if (value === undefined) return count;
  if (MULTIPLIED.has(word)) return (count || 1) * value;
  // "Twenty five" and "一个半" add up. Of "两三" the first is taken.
  return count % 10 === 0 || value < 1 ? count + value : count;
}
