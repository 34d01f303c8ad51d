import { expect, it } from "vitest";
import { CASES, homeOf, missesIn, recalled } from "../device/mind/memory/cases.ts";

it("scores retrieval", () => {
  for (const count of [25, 1000, 10_000]) {
    const misses = missesIn(CASES, count);
    for (const half of ["tuning", "scoring"]) {
      const scores = ["question", "unknown", "chat"].map((kind) => {
        const [all = 0, missed = 0] = [CASES, misses].map(
          (cases) => cases.filter((it) => it.half === half && it.kind === kind).length,
        );
        return `${kind} ${all - missed}/${all}`;
      });
      console.log(`${count} facts, ${half} half, right: ${scores.join(", ")}`);
    }
    expect(misses.length).toBeLessThan(CASES.length / 10);
  }
});

it("times retrieval", () => {
  const [few = 0, many = 0] = [1000, 10_000].map((count) => {
    const timesMs = ["zh", "en"].flatMap((language) => {
      const facts = homeOf(language, count);
      const questions = CASES.filter((each) => each.language === language && each.kind !== "chat");
      return [...questions, ...questions, ...questions].map(({ text }) => {
        const fromMs = performance.now();
        recalled(facts, text);
        return performance.now() - fromMs;
      });
    });
    timesMs.sort((a, b) => a - b);
    const at = (share: number) => timesMs[Math.floor(share * timesMs.length)]!;
    console.log(`${count} facts: median ${at(0.5).toFixed(2)} ms, 95th percentile ${at(0.95).toFixed(2)} ms`);
    return at(0.5);
  });
  expect(many / few).toBeLessThan(10);
});
