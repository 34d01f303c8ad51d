import { describe, expect, test } from "vitest";
import { HOUR_MS } from "../../platform/time.ts";
import type { Line, Story } from "../support/play.ts";
import { door, home, moves, opened, reports, says, told, timeOf } from "../support/watched-home.ts";

describe("away mode", () => {
  const away = (run_for: string, events: Line[], value: unknown = "on", keys: Line = {}) =>
    home(run_for, [{ at: "1h", away: value }, ...events], keys);
  const ended = (story: Story) => story.of("away", { state: "off" }).map(timeOf);

  test.each([
    ["a neighbour", [door("10h"), moves("10h1m"), moves("10h20m", "kitchen"), door("10h40m")], "01 11:10"],
    ["one who leaves the door open", [door("10h"), moves("10h1m"), reports("10h3m", "front", "closed")], "01 10:31"],
    ["the post", [door("10h")], "01 10:30"],
    ["one who steps in and out", [door("10h"), moves("10h15s"), door("10h45s")], "01 10:30"],
    ["one whom no door shows", [moves("10h"), moves("10h20m")], "01 13:20"],
  ])("survives %s, and the family hears of it", async (_, events, time) => {
    const story = await away("2d", events);
    expect([ended(story), told(story), story.letters]).toEqual([[], [time], [expect.stringContaining("still on")]]);
  });

  test.each([
    ["comes in and does not leave", [door("10h"), moves("10h1m")], "01 12:00"],
    ["is about for two hours", [moves("10h", "hall", { every: "1h", times: 3 })], "01 12:00"],
    ["speaks to it", [says("10h", "I'm home")], "01 10:00"],
  ])("ends when he %s, and the watch goes on", async (_, events, time) => {
    const story = await away("19h", events);
    expect([ended(story), told(story), opened(story).length]).toEqual([[time], [time], 1]);
  });

  test("ends if he moves about and never went through the door", async () => {
    const story = await home("13h", [moves("50m"), { at: "1h", away: "on" }, moves("10h"), moves("10h20m")]);
    expect(ended(story)).toEqual(["01 12:00"]);
  });

  test("ends after its last day, and he is then looked for", async () => {
    const story = await away("3d1m", [], { until: "2027-03-02" });
    expect([ended(story), told(story), opened(story)]).toEqual([["03 00:00"], ["03 00:00", "03 12:00"], ["04 00:00"]]);
  });

  test("can be made longer, and ends on time with the clock lost", async () => {
    const events = [
      { at: "2h", away: { until: "2027-03-02" } },
      { at: "3h", clock: "lost" },
    ];
    const story = await away("2d1m", events, { until: "2027-03-01" });
    expect(story.of("away").map(({ ms }) => ms / HOUR_MS)).toEqual([1, 48]);
  });
});
