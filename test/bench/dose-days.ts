// 2,000 days with a simulated person whose true intake is known, on wordings that the rules were and were not fitted to.
import { expect, test } from "vitest";
import { doseSense } from "../support/pill-home.ts";
import { liveWithPills, sayingsOf } from "../support/pill-taker.ts";
import { print } from "./support/figures.ts";

test.each([
  ["unseen", "en", 1000],
  ["unseen", "zh", 2000],
  ["fitted", "en", 3000],
  ["fitted", "zh", 4000],
] as const)("%s wordings in %s", async (set, language, firstSeed) => {
  const seeds = Array.from({ length: 100 }, (_, index) => firstSeed + index);
  const { faults, counts } = await liveWithPills(language, sayingsOf(language, set), seeds, await doseSense());
  print(`${set} ${language}: ${faults.length} faults; ${JSON.stringify(counts)}`);
  expect(faults).toEqual([]);
});
