// Turns a schema's complaints into sentences that a family member can act on.
import { distance as editDistance } from "fastest-levenshtein";
import type { z } from "zod";

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  cause: string;
}

/** A reader mends a few at a time, and each costs a search for the nearest known key. */
const MAX_UNKNOWN_KEYS = 10;

const TYPE_NAMES: Record<string, string> = {
  object: "keys and values",
  record: "keys and values",
  array: "a list",
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
};

export function checkShape<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): { ok: true; value: z.output<Schema> } | { ok: false; problems: Problem[] } {
  const result = schema.safeParse(value, { error: explain });
  if (result.success) return { ok: true, value: result.data };
  const { issues } = result.error;
  // A misspelt key is reported alone: it is usually why another is missing.
  const misspelt = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.message.split("\n").map((cause, index) => ({ path: [...issue.path, issue.keys[index] ?? ""], cause }))
      : [],
  );
  const others = issues
    .filter(({ code }) => code !== "unrecognized_keys")
    .map(({ path, message }) => ({ path, cause: message }));
  return { ok: false, problems: misspelt.length > 0 ? misspelt : others };
}

/** `medicines[2].at`, counting from 1. */
export function describePath(path: Path): string {
  return path
    .map((part) => (typeof part === "number" ? `[${part + 1}]` : `.${clip(String(part))}`))
    .join("")
    .replace(/^\./, "");
}

export function clip(text: string): string {
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "unrecognized_keys": {
      const known = issue.inst && "shape" in issue.inst ? Object.keys(issue.inst.shape as object) : [];
      return issue.keys
        .slice(0, MAX_UNKNOWN_KEYS)
        .map((key) => `unknown key; ${suggest(key, known)}`)
        .join("\n");
    }
    case "invalid_type":
      return issue.input === undefined
        ? "this is required"
        : `expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return notOneOf(issue.input, issue.values);
    case "invalid_union":
      if (!issue.discriminator || !Array.isArray(issue.options)) return undefined;
      return notOneOf((issue.input as Record<string, unknown>)[issue.discriminator], issue.options);
    case "too_small":
      return issue.origin === "number" ? `must be at least ${issue.minimum}` : "must not be empty";
    case "too_big":
      return `the limit is ${issue.maximum}${{ string: " characters", array: " entries" }[String(issue.origin)] ?? ""}`;
    default:
      return undefined;
  }
}

function notOneOf(input: unknown, choices: readonly unknown[]): string {
  const names = choices.map(String);
  if (input === undefined) return `this is required; the choices are ${names.join(", ")}`;
  if (input instanceof Object) return `expected one of ${names.join(", ")}`;
  return `${clip(JSON.stringify(input))} is not known; ${suggest(typeof input === "string" ? input : "", names)}`;
}

export function suggest(word: string, choices: readonly string[]): string {
  const typed = word.toLowerCase().slice(0, 40);
  const [nearest] = choices
    .filter((choice) => Math.abs(choice.length - typed.length) <= 2)
    .map((choice) => ({ choice, distance: editDistance(typed, choice.toLowerCase()) }))
    .filter(({ choice, distance }) => distance <= Math.min(2, choice.length - 1, typed.length - 1))
    .sort((a, b) => a.distance - b.distance);
  if (nearest) return `did you mean "${nearest.choice}"?`;
  return choices.length > 0 ? `the choices are ${choices.join(", ")}` : "there are none";
}
