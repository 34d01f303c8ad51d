import { describe, expect, test } from "vitest";
import { ARTHUR, contactsNamed, type Line, play } from "../support/play.ts";

/** The morning starts at 07:50, so the dose is due at 10m. */
const morning = (events: Line[], run_for = "2h", medicine: Line = {}) =>
  play({
    config: { contacts: contactsNamed("A"), medicines: [{ name: "降压药", at: ["08:00", "20:00"], ...medicine }] },
    start: "2027-03-01T07:50:00+08:00",
    run_for,
    replies: [],
    events,
  });
const times = (story: Awaited<ReturnType<typeof play>>) => story.doses.map((dose) => dose.slice(6));

describe("confirming", () => {
  test.each([
    ["the button, within five minutes", [{ at: "15m", button: "ok" }], true],
    ["the button, later", [{ at: "15m1s", button: "ok" }], false],
    ["a television", [{ at: "10m30s", every: "20s", times: 3, overheard: "吃了" }], false],
    ["yes to a prompt", [{ at: "10m10s", say: "是的" }], false],
    [
      "yes to a question",
      [
        { at: "9m", restart: "5m" },
        { at: "14m10s", say: "是的" },
      ],
      true,
    ],
    [
      "okay to a question",
      [
        { at: "9m", restart: "5m" },
        { at: "14m10s", say: "好" },
      ],
      false,
    ],
    ["吃了 before anything is due", [{ at: "1m", say: "吃了" }], false],
    [
      "the ok that ends an incident",
      [
        { at: "11m", fall: true },
        { at: "11m5s", button: "ok" },
      ],
      false,
    ],
    ["a report after the window", [{ at: "90m", say: "降压药我吃了" }], true],
  ])("%s", async (_, events, isTaken) => {
    expect((await morning(events)).of("dose", { state: "taken" })).toHaveLength(Number(isTaken));
  });

  test("saying it again later does not use up the evening dose", async () => {
    const story = await morning([{ at: "11m", every: "2h", times: 5, say: "我吃过药了" }], "12h11m");
    expect(times(story)).toEqual(["08:00 due", "08:01 taken", "20:00 due"]);
    expect(story.spoken.at(-1)).toContain("吃过了吗");
  });

  test("a report that could be either of two doses is read back first", async () => {
    const events = [
      { at: "3h29m", say: "降压药我刚吃了" },
      { at: "3h29m10s", say: "是的" },
    ];
    const story = await morning(events, "6h", { at: ["08:30", "12:30"], min_gap: "4h" });
    expect(story.spoken).toContain("您说的是今天早上8点30分的降压药，对吗？");
    expect(times(story).slice(-3)).toEqual(["09:30 missed", "11:19 taken", "12:30 withheld"]);
  });

  test("when he is not sure, it stops prompting and tells the family once", async () => {
    const story = await morning([{ at: "11m", say: "不记得吃没吃" }]);
    expect(times(story)).toEqual(["08:00 due", "09:00 missed"]);
    expect(story.delivered).toEqual(["660 missed_dose A"]);
  });

  test("a refusal is recorded as skipped, and the family hears", async () => {
    const story = await morning([{ at: "11m", say: "今天不吃了" }]);
    expect([...times(story), ...story.delivered]).toEqual(["08:00 due", "08:01 skipped", "660 missed_dose A"]);
  });
});

describe("his questions", () => {
  test("did I take it? is never answered with no", async () => {
    const config = { person: ARTHUR, medicines: [{ name: "aspirin", at: ["08:00"] }] };
    const story = await play({
      config,
      start: "2027-03-01T07:59:00Z",
      run_for: "20m",
      events: [{ at: "2m", say: "Did I take it?" }],
    });
    expect(story.spoken.slice(1)).toEqual([
      "I have no record of your aspirin for today at 8 am.",
      "Arthur, have you taken your aspirin for today at 8 am?",
    ]);
  });

  test.each([
    ["好", ["1210 message A"]],
    ["不用", []],
  ])("can I take another? then %s", async (answer, delivered) => {
    const story = await morning([
      { at: "11m", say: "吃了" },
      { at: "20m", say: "我能再吃一片吗" },
      { at: "20m10s", say: answer },
    ]);
    expect(story.spoken[2]).toContain("问问家里人");
    expect(story.delivered).toEqual(delivered);
    expect(story.of("model_call")).toEqual([]);
  });
});

describe("asking for a scheduled medicine", () => {
  test.each(["我想吃降压药", "can I take my 降压药 now?"])("%s repeats the prompt of its open dose", async (say) => {
    const story = await morning([
      { at: "16m", say },
      { at: "16m10s", button: "ok" },
    ]);
    expect(story.spoken[1]).toContain("该吃药了：降压药");
    expect(times(story)).toEqual(["08:00 due", "08:06 reminded", "08:06 taken"]);
    expect(story.of("model_call")).toEqual([]);
  });

  test("repeats the question if he may have taken it", async () => {
    const story = await morning([
      { at: "9m", restart: "5m" },
      { at: "17m", say: "我想吃降压药" },
      { at: "17m10s", say: "是的" },
    ]);
    expect(story.spoken.filter((line) => line.includes("吃过了吗"))).toHaveLength(2);
    expect(times(story).at(-1)).toBe("08:07 taken");
  });

  test.each<[string, string, Line[]]>([
    ["can I take another?", "12m", []],
    ["我能再吃一片降压药吗", "12m", []],
    ["我还想吃降压药", "12m", []],
    ["我想吃安眠药", "12m", []],
    ["不记得吃没吃，我想吃降压药", "12m", []],
    ["我想吃降压药", "1m", []],
    ["我想吃降压药", "12m", [{ at: "11m", say: "吃了" }]],
    ["我想吃降压药", "12m", [{ at: "11m", say: "好像吃了吧" }]],
  ])("%s at %s after %j keeps the fixed answer", async (say, at, before) => {
    const story = await morning([...before, { at, say }], "13m");
    expect(story.spoken.filter((line) => line.includes("问问家里人"))).toHaveLength(1);
  });
});

describe("the minimum gap", () => {
  test("delays a prompt if it ends inside the window", async () => {
    const story = await morning([{ at: "30m", say: "吃了" }], "4h35m", { at: ["08:00", "12:00"], min_gap: "4h" });
    expect(times(story).slice(-2)).toEqual(["08:20 taken", "12:20 due"]);
  });

  test("withholds the dose if it does not", async () => {
    const story = await morning([{ at: "30m", say: "吃了" }], "6h", { at: ["08:00", "12:00"], min_gap: "5h" });
    expect([times(story).at(-1), ...story.delivered]).toEqual(["12:00 withheld", "15000 missed_dose A"]);
  });

  test("is half the closest spacing unless stated", async () => {
    const story = await morning([{ at: "69m", say: "吃了" }], "2h", { at: ["08:00", "09:30"] });
    expect(times(story).at(-1)).toBe("09:44 due");
  });
});

describe("during an incident", () => {
  const press = { at: "5m", button: "help" };

  test("a dose waits until someone accepts", async () => {
    expect(times(await morning([press, { at: "20m", ack: "A" }], "21m"))).toEqual(["08:10 due"]);
  });

  test("and for an hour at most", async () => {
    expect(times(await morning([press], "68m"))).toEqual(["08:55 due"]);
  });

  test("one whose window closes meanwhile is withheld", async () => {
    expect(times(await morning([{ at: "20m", button: "help" }]))).toEqual(["08:00 due", "09:00 withheld"]);
  });

  test("a dose question outlives the news that ends the incident", async () => {
    const story = await morning([press, { at: "20m", ack: "A" }, { at: "20m1s", close: "A" }], "21m");
    expect(story.spoken.slice(-2)).toEqual([expect.stringContaining("处理好了"), expect.stringContaining("降压药")]);
  });
});

describe("a clock that jumps by years", () => {
  test.each(["2031", "2023"])("to %s brings no burst, and no second dose", async (year) => {
    const story = await morning(
      [
        { at: "11m", say: "吃了" },
        { at: "15m", clock: `${year}-03-01T08:05:00+08:00` },
      ],
      "12h11m",
    );
    expect(times(story)).toEqual(["08:00 due", "08:01 taken", "08:05 withheld", "20:00 due"]);
    expect(story.of("alert", { kind: "clock", state: "delivered" })).toHaveLength(1);
  });

  test("leaves an open dose's repeats and window where they were", async () => {
    const offsets = (story: Awaited<ReturnType<typeof play>>) => story.of("dose").map(({ ms, state }) => [ms, state]);
    expect(offsets(await morning([{ at: "15m", clock: "2031-03-01T13:00:00+08:00" }]))).toEqual(
      offsets(await morning([])),
    );
  });

  test("and comes back, asks nothing twice", async () => {
    const events = [
      { at: "11m", say: "吃了" },
      { at: "15m", clock: "2031-03-01T13:00:00+08:00" },
      { at: "20m", clock: "2027-03-01T08:10:00+08:00" },
    ];
    expect(times(await morning(events))).toEqual(["08:00 due", "08:01 taken"]);
  });
});

test("days that a wrong clock skipped are still prompted when they really come", async () => {
  const events = [
    { at: "1m", clock: "2027-03-03T12:00:00+08:00" },
    { at: "2m", clock: "2027-03-01T07:52:00+08:00" },
  ];
  expect(times(await morning(events, "11m")).at(-1)).toBe("08:00 due");
});
