// Situations that have tripped up other reminder software, each through the whole device.
import { expect, test } from "vitest";
import { contactsNamed, type Line, play, WANG } from "../support/play.ts";

function schedule(medicines: Line[], start: string, run_for: string, events: Line[] = [], timezone = WANG.timezone) {
  const config = {
    person: { ...WANG, timezone },
    contacts: contactsNamed("A"),
    medicines: medicines.map((medicine) => ({ name: "降压药", min_gap: "4h", ...medicine })),
    timing: { dose_window: "2h" },
  };
  return play({ config, start, run_for, events });
}

const NEW_YORK = "America/New_York";
const asked = (story: Awaited<ReturnType<typeof play>>) =>
  story.of("dose", { state: "due" }).map(({ t }) => new Date(t).toISOString().slice(5, 16));
const at8 = [{ at: ["08:00"] }];

test("S01: a time that daylight saving skips comes once, an hour on", async () => {
  const story = await schedule([{ at: ["02:30"] }], "2027-03-14T00:00:00-05:00", "2d", [], NEW_YORK);
  expect(asked(story)).toEqual(["03-14T07:30", "03-15T06:30"]);
});

test("S02: a time that comes twice is one dose, even across a restart", async () => {
  const events = [
    { at: "32m", say: "吃了" },
    { at: "1h", restart: "1m" },
  ];
  const story = await schedule([{ at: ["01:30"] }], "2027-11-07T05:00:00Z", "5h", events, NEW_YORK);
  expect(asked(story)).toEqual(["11-07T05:30"]);
  expect(story.of("dose").map(({ state }) => state)).toEqual(["due", "taken"]);
});

test.each([
  [{}, ["03-13T13:00", "03-14T12:00", "03-15T12:00"]],
  [{ every_days: 2, from: "2027-03-13" }, ["03-13T13:00", "03-15T12:00"]],
  [{ weekdays: ["sat", "mon"] }, ["03-13T13:00", "03-15T12:00"]],
])("S03: %j keeps its wall time across daylight saving", async (days, times) => {
  expect(asked(await schedule([{ at: ["08:00"], ...days }], "2027-03-13T00:00:00-05:00", "3d", [], NEW_YORK))).toEqual(
    times,
  );
});

test.each(["1970-01-01T00:00:00Z", "lost"])(
  "S07: a clock that comes back as %s pauses reminders until it is set",
  async (clock) => {
    const events = [
      { at: "10m", restart: "5h10m" },
      { at: "11m", clock },
      { at: "20h", clock: "2027-06-02T03:40:00+08:00" },
    ];
    const story = await schedule([{ at: ["08:00", "20:00"] }], "2027-06-01T07:40:00+08:00", "21h", events);
    expect(story.of("dose").filter(({ ms }) => ms < 72_000_000)).toEqual([]);
    expect(story.spoken[0]).toContain("暂停");
    expect(story.delivered).toEqual(["19200 clock A", "72000 missed_dose A"]);
  },
);

test("S08: days without power are one message, and only the open dose is raised, as a question", async () => {
  const events = [
    { at: "10m", restart: "1m" },
    { at: "12m", clock: "2027-06-03T20:30:00+08:00" },
  ];
  const story = await schedule([{ at: ["08:00", "20:00"] }], "2027-06-01T07:40:00+08:00", "20m", events);
  expect(story.doses).toEqual([...Array(5).fill("06-03 20:30 device_off"), "06-03 20:30 due"]);
  expect(story.delivered).toEqual(["720 missed_dose A"]);
  expect(story.spoken).toEqual(["王爷爷，今天晚上8点的降压药，您吃过了吗？"]);
});

test("S09: a clock that steps back asks nothing twice, and moves no repeat", async () => {
  const back = { at: "13m", clock: "2027-06-01T07:55:00+08:00" };
  const confirmed = await schedule(at8, "2027-06-01T07:50:00+08:00", "3h", [{ at: "12m", say: "吃了" }, back]);
  expect(confirmed.doses).toEqual(["06-01 08:00 due", "06-01 08:02 taken"]);
  const unanswered = await schedule(at8, "2027-06-01T07:50:00+08:00", "30m", [back]);
  expect(unanswered.of("dose").map(({ ms, state }) => [ms / 60_000, state])).toEqual([
    [10, "due"],
    [25, "reminded"],
  ]);
});

test("S10: a clock that steps over the time still prompts once", async () => {
  const story = await schedule(at8, "2027-06-01T07:59:00+08:00", "5m", [
    { at: "57s", clock: "2027-06-01T08:00:12+08:00" },
  ]);
  expect(story.doses).toEqual(["06-01 08:00 due"]);
  expect(story.spoken[0]).toContain("该吃药了");
});

test("S11: after a power cut over the dose he is asked, and told only on a clear no", async () => {
  const events = [
    { at: "30m", restart: "70m" },
    { at: "1h56m", say: "还没吃" },
  ];
  const story = await schedule(at8, "2027-06-01T07:00:00+08:00", "2h", events);
  expect(story.doses).toEqual(["06-01 08:40 due", "06-01 08:55 reminded", "06-01 08:56 reminded"]);
  expect(story.spoken.map((text) => /吃过了吗|该吃药了/.exec(text)?.[0])).toEqual(["吃过了吗", "吃过了吗", "该吃药了"]);
});

test("S11: if power returns after the window, the family hears and he does not", async () => {
  const story = await schedule(at8, "2027-06-01T07:00:00+08:00", "4h", [{ at: "30m", restart: "2h31m" }]);
  expect(story.doses).toEqual(["06-01 10:01 device_off"]);
  expect(story.delivered).toEqual(["10860 missed_dose A"]);
  expect(story.spoken).toEqual([]);
});

test("S12: after a restart a confirmed dose is silent, and an unanswered one goes on as a question", async () => {
  const restart = { at: "15m", restart: "20s" };
  const confirmed = await schedule(at8, "2027-06-01T07:50:00+08:00", "3h", [{ at: "11m", say: "吃了" }, restart]);
  expect(confirmed.doses).toEqual(["06-01 08:00 due", "06-01 08:01 taken"]);
  const [steady, restarted] = [
    await schedule(at8, "2027-06-01T07:50:00+08:00", "3h"),
    await schedule(at8, "2027-06-01T07:50:00+08:00", "3h", [restart]),
  ];
  expect(restarted.doses).toEqual(steady.doses);
  expect(restarted.delivered).toEqual(["7800 missed_dose A"]);
  expect(new Set(restarted.spoken.slice(1))).toEqual(new Set(["王爷爷，今天早上8点的降压药，您吃过了吗？"]));
});

test("S13: a dose confirmed after midnight is the day before's", async () => {
  const story = await schedule([{ at: ["23:30"] }], "2027-06-10T23:00:00+08:00", "24h35m", [
    { at: "80m", say: "吃了" },
  ]);
  expect(story.of("dose", { state: "taken" })).toMatchObject([{ due: "2027-06-10T23:30:00+08:00" }]);
  expect(asked(story)).toEqual(["06-10T15:30", "06-11T15:30"]);
});

test("S15: every 2 days counts across a month's end and a restart", async () => {
  const medicine = { at: ["08:00"], every_days: 2, from: "2027-01-29" };
  const story = await schedule([medicine], "2027-01-28T00:00:00+08:00", "7d", [{ at: "4d", restart: "1m" }]);
  expect(asked(story)).toEqual(["01-29T00:00", "01-31T00:00", "02-02T00:00"]);
});

test("S17: every 84 days comes no sooner", async () => {
  const story = await schedule(
    [{ at: ["08:00"], every_days: 84, from: "2027-05-01" }],
    "2027-05-01T12:00:00+08:00",
    "90d",
  );
  expect(asked(story)).toEqual(["07-24T00:00"]);
  expect(story.of("fault")).toEqual([]);
});

test("S20: the end date counts, and nothing comes after it", async () => {
  const story = await schedule(
    [{ at: ["08:00", "20:00"], until: "2027-06-10", stock: 1 }],
    "2027-06-10T12:00:00+08:00",
    "2d",
  );
  expect(asked(story)).toEqual(["06-10T12:00"]);
  expect([...story.of("dose"), ...story.of("alert")].filter(({ t }) => t >= "2027-06-11")).toEqual([]);
  expect(story.of("alert", { kind: "stock" })).toEqual([]);
});

test.each(["八点的药我已经吃了", "降压药吃过了", "我吃过药了"])(
  "S23: %s at 07:20 is recorded and read back",
  async (say) => {
    const story = await schedule([{ at: ["08:00", "20:00"] }], "2027-06-01T07:00:00+08:00", "4h", [
      { at: "20m", say },
      { at: "3h", say: "我吃药了吗" },
    ]);
    expect(story.of("dose")).toMatchObject([{ state: "taken", due: "2027-06-01T08:00:00+08:00" }]);
    expect(story.spoken).toEqual(["好的，降压药吃过了，我记下了。", "记录里，降压药是今天早上7点20分吃的。"]);
  },
);

test("S25: one announcement, two records, and only the untaken one is chased", async () => {
  const medicines = [
    { name: "阿司匹林", at: ["08:00"] },
    { name: "二甲双胍", at: ["08:00"] },
  ];
  const story = await schedule(medicines, "2027-06-01T07:59:00+08:00", "3h", [{ at: "2m", say: "阿司匹林吃了" }]);
  expect(story.spoken[0]).toMatch(/阿司匹林.*二甲双胍/);
  expect(story.of("dose", { medicine: "阿司匹林" }).map(({ state }) => state)).toEqual(["due", "taken"]);
  expect(story.of("dose", { medicine: "二甲双胍" }).at(-1)).toMatchObject({ state: "missed" });
  for (const text of [...story.spoken.slice(2), ...story.letters]) expect(text).toMatch(/^(?!.*阿司匹林).*二甲双胍/);
  expect(story.letters).toHaveLength(1);
});
