import { describe, expect, test } from "vitest";
import { configSchema, settingsOf } from "../../device/home/config.ts";
import { stateAfterErase, stateAfterRestore } from "../../device/setup/care-record.ts";
import { HOUR_MS } from "../../platform/time.ts";
import { learnSilence, usualSilence } from "../../reflex-rules/routine/habits.ts";
import { silenceLimit } from "../../reflex-rules/routine/limits.ts";
import { initialRoutine } from "../../reflex-rules/routine/state.ts";
import { initialState } from "../../reflex-rules/state.ts";
import { denseHome, replayHome } from "../support/lived-homes.ts";
import { ARTHUR, type Line } from "../support/play.ts";
import {
  day,
  door,
  home,
  motions,
  moves,
  nudged,
  opened,
  reports,
  says,
  sensors,
  told,
  zigbee,
} from "../support/watched-home.ts";

describe("a new home", () => {
  test.each([
    ["by day", [moves("9h"), moves("13h")], "01 19:00"],
    ["in bed", [moves("1h", "bedroom")], "01 11:00"],
    ["in the kitchen at night", [moves("1h", "kitchen")], "01 08:00"],
    ["with a radar's presence alone", [moves("9h"), reports("12h", "bathroom", "absent")], "01 15:00"],
    ["after speech", [moves("9h"), says("12h", "hello")], "01 18:00"],
    ["with a low battery", [moves("9h"), reports("10h", "hall", "battery_low")], "01 15:00"],
    ["through short restarts", [moves("9h"), { at: "11h", every: "50m", times: 5, restart: "5s" }], "01 15:00"],
    ["after a cut that ran past the time", [moves("9h"), { at: "14h", restart: "3h" }], "01 19:00"],
    ["with the clock lost since", [moves("9h"), { at: "10h", clock: "lost" }], 15],
    ["with the clock lost before", [{ at: "1h", clock: "lost" }, moves("7h")], 19],
  ])("asks about silence %s", async (_, events, when) => {
    const story = await home("19h1m", events);
    const hours = story.of("incident", { state: "checking" }).map(({ ms }) => ms / HOUR_MS);
    expect(typeof when === "string" ? opened(story) : hours).toEqual([when]);
  });

  test.each([
    [{ up_by: "09:00" }, [moves("3h", "bedroom")], ["01 09:00"]],
    [{ up_by: "13:00" }, [moves("1h", "bedroom"), moves("5h", "toilet")], ["01 13:00"]],
    [{ quiet_for: "2h" }, [moves("9h")], ["01 11:00"]],
    [{ quiet_for: "9h" }, [moves("9h")], ["01 18:00"]],
    [{ bathroom: "10m" }, [reports("9h", "bathroom", "present")], ["01 09:10"]],
    [{ check_ins: false }, [reports("9h", "bathroom", "present"), door("9h")], []],
  ])("keeps to %j", async (routine, events, times) => {
    expect(opened(await home("19h", events, { routine }))).toEqual(times);
  });

  test("with no motion sensor is not watched", async () => {
    expect(opened(await home("2d", [], { sensors: sensors.slice(motions.length) }))).toEqual([]);
  });
});

describe("what is learnt", () => {
  /** In the kitchen from 07:00 to 22:00, but for a nap of two hours from 13:00. */
  const lived = (days: number) =>
    Array.from({ length: days }, (_, index) => index * 24).flatMap((hour) => [
      moves(`${hour + 7}h`, "kitchen", { every: "50m", times: 8 }),
      moves(`${hour + 13}h`, "bedroom"),
      moves(`${hour + 15}h`, "kitchen", { every: "50m", times: 9 }),
      moves(`${hour + 22}h`, "bedroom"),
    ]);

  test("depends on the room and the hour, and the family reads it", async () => {
    const until = (hours: number, last: Line) =>
      home(`${15 * 24 + hours}h`, [...lived(15), moves("15d7h", "kitchen"), last]);
    const kitchen = await until(11, moves("15d7h50m", "kitchen"));
    expect([opened(kitchen), nudged(kitchen)]).toEqual([["16 09:45"], ["16 09:35"]]);
    expect(kitchen.letters[0]).toContain(
      "(kitchen). At that time of day, Arthur usually moves within 50 minutes here.",
    );
    expect(opened(await home("15d11h", lived(15)))).toEqual(["16 08:44"]);
  }, 60_000);

  test("is forgotten after eight weeks, and stays small in a home of many rooms", () => {
    const routine = initialRoutine();
    const usual = () => usualSilence({ ...routine, room: "0" }, { day: 0, minuteOfDay: 600 }).minutes;
    routine.room = "0";
    learnSilence(routine, 0, 600, 300);
    const byDay = Array.from({ length: 60 }, (_, today) => {
      for (let index = 0; index < 480; index++) {
        routine.room = String(index % 20);
        learnSilence(routine, today, index * 3, 20 + (index % 7));
      }
      return usual();
    });
    expect([byDay[55], byDay[56]]).toEqual([300, 26]);
    expect(JSON.stringify(routine).length).toBeLessThan(6000);
  });

  test("is kept by a restore and removed by an erase", () => {
    const state = initialState();
    learnSilence(state.routine, 1, 600, 30);
    expect(stateAfterRestore(state).routine.habits?.rooms).toHaveLength(1);
    expect(stateAfterErase(state, 0).routine.habits).toBeUndefined();
  });

  test("in a made-up home with a sensor in every room brings few false check-ins, and always asks", () => {
    const { checkIns, waitsHours } = replayHome(denseHome(5, 45), 200);
    expect(checkIns.length).toBeLessThanOrEqual(2);
    expect(waitsHours[179]).toBeLessThan(8);
    expect(waitsHours.at(-1)).toBeLessThanOrEqual(24);
  }, 60_000);

  test("where no door shows an outing, he is not asked twice about the same one", async () => {
    const outings = [moves("17h"), moves("22h", "bedroom"), moves("1d8h"), moves("1d16h")];
    expect(opened(await day("1d17h", outings, { sensors: motions }))).toEqual(["01 15:00"]);
  });
});

describe("by day he is asked gently first", () => {
  test("and then with a check-in", async () => {
    const story = await day("15h1m", []);
    expect([nudged(story), opened(story), story.delivered]).toEqual([
      ["01 14:50"],
      ["01 15:00"],
      ["54030 inactivity A"],
    ]);
  });

  test.each([says("14h51m", "I'm fine"), says("14h51m", "yes"), { at: "14h51m", button: "ok" }, moves("14h58m")])(
    "which %j answers",
    async (answer) => {
      const story = await day("16h", [answer]);
      expect([story.incidents, story.delivered]).toEqual([[], []]);
    },
  );

  test.each([
    "no",
    "No it isn't",
    "I'm not",
    "Not very well",
    "I feel terrible",
    "Yes, but my leg",
    "I've been better",
    "不好",
    "不太好",
    "不舒服",
    "好难受",
  ])("and %s brings the check-in at once", async (answer) => {
    expect(opened(await day("14h53m", [says("14h51m", answer)]))).toEqual(["01 14:51"]);
  });

  test.each(["Yes dear I was just reading", "I'm fine, I was asleep", "没事，我在看书", "What time is it?"])(
    "and %s brings none",
    async (answer) => {
      expect((await day("15h5m", [says("14h51m", answer)])).incidents).toEqual([]);
    },
  );

  test.each([
    ["yes", []],
    ["like death warmed up", ["01 14:52"]],
  ])("and after an answer that does not say, once more: %s", async (answer, times) => {
    const story = await day("14h53m", [says("14h51m", "I am lying here"), says("14h52m", answer)]);
    expect([story.spoken.join(), opened(story)]).toEqual([expect.stringContaining("Yes or no?"), times]);
  });

  test.each([
    [[], ["01 14:56"]],
    [[moves("14h53m")], []],
  ])("and with a check-in if nothing follows an answer that does not say: %j", async (events, times) => {
    expect(opened(await day("15h", [says("14h51m", "like death warmed up"), ...events]))).toEqual(times);
  });

  test("but at night only once", async () => {
    const story = await day("23h1m", [moves("13h"), moves("17h")]);
    expect([nudged(story), opened(story)]).toEqual([[], ["01 23:00"]]);
  });
});

describe("an alarm about silence", () => {
  const accepted = { at: "15h2m", ack: "A" };

  test.each([
    ["moving during the check-in", [moves("15h10s")], "cancelled", []],
    ["moving in another room", [moves("15h5m", "kitchen")], "cancelled", ["01 15:05"]],
    ["one movement where he lies", [moves("15h5m")], "alerting", []],
    ["two movements", [moves("15h5m"), moves("15h7m")], "cancelled", ["01 15:07"]],
    ["moving once it is accepted", [accepted, moves("15h5m", "kitchen")], "closed", ["01 15:05"]],
    ["a rescuer coming in", [accepted, door("15h5m"), moves("15h6m", "kitchen")], "accepted", ["01 15:05", "01 15:06"]],
    ["a door alone, which may be a neighbour", [door("15h5m")], "alerting", ["01 15:05"]],
    [
      "walking between rooms after he has spoken",
      [says("15h1m", "what is all the noise"), moves("15h5m", "kitchen"), moves("15h6m")],
      "cancelled",
      ["01 15:01", "01 15:06"],
    ],
    ["moving after he has spoken of it", [says("15h5s", "my knee"), moves("15h5m", "kitchen")], "alerting", []],
  ])("after %s", async (_, events, state, times) => {
    const story = await day("15h10m", events);
    expect([story.of("incident").at(-1)!.state, told(story)]).toEqual([state, times]);
  });

  test("that is closed with no sign of life is told again, and then asked again", async () => {
    const story = await day("23h", [
      { at: "16h", close: "A" },
      { at: "22h", battery: 90 },
    ]);
    expect([told(story), opened(story)]).toEqual([["01 18:00"], ["01 15:00", "01 23:00"]]);
  });

  test("is a concern from the moment that it is closed", async () => {
    const story = await day("16h10m", [{ at: "16h", close: "A" }], { daily_message: "16:05" });
    expect(story.letters.at(-1)).toContain("needs a look: not seen for too long");
  });
});

test("a late riser keeps the mornings that the first release learnt", () => {
  const state = initialState();
  state.routine.upMinutes = [570, 600, 610, 630, 660];
  const now = { ms: 0, wallMs: Date.parse("2027-03-01T00:00Z") };
  const settings = settingsOf(configSchema.parse({ person: { ...ARTHUR, timezone: "UTC" }, sensors }));
  expect(silenceLimit({ settings, state, now, effects: [] }, now).ms).toBe(13 * HOUR_MS);
});

describe("a door and then silence", () => {
  test.each([
    ["is an outing, but not for ever", [door("9h5m"), moves("9h6m")], ["01 21:06"], ["02 09:06"]],
    [
      "with the door ajar",
      [door("9h5m"), moves("9h10m"), reports("9h11m", "front", "closed")],
      ["01 21:00"],
      ["02 09:10"],
    ],
    ["after a caller is told that evening", [door("13h"), moves("13h30m"), door("14h")], ["01 21:00"], []],
    ["is not one if he has just come in", [door("9h5m"), door("11h"), moves("11h1m")], [], ["01 17:01"]],
    ["nor if he got no further than the door", [door("9h5m"), door("11h"), door("11h1m")], [], ["01 17:01"]],
    ["is one if he goes out again", [door("9h5m"), door("11h"), door("11h8m")], ["01 23:08"], []],
  ])("%s", async (_, events, tellings, times) => {
    const story = await day("1d10h", events);
    expect([told(story), opened(story)]).toEqual([tellings, times]);
  });

  test("is followed by word that he is back, unless he comes back calling for help", async () => {
    const back = await day("23h", [door("9h5m"), door("22h")]);
    const hurt = await day("22h3m", [door("9h5m"), says("22h", "help me")]);
    expect([back.letters.at(-1), hurt.of("alert").at(-1)!.kind]).toEqual([
      expect.stringContaining("sign of life at"),
      "help",
    ]);
  });

  test.each([
    ["going out", [moves("2h"), door("2h1m")], ["01 02:21"], ["01 12:01"]],
    ["putting the cat out", [moves("2h"), door("2h1m"), moves("2h8m", "bedroom"), moves("8h")], [], []],
  ])("at night: %s", async (_, events, tellings, times) => {
    const story = await home("13h", events);
    expect([told(story), opened(story)]).toEqual([tellings, times]);
  });

  test("coming home late is no news, but a door after his carer has gone is", async () => {
    const evening = [moves("14h"), moves("19h"), door("19h1m")];
    expect(told(await day("1d2h", [...evening, door("1d1h")]))).toEqual([]);
    expect(told(await day("1d2h", [...evening, moves("19h30m"), door("20h"), door("1d1h")]))).toEqual(["02 01:20"]);
  });

  test("a door at night is news if he moved after the last one, and nothing follows", async () => {
    const bin = [moves("14h"), moves("19h"), door("22h"), moves("22h1m"), door("1d2h")];
    expect(told(await day("1d3h", bin))).toEqual(["02 02:20"]);
    expect(told(await day("1d3h", [...bin, moves("1d2h1m")]))).toEqual([]);
  });

  test("the bathroom's door is no way out", async () => {
    const keys = { sensors: [...sensors, { ...zigbee("inner", "door"), room: "bathroom" }] };
    expect(opened(await day("16h", [reports("9h5m", "inner", "open")], keys))).toEqual(["01 15:05"]);
  });
});

describe("with a sensor gone quiet", () => {
  test("silence is a notice first, and a check-in after a day", async () => {
    const story = await day("1d10h", [reports("10h", "kitchen", "offline")]);
    expect([told(story), opened(story)]).toEqual([["01 10:00", "01 15:00"], ["02 09:00"]]);
  });

  test("he has time to show himself once it is back", async () => {
    const story = await day("19h1m", [reports("9h5m", "hall", "offline"), reports("17h", "hall", "online")]);
    expect([nudged(story).at(-1), opened(story)]).toEqual(["01 18:50", ["01 19:00"]]);
  });

  test("after its battery ran low, the family hears of both", async () => {
    const story = await day("11h", [reports("10h", "hall", "battery_low"), reports("10h30m", "hall", "offline")]);
    expect(told(story)).toEqual(["01 10:00", "01 10:30"]);
  });

  test("and no motion sensor left, it is a notice each day", async () => {
    const story = await day("2d", [reports("10h", "hall", "offline")], { sensors: motions.slice(0, 1) });
    expect([told(story), opened(story)]).toEqual([["01 10:00", "01 15:00", "02 15:00"], []]);
  });
});

describe("the bathroom", () => {
  const fine = (at: string) => says(at, "I'm fine");

  test.each([
    ["too long, even at night", [], ["01 03:45"]],
    ["left in time", [reports("3h44m", "bathroom", "absent")], []],
    ["stuck on while he moves elsewhere", [moves("3h10m")], []],
    ["seen late by the hall on his way in", [moves("3h1s")], ["01 03:45"]],
    ["with its radar dead", [reports("3h10m", "bathroom", "offline")], []],
    ["asked about less and less often", [fine("3h45m10s"), fine("4h30m20s")], ["01 03:45", "01 04:30", "01 06:00"]],
    ["asked about again if the alert is closed", [{ at: "4h", close: "A" }], ["01 03:45", "01 04:45"]],
  ])("%s", async (_, events, times) => {
    expect(opened(await home("6h5m", [reports("3h", "bathroom", "present"), ...events]))).toEqual(times);
  });

  test("is not watched by a motion sensor alone", async () => {
    expect(opened(await home("8h", [moves("3h", "toilet")]))).toEqual([]);
  });
});

describe("a plan", () => {
  const shops = says("9h1m", "I'm off to the shops, back at four");

  test("is read back, in either language", async () => {
    const zh = { person: { name: "王爷爷", language: "zh", timezone: "UTC" } };
    expect((await day("10h", [shops])).spoken.at(-1)).toMatch(/expect you back .*4 pm/);
    expect((await day("10h", [says("9h1m", "我去买菜，四点回来")], zh)).spoken.at(-1)).toMatch(/下午4点回来/);
  });

  test.each([
    ["overdue", [shops, door("9h10m")], ["01 17:00"], ["01 20:00"]],
    ["back in time, and then silent", [shops, door("9h10m"), door("11h")], [], ["01 17:00"]],
    ["that he never set off on", [shops], ["01 15:01"], ["01 17:00"]],
    ["that he gave up", [shops, says("9h5m", "I'm not going after all")], [], ["01 15:05"]],
    ["with no time", [says("9h1m", "I'm going out"), door("9h10m")], ["01 15:01"], []],
    [
      "for an hour that has only just gone",
      [says("9h6m", "I'm going out, back at nine"), door("9h10m")],
      ["01 15:06"],
      [],
    ],
    ["beyond its bound", [says("9h1m", "I'm going out, back on Friday"), door("9h10m")], [], []],
    ["of a nap", [says("13h", "I'm having a nap for an hour"), moves("13h5m", "bedroom")], [], ["01 15:00"]],
    ["of a nap that he gets up from", [says("13h", "I'm having a nap for an hour"), moves("14h5m")], [], ["01 20:05"]],
  ])("%s", async (_, events, tellings, times) => {
    const story = await day("20h6m", events);
    expect([told(story), opened(story)]).toEqual([tellings, times]);
  });

  test("stands in for a door sensor", async () => {
    const story = await day("18h", [shops, moves("9h10m")], { sensors: motions });
    expect([told(story), opened(story)]).toEqual([["01 17:00"], []]);
  });

  test("of a nap stretches a short limit, to a bound", async () => {
    const keys = { routine: { quiet_for: "1h" } };
    expect(opened(await day("15h", [says("9h30m", "I'm having a nap")], keys))).toEqual(["01 12:30"]);
    expect(opened(await day("15h", [says("9h30m", "I'm having a nap for ten hours")], keys))).toEqual(["01 14:30"]);
  });

  test("and a dose are both heard in one breath", async () => {
    const medicines = [{ name: "aspirin", at: ["09:00"] }];
    const story = await day("9h5m", [says("9h1m", "I've taken my aspirin. I'm off to the shops.")], { medicines });
    expect([story.doses.at(-1), story.spoken.at(-1)]).toEqual([
      "03-01 09:01 taken",
      expect.stringContaining("going out"),
    ]);
  });
});
