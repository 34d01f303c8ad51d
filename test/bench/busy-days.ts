// 2,000 seeded days of overlapping events: no message is calmer than the truth, and none says "well" beside a concern.
import { expect, test } from "vitest";
import { liveBusyDays } from "../support/busy-days.ts";
import { print } from "./support/figures.ts";

test("overlapping events", async () => {
  const { faults, ...counts } = await liveBusyDays(Array.from({ length: 400 }, (_, index) => 1000 + index));
  print(`${faults.length} faults; ${JSON.stringify(counts)}`);
  expect(faults).toEqual([]);
});
