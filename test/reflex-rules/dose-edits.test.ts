// The family changes the list, or switches on away mode, in the middle of a day.
import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR_MS } from "../../platform/time.ts";
import type { DoseEffect } from "../../reflex-rules/effects.ts";
import { PillHome } from "../support/pill-home.ts";
import { ARTHUR, type Line, play } from "../support/play.ts";

/** He confirms every prompt, unless he `isSilent`. It starts at midnight on a Monday. */
async function live(lists: [hour: number, medicines: Line[]][], hours = 24, isSilent = false) {
  const home = new PillHome({ ...ARTHUR, timezone: "UTC" }, Date.parse("2027-03-01T00:00Z"), () =>
    Promise.resolve(false),
  );
  const doses: (DoseEffect & { hour: number })[] = [];
  const told: string[] = [];
  home.onEffect = (effect) => {
    if (effect.type === "dose") doses.push({ ...effect, hour: home.ms / HOUR_MS });
    if (effect.type === "alert" && effect.message.key === "missed_dose")
      told.push(...effect.message.doses.map(() => effect.message.key));
  };
  const runTo = async (hour: number) => {
    for (;;) {
      if (!isSilent && doses.at(-1)?.form) await home.send({ type: "button", button: "ok" });
      if ((home.wakeMs ?? Infinity) > hour * HOUR_MS) break;
      home.ms = home.wakeMs!;
      await home.send({ type: "tick" });
    }
    home.ms = hour * HOUR_MS;
  };
  for (const [index, [hour, medicines]] of lists.entries()) {
    if (index > 0) await runTo(hour).then(() => home.send({ type: "tick" }));
    home.configure(medicines);
    await home.send(index === 0 ? { type: "boot", isRecordLost: false } : { type: "reconfigured" });
  }
  await runTo(hours - 0.01);
  const hoursOf = (state: string) => doses.flatMap((dose) => (dose.state === state ? dose.hour : []));
  return { doses, told, hoursOf };
}

const at = (...hours: number[]) => [
  { name: "Warfarin", at: hours.map((hour) => `${Math.floor(hour)}:${hour % 1 ? 30 : "00"}`) },
];

test("with 08:00 taken, 08:00 and 14:00 become 12:30 and 18:00", async () => {
  expect(
    (
      await live([
        [0, at(8, 14)],
        [9, at(12.5, 18)],
      ])
    ).hoursOf("taken"),
  ).toEqual([8, 18]);
});

test("a dose that is moved into the past is not dropped unsaid", async () => {
  const { doses, told } = await live([
    [0, at(20)],
    [15, at(8)],
  ]);
  expect([doses.map(({ state }) => state), told]).toEqual([["withheld"], ["missed_dose"]]);
});

test("a dose that is moved while it is open comes back as the same dose, and as a question", async () => {
  const { doses } = await live(
    [
      [0, at(8)],
      [8.1, at(14)],
    ],
    24,
    true,
  );
  expect(doses.slice(0, 2)).toMatchObject([
    { state: "due", hour: 8 },
    { state: "reminded", form: "question", hour: 14 },
  ]);
  expect([new Set(doses.map(({ dueWallMs }) => dueWallMs)).size, doses.at(-1)!.state]).toEqual([1, "missed"]);
});

test("no changes give more doses than the longest list has, and one change loses none unsaid", async () => {
  const times = fc
    .uniqueArray(fc.integer({ min: 3, max: 10 }), { minLength: 1, maxLength: 4 })
    .map((each) => each.map((step) => 2 * step));
  const edit = fc.tuple(fc.integer({ min: 60, max: 220 }), times, fc.constantFrom(0, 0.5));
  const property = fc.asyncProperty(
    times,
    fc.array(edit, { minLength: 1, maxLength: 3 }),
    fc.boolean(),
    async (first, edits, isSilent) => {
      const later = edits
        .toSorted((a, b) => a[0] - b[0])
        .map(([tenth, hours, shift]): [number, Line[]] => [
          tenth / 10 + 0.01,
          at(...hours.map((hour) => hour + shift)),
        ]);
      const { doses, told, hoursOf } = await live([[0, at(...first)], ...later], 24, isSilent);
      const counts = [first, ...edits.map(([, hours]) => hours)].map(({ length }) => length);
      expect(hoursOf("due").length).toBeLessThanOrEqual(Math.max(...counts));
      expect(hoursOf("taken").length + told.length).toBeGreaterThanOrEqual(
        edits.length === 1 ? Math.min(...counts) : 0,
      );
      const last = new Map(doses.map(({ dueWallMs, state }) => [dueWallMs, state]));
      expect([...last.values()].filter((state) => ["due", "reminded", "device_off"].includes(state))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 600 });
});

test("a weekly dose that is moved to the next day does not come twice in one week", async () => {
  const weekly = (weekday: string) => [{ name: "Methotrexate", at: ["09:00"], weekdays: [weekday] }];
  const { hoursOf, told } = await live(
    [
      [0, weekly("mon")],
      [12, weekly("tue")],
    ],
    9 * 24,
  );
  expect([hoursOf("taken"), told]).toEqual([[9, 8 * 24 + 9], ["missed_dose"]]);
});

test.each([
  [{ name: "WARFARIN", at: ["08:30"] }],
  [{ name: "Warfarin 3mg tablets", at: ["08:30"] }],
  [{ name: "Marevan", called: ["warfarin"], at: ["08:30"] }],
  [{ name: "华法林", at: ["08:00"] }],
])("renamed to %j, it keeps its record", async (medicine) => {
  expect(
    (
      await live(
        [
          [0, at(8)],
          [8.2, [medicine]],
        ],
        48,
      )
    )
      .hoursOf("due")
      .map(Math.floor),
  ).toEqual([8, 32]);
});

test("a new name and an earlier time together drop no dose unsaid", async () => {
  const { told } = await live([
    [0, at(20)],
    [10, [{ name: "Marevan", at: ["08:00"] }]],
  ]);
  expect(told).toEqual(["missed_dose"]);
});

test("one name in two cases is one medicine, with one gap", async () => {
  const medicines = [
    { name: "Insulin", at: ["08:00"], min_gap: "4h" },
    { name: "insulin", at: ["09:00"] },
  ];
  expect((await live([[0, medicines]])).doses.map(({ medicine, state }) => `${medicine} ${state}`)).toEqual([
    "Insulin due",
    "Insulin taken",
    "Insulin withheld",
  ]);
});

test("a medicine that is removed, or away mode, leaves no dose open", async () => {
  const removed = await live(
    [
      [0, at(8)],
      [8.1, []],
    ],
    24,
    true,
  );
  expect([removed.doses.at(-1)!.state, removed.told]).toEqual(["withheld", ["missed_dose"]]);
  const events = [
    { at: "10m", away: "on" },
    { at: "26h", away: "off" },
  ];
  const away = await play({
    config: { medicines: at(10) },
    start: "2027-03-01T09:55:00+08:00",
    run_for: "27h",
    events,
  });
  expect(away.doses).toEqual(["03-01 10:00 due", "03-01 10:05 withheld"]);
});

test("two times that the spring clock change makes one are not blamed on the device", async () => {
  const config = { person: ARTHUR, medicines: at(1.5, 2.5) };
  const story = await play({ config, start: "2027-03-28T00:00:00Z", run_for: "4h" });
  expect(story.of("dose").flatMap(({ state }) => (state === "reminded" ? [] : state))).toEqual([
    "withheld",
    "due",
    "missed",
  ]);
});
