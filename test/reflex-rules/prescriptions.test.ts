// Intervals, cycles, tapers, as-needed doses, stock, snoozes and edits, each through the whole device.
import { describe, expect, test } from "vitest";
import { contactsNamed, type Line, play, type Story, WANG } from "../support/play.ts";
import { scratch } from "../support/scratch.ts";

const NEW_YORK = "America/New_York";

function schedule(
  medicine: Line,
  start: string,
  run_for: string,
  events: Line[] = [],
  { timezone = WANG.timezone, homeDir = undefined as string | undefined } = {},
) {
  const config = {
    person: { ...WANG, timezone },
    contacts: contactsNamed("A"),
    medicines: [{ name: "降压药", min_gap: "4h", ...medicine }],
    timing: { dose_window: "2h" },
  };
  return play({ config, start, run_for, events }, { homeDir });
}

const asked = (story: Story) =>
  story.of("dose", { state: "due" }).map(({ t }) => `${t.slice(5, 10)} ${t.slice(11, 16)}`);
const kinds = (story: Story) => story.of("alert", { state: "delivered" }).map(({ kind }) => kind);

test.each([
  [{ every: "8h", at: ["22:00"], from: "2027-03-13" }, ["03-13 22:00", "03-14 07:00", "03-14 15:00"]],
  [{ at: ["06:00", "14:00", "22:00"] }, ["03-13 22:00", "03-14 06:00", "03-14 14:00"]],
])("S04: %j across daylight saving", async (medicine, times) => {
  expect(asked(await schedule(medicine, "2027-03-13T21:00:00-05:00", "18h", [], { timezone: NEW_YORK }))).toEqual(
    times,
  );
});

test("S05: moving west brings no second 08:00", async () => {
  const homeDir = scratch();
  await schedule({ at: ["08:00"] }, "2027-06-09T23:59:00Z", "2h", [{ at: "2m", say: "吃了" }], { homeDir });
  expect(
    asked(await schedule({ at: ["08:00"] }, "2027-06-10T02:00:00Z", "30h", [], { homeDir, timezone: "Europe/London" })),
  ).toEqual(["06-11 08:00"]);
});

test("S06: moving east withholds a dose that would come too soon", async () => {
  const [homeDir, medicine] = [scratch(), { at: ["08:00", "20:00"], min_gap: "8h" }];
  await schedule(medicine, "2027-06-10T18:59:00Z", "10m", [{ at: "61s", say: "吃了" }], {
    homeDir,
    timezone: "Europe/London",
  });
  const story = await schedule(medicine, "2027-06-10T19:10:00Z", "17h", [], { homeDir });
  expect([...story.doses, ...kinds(story)]).toEqual(["06-11 08:00 withheld", "06-11 20:00 due", "missed_dose"]);
});

test("S14: a report between two doses is not given to the nearer", async () => {
  const events = [
    { at: "3h19m", say: "我刚吃了" },
    { at: "3h19m10s", say: "是的" },
  ];
  const story = await schedule({ at: ["08:30", "12:30"] }, "2027-06-01T08:00:00+08:00", "7h", events);
  expect(story.spoken).toContain("您说的是今天早上8点30分的降压药，对吗？");
  expect(story.doses.slice(-2)).toEqual(["06-01 11:19 taken", "06-01 12:30 withheld"]);
  expect(story.letters.at(-1)).toContain("太近");
});

test.each([
  ["start", "05-04 09:00"],
  ["last_taken", "05-05 09:00"],
])("S16: a patch applied a day late, counted from %s", async (count_from, next) => {
  const medicine = { at: ["09:00"], every_days: 3, from: "2027-05-01", count_from };
  const story = await schedule(medicine, "2027-05-01T08:00:00+08:00", "5d", [{ at: "25h", say: "降压药吃过了" }]);
  expect(story.doses).toContain("05-02 09:00 taken");
  expect(asked(story)).toEqual(["05-01 09:00", next]);
});

test("S18: 21 days on and 7 off, from a plain date", async () => {
  const medicine = { at: ["08:00"], from: "2027-05-01", cycle: { days_on: 21, days_off: 7 } };
  const events = [
    { at: "1d", every: "1d", times: 3, restart: "1s" },
    { at: "8h1m", every: "1d", say: "吃了" },
  ];
  const days = asked(await schedule(medicine, "2027-04-20T00:00:00-04:00", "40d", events, { timezone: NEW_YORK })).map(
    (time) => Number(time.slice(3, 5)),
  );
  expect(days).toEqual([...Array.from({ length: 21 }, (_, index) => index + 1), 29]);
});

test("S19: a taper has one step a day, then stops, and overlapping steps are refused", async () => {
  const taper = [
    { dose: "40 mg", days: 3 },
    { dose: "30 mg", days: 7 },
    { dose: "20 mg", days: 7 },
  ];
  const story = await schedule({ at: ["08:00"], from: "2027-08-01", taper }, "2027-07-31T00:00:00+08:00", "20d", [
    { at: "8h1m", every: "1d", say: "吃了" },
  ]);
  expect(story.spoken.flatMap((text) => /(\d+) mg/.exec(text)?.[1] ?? []).join(" ")).toBe(
    "40 40 40 30 30 30 30 30 30 30 20 20 20 20 20 20 20",
  );
  const step = { name: "泼尼松", at: ["08:00"], from: "2027-08-01", until: "2027-08-04" };
  await expect(
    play({ config: { medicines: [step, { ...step, from: "2027-08-04", until: "2027-08-10" }] } }),
  ).rejects.toThrow("listed twice");
});

describe("an edit in mid-day", () => {
  async function edited(before: Line, events: Line[], after: Line, at = "09:00") {
    const homeDir = scratch();
    await schedule(before, "2027-06-01T07:59:00+08:00", "30m", events, { homeDir });
    return schedule(after, `2027-06-01T${at}:00+08:00`, "30h", [{ at: "2h", restart: "1m" }], { homeDir });
  }
  const taken = [{ at: "2m", say: "吃了" }];

  test.each([
    ["S21: moving a taken dose starts tomorrow", { at: ["08:00"] }, { at: ["14:00"] }, ["06-02 14:00"]],
    ["S21: so does a new amount", { at: ["08:00"], dose: "1片" }, { at: ["08:00"], dose: "2片" }, ["06-02 08:00"]],
    ["dropping the morning keeps the evening", { at: ["08:00", "20:00"] }, { at: ["20:00"] }, ["06-01 20:00"]],
    [
      "adding an earlier time does not repeat the morning",
      { at: ["08:00"] },
      { at: ["03:00", "08:00"] },
      ["06-02 03:00", "06-02 08:00"],
    ],
    ["a new time replaces the old one nearest to it", { at: ["08:00", "20:00"] }, { at: ["21:00"] }, ["06-01 21:00"]],
    [
      "respelling the name keeps the record",
      { at: ["08:00"], name: "warfarin" },
      { at: ["08:00"], name: "Warfarin" },
      ["06-02 08:00"],
    ],
    ["two times made one new one is no more today", { at: ["08:00", "20:00"] }, { at: ["14:00"] }, ["06-02 14:00"]],
  ])("%s", async (_, before, after, times) => {
    expect(asked(await edited(before, taken, after))).toEqual(times);
  });

  test("a second edit does not undo the first", async () => {
    const homeDir = scratch();
    await schedule({ at: ["08:00"] }, "2027-06-01T07:59:00+08:00", "30m", taken, { homeDir });
    await schedule({ at: ["14:00"] }, "2027-06-01T09:00:00+08:00", "1m", [], { homeDir });
    expect(
      asked(await schedule({ at: ["14:00"], dose: "2片" }, "2027-06-01T09:05:00+08:00", "12h", [], { homeDir })),
    ).toEqual([]);
  });

  test("a medicine under a new name is raised as a question", async () => {
    const story = await edited({ at: ["08:00"] }, taken, { at: ["09:30"], name: "氨氯地平" });
    expect(story.spoken[0]).toContain("吃过了吗");
  });

  test("S22: a pending dose is prompted once, at its new time", async () => {
    expect(asked(await edited({ at: ["16:00"] }, [], { at: ["17:50"] }, "15:00"))).toEqual([
      "06-01 17:50",
      "06-02 17:50",
    ]);
  });
});

test("S24: a snooze can't outlast the window, and the next dose starts with a question about the last", async () => {
  const story = await schedule({ at: ["11:00", "15:00"] }, "2027-06-01T10:50:00+08:00", "4h11m", [
    { at: "2h", say: "三个小时以后再提醒我" },
  ]);
  expect(story.spoken).toContain("这次的药不能拖那么久。我今天中午12点55分再提醒您。");
  expect(story.doses.slice(-2)).toEqual(["06-01 13:00 missed", "06-01 15:00 due"]);
  expect([kinds(story), story.spoken.at(-1)]).toEqual([
    ["missed_dose"],
    "王爷爷，上一次吃药的时间我拿不准。最近4个小时里，降压药您吃过了吗？",
  ]);
});

describe("as needed", () => {
  const painkiller = { name: "止痛药", as_needed: true, max_per_day: 4 };
  const takes = (times: number) => ({ at: "0s", every: "4h", times, say: "止痛药吃了" });
  const day = (run_for: string, events: Line[]) => schedule(painkiller, "2027-06-01T10:00:00+08:00", run_for, events);

  test("S26: too soon is said with the time, and it is never prompted or missed", async () => {
    const story = await day("2d", [takes(1), { at: "2h30m", say: "我能再吃一片吗" }]);
    expect(story.spoken.at(-1)).toBe("现在吃止痛药还太早，要到今天下午2点以后。要我帮您问问家里人吗？");
    expect([...story.doses, ...kinds(story)]).toEqual(["06-01 10:00 taken"]);
  });

  test("S27: the 24 hours roll, and a fifth is recorded and reported at once", async () => {
    const story = await day("18h", [
      takes(4),
      { at: "17h", say: "我能再吃一片止痛药吗" },
      { at: "17h30m", say: "止痛药吃了" },
    ]);
    expect(story.spoken.at(-2)).toContain("今天上午10点以后");
    expect([story.doses.length, ...story.delivered]).toEqual([5, "63000 dose A"]);
  });

  test("within the limits he may, and a bare 吃了 then counts", async () => {
    const story = await day("6h", [takes(1), { at: "5h", say: "我能再吃一片止痛药吗" }, { at: "5h3m", say: "吃了" }]);
    expect([...story.doses, ...kinds(story)]).toEqual([
      "06-01 10:00 taken",
      "06-01 15:00 allowed",
      "06-01 15:03 taken",
    ]);
  });
});

test("S28: stock is counted down, the family is warned ahead, and an empty count stops no record", async () => {
  const medicine = { dose: "2片", at: ["08:00"], every_days: 3, from: "2027-05-01", stock: 80 };
  const story = await schedule(medicine, "2027-05-01T00:00:00+08:00", "124d", [
    { at: "8h1m", every: "3d", say: "吃了" },
  ]);
  expect(story.of("alert", { state: "delivered" })).toMatchObject([
    { kind: "stock", t: expect.stringContaining("08-23"), text: expect.stringContaining("只够吃到8月26日") },
    { kind: "stock", t: expect.stringContaining("08-29"), text: expect.stringContaining("没有库存") },
  ]);
  expect(story.of("dose", { state: "taken" })).toHaveLength(42);
});

describe("he is never simply told to take what he says he took", () => {
  const lastAsk = async (medicines: Line[], run_for: string, events: Line[]) =>
    (await play({ config: { medicines }, start: "2027-06-01T07:59:00+08:00", run_for, events })).spoken.at(-1);
  const twice = [{ name: "降压药", at: ["08:00", "14:00"] }];

  test("with two prompts open", async () => {
    const medicines = [
      { name: "降压药", at: ["08:00"] },
      { name: "钙片", at: ["08:10"] },
    ];
    expect(await lastAsk(medicines, "17m", [{ at: "13m", say: "药都吃了" }])).toContain("吃过了吗");
  });

  test("hours after the last dose", async () => {
    expect(
      await lastAsk(twice, "6h2m", [
        { at: "2m", say: "吃了" },
        { at: "2h51m", say: "我刚刚吃了降压药" },
      ]),
    ).toContain("吃过了吗");
  });

  test("during a check-in", async () => {
    const events = [
      { at: "2m", fall: true },
      { at: "2m10s", say: "药我吃过了" },
      { at: "3m", close: "A" },
    ];
    expect(await lastAsk(twice, "30m", events)).not.toContain("降压药");
  });

  test("an extra one starts the gap again, and the family hears", async () => {
    const events = [
      { at: "2m", say: "吃了" },
      { at: "5h", say: "我又吃了一片降压药" },
    ];
    const story = await play({
      config: { medicines: twice },
      start: "2027-06-01T07:59:00+08:00",
      run_for: "7h",
      events,
    });
    expect([story.doses.at(-1), ...kinds(story)]).toEqual(["06-01 14:00 withheld", "dose", "missed_dose"]);
  });

  test("when a wild clock comes with a power cut", async () => {
    const events = [
      { at: "2m", say: "吃了" },
      { at: "5m", restart: "1m" },
      { at: "5m30s", clock: "2031-06-01T08:05:00+08:00" },
    ];
    expect(await lastAsk(twice, "1h", events)).toContain("记下了");
  });
});

describe("nothing is put on record that he did not mean", () => {
  test("a morning remark does not use up the evening's only dose", async () => {
    expect(
      asked(await schedule({ at: ["21:00"] }, "2027-06-01T09:30:00+08:00", "12h", [{ at: "1m", say: "我吃过药了" }])),
    ).toEqual(["06-01 21:00"]);
  });

  test("a second press of ok belongs to the fall", async () => {
    const events = [
      { at: "50s", fall: true },
      { at: "70s", every: "1s", times: 2, button: "ok" },
    ];
    expect((await schedule({ at: ["08:00"] }, "2027-06-01T07:59:00+08:00", "5m", events)).doses).toEqual([
      "06-01 08:00 due",
    ]);
  });

  test("a clock that is briefly a day fast does not hide tomorrow's dose", async () => {
    const events = [
      { at: "2m", say: "吃了" },
      { at: "5m", clock: "2027-06-02T08:05:00+08:00" },
      { at: "7m", clock: "2027-06-01T08:06:00+08:00" },
    ];
    const story = await schedule({ at: ["08:00"] }, "2027-06-01T07:59:00+08:00", "25h", events);
    expect(story.of("dose", { state: "due" }).at(-1)!.ms).toBe((24 * 60 + 1) * 60_000);
  });
});
