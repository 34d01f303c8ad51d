// Single questions on a terminal.
import type { Writable } from "node:stream";
import * as prompts from "@clack/prompts";
import { minuteOfDay } from "../../home/fields.ts";
import { USUAL_DAY } from "./answers.ts";

/** What is wrong with an answer, if anything. */
export type Check = (answer: string) => string | undefined;

const DAY_QUESTIONS: Record<keyof typeof USUAL_DAY, string> = {
  breakfast: "When do they have breakfast? (the times of doses are taken from their day)",
  lunch: "Lunch?",
  dinner: "Dinner?",
  bed: "When do they go to bed?",
};

export async function answered<T>(asking: Promise<T | symbol>): Promise<T> {
  const answer = await asking;
  if (typeof answer === "symbol") throw new Error("stopped; nothing was written");
  return answer;
}

export async function askText(message: string, check: Check, usual = "", output?: Writable): Promise<string> {
  const settle = (typed = ""): string => typed.trim() || usual;
  const validate = (typed: string | undefined): string | undefined => check(settle(typed));
  const asking = prompts.text({ message, placeholder: usual, defaultValue: usual, validate, output });
  return settle(await answered<string>(asking));
}

export function askChoice(
  message: string,
  labels: Record<string, string>,
  initialValue?: string,
  output?: Writable,
): Promise<string> {
  const options = Object.entries(labels).map(([value, label]) => ({ value, label }));
  return answered<string>(prompts.select({ message, options, initialValue, output }));
}

/** The times of `person.day`, as typed. `known` are offered in place of the usual ones. */
export async function askDay(known: Record<string, string> = {}, output?: Writable): Promise<Record<string, string>> {
  const day: Record<string, string> = { ...USUAL_DAY, ...known };
  let earlierMinute = -1;
  for (const [key, message] of Object.entries(DAY_QUESTIONS)) {
    const check: Check = (answer) => {
      const { data: minute, error } = minuteOfDay.safeParse(answer);
      if (minute === undefined) return error?.issues[0]?.message;
      // A dinner at 6:00 would put his evening doses in the morning. Bed may be after midnight.
      const isInOrder = minute > earlierMinute || (key === "bed" && minute < 180);
      return isInOrder ? undefined : "that is before the last answer; use the 24-hour clock, such as 18:00";
    };
    day[key] = await askText(message, check, day[key], output);
    earlierMinute = minuteOfDay.parse(day[key]);
  }
  return day;
}
