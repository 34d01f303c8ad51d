// From the signs in an exchange to what his line does: a sum of fitted weights for each stance, and the largest wins.

/** "Confirming" asks whether he has it right; "agreeing" asks for nothing. */
export const STANCES = ["anxious", "resisting", "confirming", "agreeing", "none"] as const;
export type Stance = (typeof STANCES)[number];
export type Stated = Exclude<Stance, "none">;

/** By sign, in the order of the stances. */
export type Weights = ReadonlyMap<string, ArrayLike<number>>;

/** In log odds: what is only implied must be twice as likely as no manner at all. */
const MARGIN = 0.7;

/** In each list, a signed number is the weight of the signs after it. */
export function weightsOf(lists: Record<Stance, string>): Weights {
  const weights = new Map<string, number[]>();
  for (const [at, stance] of STANCES.entries()) {
    let weight = 0;
    for (const token of lists[stance].match(/\S+/g) ?? []) {
      if (/^[+-]/.test(token)) weight = Number(token);
      else weights.set(token, (weights.get(token) ?? STANCES.map(() => 0)).with(at, weight));
    }
  }
  return weights;
}

export function stanceOf(weights: Weights, signs: string[], isStated: boolean): Stance {
  const sums = STANCES.map((stance, at) =>
    signs.reduce((sum, sign) => sum + (weights.get(sign)?.[at] ?? 0), stance === "none" && !isStated ? MARGIN : 0),
  );
  return STANCES[sums.lastIndexOf(Math.max(...sums))] ?? "none";
}
