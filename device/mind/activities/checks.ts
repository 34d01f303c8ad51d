// The three checks before an act. They are rules, and take no model call.
import type { Ruling } from "../judgement/band.ts";
import type { Checked, Scene, Tool } from "./tool.ts";

const CHECKS = ["fill", "agree", "allow"] as const;
export type Check = (typeof CHECKS)[number];

export interface Finding {
  outcome: Checked<unknown>;
  /** The check that asked, if one did. */
  check: Check;
  rulings: Ruling<unknown>[];
}

/**
 * Go, ask or refuse. A refusal outranks a question, so he is never asked about what could not be done anyway. With
 * `settled`, he has answered that check's question, and `value` is the slots that he chose.
 */
export function runChecks(tool: Tool, value: unknown, scene: Scene, settled?: Check): Finding {
  const rulings: Ruling<unknown>[] = [];
  let asked: Finding | undefined;
  let slots = value;
  for (const check of CHECKS.slice(settled ? CHECKS.indexOf(settled) + 1 : 0)) {
    const outcome = tool[check]?.(slots, scene);
    if (!outcome) continue;
    if (outcome.verdict === "refuse") return { outcome, check, rulings: [] };
    if (outcome.ruling && !asked) rulings.push(outcome.ruling);
    if (outcome.verdict === "ask") asked ??= { outcome, check, rulings };
    slots = outcome.verdict === "ask" ? outcome.options[0].slots : outcome.slots;
  }
  return asked ?? { outcome: { verdict: "go", slots }, check: "allow", rulings };
}
