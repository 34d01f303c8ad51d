// Fits device/mind/judgement/tone-weights.ts to labelled exchanges: softmax regression, with few and small weights.
import { STANCES, type Weights } from "../../../../device/mind/judgement/tone-model.ts";
import { evidenceIn } from "../../../../device/mind/judgement/tone.ts";
import type { Dialogue } from "./trials.ts";

const ROUNDS = 150;
const STEP = 0.3;
const LEAST_LINES = 2;
const LASSO = 0.5;
/** A kind of word holds for lines never seen, so it is held back less than a word, or a pair of kinds. */
const ridgeOf = (sign: string) => (sign.includes("+") ? 10 : /[A-Z]/.test(sign) ? 1.25 : 5);
const isWordOrMove = (sign: string) => !/[A-Z]/.test(sign) || /^(ALWAYS|URGED|ASKED|TOLD)$/.test(sign);

export const unpunctuated = (text: string) => text.replace(/[?？,，.。!！]/g, " ");

/** A line also counts as a transcriber may give it, with nothing said before it, and as if no kind had matched. */
function viewsOf({ text, device }: Dialogue) {
  const { signs } = evidenceIn(text, device);
  return [
    { signs, share: 1 },
    { signs: evidenceIn(unpunctuated(text), device).signs, share: 0.5 },
    { signs: evidenceIn(text, "").signs, share: 0.25 },
    { signs: signs.filter(isWordOrMove), share: 0.25 },
  ];
}

export function fitted(dialogues: Dialogue[]): Weights {
  const lines = dialogues.map((each) => ({ label: STANCES.indexOf(each.expected), views: viewsOf(each) }));
  const counts = new Map<string, number>();
  for (const { views } of lines)
    for (const sign of new Set(views.flatMap(({ signs }) => signs))) counts.set(sign, (counts.get(sign) ?? 0) + 1);
  const zeros = () => new Float64Array(STANCES.length);
  const terms = new Map(
    [...counts]
      .filter(([, count]) => count >= LEAST_LINES)
      .map(([sign]) => [sign, { ridge: ridgeOf(sign), weights: zeros(), slopes: zeros(), squares: zeros() }]),
  );
  const examples = lines.flatMap(({ label, views }) =>
    views.map(({ signs, share }) => ({ label, share, own: signs.flatMap((sign) => terms.get(sign) ?? []) })),
  );

  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { label, share, own } of examples) {
      const odds = STANCES.map((_, at) => Math.exp(own.reduce((sum, { weights }) => sum + weights[at]!, 0)));
      const total = odds.reduce((sum, each) => sum + each);
      odds.forEach((each, at) => {
        for (const { slopes } of own) slopes[at]! += share * (each / total - Number(at === label));
      });
    }
    // AdaGrad, and then a pull toward zero that leaves most weights there.
    for (const { ridge, weights, slopes, squares } of terms.values()) {
      weights.forEach((weight, at) => {
        const slope = slopes[at]! + ridge * weight;
        squares[at]! += slope ** 2;
        const step = STEP / Math.sqrt(squares[at]! + 1e-8);
        const next = weight - step * slope;
        weights[at] = Math.sign(next) * Math.max(0, Math.abs(next) - step * LASSO);
      });
      slopes.fill(0);
    }
  }
  return new Map([...terms].map(([sign, { weights }]) => [sign, weights.map((each) => Math.round(each * 10) / 10)]));
}

export function sourceOf(weights: Weights): string {
  const lists = STANCES.map((stance, at) => {
    const signs = [...weights.keys()].sort();
    const levels = [...new Set(signs.map((sign) => weights.get(sign)![at]!))].filter(Boolean).sort((a, b) => b - a);
    const tokens = levels.flatMap((level) => [
      `${level > 0 ? "+" : ""}${level.toFixed(1)}`,
      ...signs.filter((sign) => weights.get(sign)![at] === level),
    ]);
    const rows = tokens.join(" ").match(/\S.{0,109}(?= |$)/g)!;
    return `  ${stance}: \`\n    ${rows.join("\n    ")}\`,\n`;
  });
  return `// Generated from test/cases/manner-dialogues.csv by: NUAN_REFIT=1 npx vitest run judgement/tone -t fitted
// The signs are those of tone-signs.ts. A signed number is the weight of the signs after it.
export const WEIGHT_LISTS = {\n${lists.join("")}};\n`;
}
