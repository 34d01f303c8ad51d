// What he says about his pills, and what it is taken to cover, through the whole device.
import { describe, expect, test } from "vitest";
import { APIXABAN, day, PARACETAMOL, PRESSURE, prompts, RAMIPRIL, STATIN, taken } from "../support/pill-day.ts";
import { type Line, play } from "../support/play.ts";

describe("an answer belongs to its question", () => {
  test.each([
    ["是啊，天真好。", "吃了", 1],
    ["您吃早饭了吗？", "吃了", 0],
    ["您吃早饭了吗？", "还没吃", 0],
    ["记得喝点粥。", "吃了", 0],
    ["您睡得好吗？", { button: "ok" }, 0],
    ["您吃早饭了吗？", "药我吃过了", 1],
  ])("after the reply %s, %j", async (reply, answer, count) => {
    const story = await day([PRESSURE], { "08:01": "今天天气不错", "08:02": answer }, "08:16", {
      replies: [reply, "好。"],
    });
    expect(taken(story)).toHaveLength(count);
    expect(prompts(story)).toEqual(count ? ["08:00 order"] : ["08:00 order", "08:15 question"]);
  });

  test("a yes to the mind's question about his pills records nothing, and leaves nothing to be ordered", async () => {
    const story = await day([PRESSURE], { "07:40": "早上好", "07:40:20": "是的" }, "08:01", {
      replies: ["药带在身边吗？", "好。"],
    });
    expect([taken(story), prompts(story)]).toEqual([[], ["08:00 question"]]);
  });

  test("a word in between does not lose it", async () => {
    const events = { "07:00": "Can I take another?", "07:00:20": "thanks", "07:00:40": "yes please" };
    expect((await day([APIXABAN], events, "07:05", { replies: ["You're welcome."] })).delivered).toEqual([
      "3640 message A",
    ]);
  });

  test("one yes settles one question", async () => {
    const events = { "07:59": { restart: "5m" }, "08:05": "Can I take another?", "08:05:20": "yes", "08:05:40": "yes" };
    expect(taken(await day([APIXABAN], events, "08:10"))).toEqual([]);
  });

  test("a double press that confirms a dose does not close an incident too", async () => {
    const events = {
      "07:55": { button: "help" },
      "07:56": { ack: "A" },
      "08:01": { button: "ok" },
      "08:01:02": { button: "ok" },
    };
    const story = await day([APIXABAN], { ...events, "08:03": { button: "ok" } }, "08:05");
    expect([taken(story), story.incidents.at(-1)]).toEqual([["Apixaban 08:00"], "7380 closed"]);
  });
});

describe("when, and which", () => {
  test.each([
    "I took it this morning",
    "I had it with my breakfast",
    "I took it earlier",
    "I took it at eight",
    "I took it twelve hours ago",
  ])("%s does not confirm the evening", async (said) => {
    const story = await day([APIXABAN], { "08:01": "taken", "20:01": said }, "20:20");
    expect(taken(story)).toEqual(["Apixaban 08:00"]);
    expect(prompts(story).slice(2)).not.toContainEqual(expect.stringContaining("order"));
    expect(story.spoken.at(-1)).toContain("8 pm");
  });

  test("a late word of the morning is recorded, and does not cost him the evening", async () => {
    const story = await day([PRESSURE], { "19:00": "早上吃过药了", "19:10": "我吃药了吗", "20:01": "没有" }, "20:02");
    expect([taken(story), prompts(story).slice(-2)]).toEqual([["降压药 08:00"], ["20:00 question", "20:01 order"]]);
    expect(story.spoken).toContain("记录里，今天早上8点的降压药吃过了。");
  });

  test.each([
    ["21:15", "I've had the bedtime one", []],
    ["20:01", "I've had my evening tablets", ["Apixaban 20:00"]],
    ["07:10", "I've had all my morning tablets", ["Apixaban 08:00", "Ramipril 08:00"]],
    ["08:01", "I've had them all but the ramipril", ["Apixaban 08:00"]],
    ["08:01", "I've taken one", []],
    ["15:00", "I've taken the bedtime one", []],
  ])("at %s, %s", async (time, said, doses) => {
    const story = await day([APIXABAN, RAMIPRIL, STATIN], { [time]: said }, "22:01");
    expect(taken(story)).toEqual(doses);
    expect(prompts(story).at(-1)).toBe(/bedtime|evening/.test(said) ? "22:00 question" : "22:00 order");
  });

  test("the bedtime one is read back, and recorded on a yes", async () => {
    const story = await day([APIXABAN, STATIN], { "21:15": "I've had the bedtime one", "21:15:20": "yes" }, "22:01");
    expect(taken(story)).toEqual(["Simvastatin 22:00"]);
  });

  test.each([
    "I'm done with the dishes",
    "I gave the cat her pill, so one of us has had it",
    "I took all my a.m. pills",
  ])("%s does not confirm the evening either", async (said) =>
    expect(taken(await day([STATIN], { "22:01": said }, "22:02"))).toEqual([]),
  );

  test("tablets are not his insulin", async () => {
    const story = await day(
      [RAMIPRIL, { name: "Lantus", dose: "12 units", at: ["08:00"] }],
      { "08:01": "I've had my tablets" },
      "08:02",
    );
    expect([taken(story), story.spoken.at(-1)]).toEqual([
      ["Ramipril 08:00"],
      "Arthur, have you taken your Lantus for today at 8 am?",
    ]);
  });

  test.each(["I've taken my Eliquis", "I've had the little pink one", "I've taken my blood thinning tablet"])(
    "%s gets which one?",
    async (said) => {
      const story = await day([APIXABAN, RAMIPRIL], { "08:01": said, "08:01:20": "the apixaban" }, "08:16");
      expect(story.spoken[1]).toBe("Which one did you take: Apixaban or Ramipril?");
      expect([taken(story), prompts(story).at(-1), story.delivered]).toEqual([
        ["Apixaban 08:00"],
        "08:15 question",
        [],
      ]);
    },
  );

  test.each([
    [["刚吃了"], ["降压药 08:00"], []],
    [["没有了", "好"], [], ["7320 worry A"]],
    [["是的"], [], []],
  ])("吃完了 is asked about, and then %j", async ([first = "", second], doses, delivered) => {
    const story = await day(
      [PRESSURE],
      { "08:01": "降压药吃完了", "08:01:30": first, ...(second && { "08:02": second }) },
      "08:05",
    );
    expect([taken(story), story.delivered]).toEqual([doses, delivered]);
  });

  test("more than the amount is an extra dose, and so is one more later", async () => {
    const events = { "08:01": "I took three", "11:00": "I've just taken my ramipril", "11:00:20": "yes" };
    const story = await day([{ ...RAMIPRIL, dose: "1 tablet" }], events, "11:05");
    expect(story.of("dose", { state: "taken", extra: true })).toHaveLength(2);
    expect(story.delivered).toEqual(["7260 dose A", "18020 dose A"]);
  });
});

describe("an order, only when sure", () => {
  test.each([
    [{}, "order"],
    [{ "08:01": "not yet" }, "order"],
    [{ "08:01": "I'll take it later" }, "order"],
    [{ "08:01": "okay" }, "question"],
    [{ "08:01": "I'll take it now" }, "question"],
    [{ "08:01": "you're too late, I beat you to it" }, "question"],
    [{ "08:01": { overheard: "that's seen to" } }, "question"],
    [{ "08:01": "I don't need to take the pills again" }, "question"],
    [{ "08:01": "sorted", "08:02": "hang on" }, "question"],
    [{ "08:01": "sorted", "08:12": "no, I haven't taken it" }, "order"],
  ])("after %j the next is an %s", async (events, form) => {
    expect((await day([APIXABAN], events, "08:16")).of("dose").at(-1)).toMatchObject({ state: "reminded", form });
  });

  test("a doubt about one dose does not outlast it", async () => {
    expect(prompts(await day([APIXABAN], { "08:01": "sorted" }, "20:01")).at(-1)).toBe("20:00 order");
  });

  test("chat, and a plain report, leave the next dose an order", async () => {
    const events = {
      "07:30": "It's a lovely day",
      "08:01": "I've had my tablets",
      "19:30": "I took the dog round the park",
    };
    expect(prompts(await day([APIXABAN], events, "20:01"))).toEqual(["08:00 order", "20:00 order"]);
  });

  test("after talk that may be of a late dose, not yet is not enough", async () => {
    const medicine = { name: "Gabapentin", at: ["08:00", "14:00"], min_gap: "4h" };
    const story = await day(
      [medicine],
      { "13:30": "that's the tablets seen to", "14:01": "yes", "14:01:20": "yes" },
      "14:30",
    );
    expect(story.spoken).toContainEqual(expect.stringContaining("in the last 4 hours?"));
    expect(story.doses.slice(-2)).toEqual(["03-02 14:01 taken", "03-02 14:01 withheld"]);
  });
});

describe("a report that says more than one thing", () => {
  const WATER = { name: "Furosemide", called: ["water tablet"], at: ["08:00"] };

  test.each([
    ["08:01", "I've had my tablets and a paracetamol"],
    ["07:30", "I've taken all my tablets, the water tablet too"],
    ["08:01", "I've had the water tablet and the other one"],
    ["07:30", "popped the lot just now"],
    ["07:30", "today's compartment is empty, they've all gone down"],
  ])("at %s, %s leaves nothing to be ordered", async (time, said) => {
    const story = await day([APIXABAN, WATER, PARACETAMOL], { [time]: said }, "09:00");
    expect(prompts(story).filter((prompt) => prompt > time && prompt.endsWith("order"))).toEqual([]);
  });

  test("after one of two, a no to both orders neither", async () => {
    const story = await day([APIXABAN, WATER], { "08:01": "I've taken one of them", "08:16": "no" }, "08:17");
    expect(story.spoken.at(-1)).toBe("Arthur, have you taken your Apixaban for today at 8 am?");
  });

  test("all of today's reaches the last dose of the day, and no further", async () => {
    const events = { "08:01": "I've taken all of today's tablets", "13:01": "yes" };
    const story = await day([{ name: "Gabapentin", at: ["08:00", "13:00", "20:00"] }], events, "20:01");
    expect(prompts(story)).toEqual(["08:00 order", "13:00 question", "20:00 question"]);
  });

  test("the gap runs from the last time that he tells of", async () => {
    const events = {
      "16:01": "I had a paracetamol this morning and I've just had another",
      "16:10": "Can I have a paracetamol?",
    };
    expect((await day([PARACETAMOL], events, "16:11")).doses).toEqual(["03-02 16:01 taken"]);
  });

  test("a denial of what was just read back goes to the family, and is not prompted", async () => {
    const story = await day(
      [APIXABAN, WATER],
      { "08:01": "I've taken them", "08:01:30": "No, I haven't taken the water tablet" },
      "09:01",
    );
    expect([story.of("dose", { medicine: "Furosemide" }).map(({ state }) => state), story.delivered]).toEqual([
      ["due", "taken", "missed"],
      ["7290 missed_dose A"],
    ]);
  });

  test.each(["I can't remember if I took it", "Remind me in ten minutes", "not yet"])(
    "OK straight after %s records nothing",
    async (said) => {
      expect(taken(await day([APIXABAN], { "08:01": said, "08:01:10": { button: "ok" } }, "08:05"))).toEqual([]);
    },
  );

  test.each(["止疼药没用", "I haven't had another", "I forgot"])(
    "%s does not withdraw an allowed dose",
    async (said) => {
      const ask = "Can I have a paracetamol?";
      const story = await day(
        [{ ...PARACETAMOL, called: ["止疼药"] }],
        { "10:00": ask, "10:04": said, "10:20": ask },
        "10:21",
      );
      expect(story.of("dose", { state: "allowed" })).toHaveLength(1);
    },
  );

  test.each(["I took two paracetamol", "I've just taken the paracetamol"])("%s is no overdose", async (said) => {
    expect((await day([PARACETAMOL], { "10:00": said }, "10:02")).incidents).toEqual([]);
  });
});

describe("coming home", () => {
  const sensors = ["door", "motion"].map((role) => ({
    id: role,
    kind: "zigbee2mqtt",
    role,
    url: "mqtt://127.0.0.1:9",
    topic: role,
  }));
  const [door, shut, motion] = [
    ["door", "open"],
    ["door", "closed"],
    ["motion", "motion"],
  ].map(([id, state]) => ({ sensor: { id, state } }));
  const outing = (back: string, until: string, medicine: Line, more = {}) =>
    day([medicine], { "07:30": door!, "07:30:10": shut!, [back]: door!, ...more }, until, { config: { sensors } });

  test("he is asked, and a no brings the order", async () => {
    const story = await outing("11:00", "11:10", APIXABAN, { "11:02": "no", "11:04": "taken" });
    expect([prompts(story).slice(-2), taken(story)]).toEqual([["11:01 question", "11:02 order"], ["Apixaban 08:00"]]);
  });

  test("last night's tablet is not put to him in the morning", async () => {
    const story = await play({
      config: { sensors: sensors.slice(0, 1), medicines: [{ name: "安眠药", at: ["22:00"] }] },
      start: "2027-03-01T21:00:00+08:00",
      run_for: "11h",
      events: [{ at: "10h", ...door }],
    });
    expect(story.doses.at(-1)).toBe("03-01 23:00 missed");
  });

  test("but not if it would crowd the next dose", async () => {
    expect(prompts(await outing("17:00", "19:59", APIXABAN)).at(-1)).toBe("08:45 order");
  });

  test("the family hears of every dose that passed while he was out, and of none twice", async () => {
    const story = await outing(
      "16:30",
      "17:50",
      { name: "Gabapentin", at: ["08:00", "11:00", "14:00"] },
      { "16:40": motion },
    );
    expect(story.letters.join().match(/2 March \d\d:00/g)).toEqual(["2 March 08:00", "2 March 11:00", "2 March 14:00"]);
  });
});

test.each([
  "just had a snooze on the verandah",
  "i done used em all up and the drugstore aint sent more",
  "要掰一半的那个药，我刚吃了。",
])("%s confirms neither of two doses", async (said) => {
  expect(taken(await day([APIXABAN, RAMIPRIL], { "08:01": said }, "08:05"))).toEqual([]);
});

describe("a name that the transcriber has garbled", () => {
  test("is read back before it is recorded", async () => {
    const story = await day([APIXABAN, RAMIPRIL], { "08:01": "I have taken my Ramaprol", "08:02": "yes" }, "08:05");
    expect([story.spoken[1], taken(story)]).toEqual([
      "Do you mean that you've taken your Ramipril?",
      ["Ramipril 08:00"],
    ]);
  });

  test.each([
    ["Can I have a pair set of malls?", ["allowed"]],
    ["Can I have a pear?", []],
    ["Can I have a parcel sent?", []],
  ])("%s", async (said, states) => {
    const story = await day([PARACETAMOL], { "08:01": said }, "08:05");
    expect(story.of("dose").map(({ state }) => state)).toEqual(states);
  });
});
