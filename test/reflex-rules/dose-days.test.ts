import { expect, test } from "vitest";
import { liveWithPills } from "../support/pill-days.ts";

test.each(["en", "zh"] as const)(
  "in %s, a hundred days bring no second dose, no false record and no lost dose",
  async (language) => {
    const seeds = Array.from({ length: 10 }, (_, index) => index + 1);
    const { faults, counts } = await liveWithPills(language, "first", seeds);
    expect(faults).toEqual([]);
    // Never ordering, or never recording, would pass too.
    expect(counts.order).toBeGreaterThan(150);
    expect(counts.taken).toBeGreaterThan(0.8 * counts.swallowed!);
  },
);
