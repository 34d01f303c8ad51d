import { expect, test } from "vitest";
import { play } from "../support/play.ts";

test("the battery gives a notice at 20% and at 5%, however the gauge wobbles, and again after a charge", async () => {
  const readings = [21, 20, 22, 19, 6, 5, 7, 4, 90, 3];
  const story = await play({ events: readings.map((battery, index) => ({ at: `${index}s`, battery })) });
  expect(story.delivered).toEqual(["1 battery A", "5 battery A", "9 battery A"]);
});

test("lost mains is a notice after a minute, even across a restart, and a flicker is none", async () => {
  const events = [
    { at: "0s", mains: "off" },
    { at: "59s", mains: "on" },
    { at: "100s", mains: "off" },
    { at: "110s", restart: "5s" },
  ];
  expect((await play({ events })).delivered).toEqual(["160 battery A"]);
});

test("he is not woken for a battery", async () => {
  const events = [{ at: "0s", battery: 10 }];
  expect((await play({ start: "2027-03-01T03:00:00+08:00", events })).spoken).toEqual([]);
  expect((await play({ events })).spoken).toHaveLength(1);
});

const config = { sensors: [{ id: "waist", kind: "witmotion", path: "/x" }] };
const waist = (state: string) => ({ sensor: { id: "waist", state } });

test("a flapping sensor is one notice, and another much later only if it is still dead", async () => {
  const flapping = [
    { at: "10s", every: "2m", times: 20, ...waist("offline") },
    { at: "70s", every: "2m", times: 20, ...waist("online") },
  ];
  expect((await play({ config, run_for: "1d", events: flapping })).delivered).toEqual(["12 sensor A"]);
  const dying = [...flapping, { at: "1h", ...waist("offline") }];
  expect((await play({ config, run_for: "3d", events: dying })).delivered).toEqual(["12 sensor A", "43212 sensor A"]);
});

test("a late notice says when the trouble is already over", async () => {
  const events = [
    { at: "0s", network: "down" },
    { at: "1s", ...waist("offline") },
    { at: "1m", ...waist("online") },
    { at: "5m", network: "up" },
  ];
  expect((await play({ config, events })).letters).toEqual([expect.stringMatching(/waist.*10:00.*已经恢复/)]);
});
