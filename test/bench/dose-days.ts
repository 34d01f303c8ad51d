// 4,000 days with a simulated person whose true intake is known, on two writers' wordings.
import { expect, test } from "vitest";
import { liveWithPills } from "../support/pill-days.ts";
import { print } from "./support/figures.ts";

test.each([
  ["second", "en", 1000],
  ["second", "zh", 2000],
  ["first", "en", 3000],
  ["first", "zh", 4000],
] as const)("%s wordings in %s", async (set, language, firstSeed) => {
  const seeds = Array.from({ length: 100 }, (_, index) => firstSeed + index);
  const { faults, counts } = await liveWithPills(language, set, seeds);
  print(`${set} ${language}: ${faults.length} faults; ${JSON.stringify(counts)}`);
  expect(faults).toEqual([]);
});
