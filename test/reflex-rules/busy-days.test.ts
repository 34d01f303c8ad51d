import { expect, test } from "vitest";
import { liveBusyDays } from "../support/busy-days.ts";

test("in sixty days of overlapping events, no message is calmer than the truth", async () => {
  const { faults, incidentCount, wellCount } = await liveBusyDays(Array.from({ length: 12 }, (_, index) => index + 1));
  expect(faults).toEqual([]);
  expect(incidentCount).toBeGreaterThan(20);
  expect(wellCount).toBeGreaterThan(10);
});
