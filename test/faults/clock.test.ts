// The wall clock is set under running processes. Their monotonic clocks go on as they were.
import { expect, test } from "vitest";
import { newLife } from "./support/life.ts";

test.each([
  ["forward does not cut it short", "07:50", "1h", "checking"],
  ["back does not prolong it", "05:00", "1s", "alerting"],
])("in a check-in, a jump %s", async (_, time, checkIn, state) => {
  const life = await newLife({ timing: { check_in: checkIn, all_contacts: "2h" }, medicines: [] });
  await life.start();
  await life.send({ fall: true });
  life.setClock(time, { daysLater: state === "checking" ? 1 : 0 });
  await life.nudge();
  await life.sees("incident", { state });
  expect(life.story.of("incident").at(-1)!.state).toBe(state);
});

test("a dose and a night come once, however often the clock passes them, and through a restart", async () => {
  const life = await newLife();
  await life.start();
  await life.mindPid();
  life.setClock("08:00");
  await life.sees("dose", { state: "due" });
  await life.send({ say: "吃了" });
  life.setClock("04:30", { daysLater: 1 });
  await life.sees("night");

  life.setClock("07:59", { daysLater: -1 });
  await life.nudge();
  await life.kill();
  await life.start();
  await life.mindPid();
  life.setClock("08:01");
  await life.nudge();
  life.setClock("04:30", { daysLater: 2 });
  await life.sees("night", { date: life.date });
  const firstDay = life.story.of("dose").filter(({ due }) => due.startsWith("2027-03-01"));
  expect(firstDay.map(({ state }) => state)).toEqual(["due", "taken"]);
  expect(life.story.of("night").map(({ date }) => date)).toEqual(["2027-03-02", "2027-03-03"]);
});

test("a clock that falls to 1970, and then leaps years ahead, is a fault each time, and help still comes", async () => {
  const life = await newLife();
  await life.start();
  life.clock.set("1970-01-01T00:00:10Z");
  await life.sees("fault", { part: "clock" });
  expect((await life.device.parts()).clock.state).toBe("lost");
  expect(await life.send({ button: "help" })).toBe(true);
  await life.contact.gets("help");
  await life.send({ close: "小王" });

  life.setClock("12:00", { daysLater: 1000 });
  await life.until("the notice", () => life.contact.letters.some(({ text }) => text.includes("1000")));
  expect(await life.device.parts()).toMatchObject({ clock: { state: "ok" }, mind: { state: "ok" } });
  expect(life.story.of("fault").map(({ part }) => part)).toEqual(["clock", "clock"]);
  expect(life.story.of("alert", { kind: "missed_dose" })).toEqual([]);
});
