// What he says about his pills, and what it is taken to cover, through the whole device.
import { describe, expect, test } from "vitest";
import { ARTHUR, contactsNamed, type Line, play, type Story, WANG } from "../support/play.ts";

/** Times are on the home's clock. A string is something that he says. */
function day(medicines: Line[], events: Record<string, string | Line>, until: string, more: Line = {}) {
  const since = (time: string) => `${(Date.parse(`2027-03-02T${time}Z`) - Date.parse("2027-03-02T06:00Z")) / 1000}s`;
  const person = /\p{Script=Han}/u.test(medicines[0]!.name) ? { ...WANG, timezone: "UTC" } : ARTHUR;
  return play({
    start: "2027-03-02T06:00:00Z",
    run_for: since(until),
    events: Object.entries(events).map(([time, event]) => ({
      at: since(time),
      ...(typeof event === "string" ? { say: event } : event),
    })),
    ...more,
    config: { person, contacts: contactsNamed("A"), medicines, ...more.config },
  });
}

const taken = (story: Story) =>
  story.of("dose", { state: "taken" }).map(({ medicine, due }) => `${medicine} ${due.slice(11, 16)}`);
const prompts = (story: Story) => story.of("dose").flatMap(({ t, form }) => (form ? `${t.slice(11, 16)} ${form}` : []));

const APIXABAN = { name: "Apixaban", at: ["08:00", "20:00"] };
const RAMIPRIL = { name: "Ramipril", at: ["08:00"] };
const STATIN = { name: "Simvastatin", at: ["22:00"] };
const PARACETAMOL = { name: "Paracetamol", dose: "2 tablets", as_needed: true, min_gap: "4h", max_per_day: 3 };
const PRESSURE = { name: "降压药", at: ["08:00", "20:00"] };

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
    if (/bedtime|evening/.test(said)) expect(prompts(story)).not.toContain("22:00 order");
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

describe("as needed", () => {
  const ask = "Can I have a paracetamol?";

  test.each([
    [{ "10:30": ask, "10:30:20": "no" }, ["allowed", "skipped", "allowed"]],
    [{ "10:30": ask, "10:30:20": "yes" }, ["allowed", "taken"]],
    [{ "10:30": ask, "10:30:20": "I can't remember" }, ["allowed"]],
    [{ "10:10": "I didn't take the paracetamol after all", "10:30": ask }, ["allowed", "skipped", "allowed"]],
    [{ "10:01": "I'll have it later", "10:30": ask }, ["allowed"]],
    [{ "10:01": { restart: "1m" }, "10:30": ask }, ["allowed"]],
    [{ "11:00": "I'm going to take a paracetamol", "11:00:20": "yes I did" }, ["allowed", "taken"]],
    [{ "10:01": { button: "ok" } }, ["allowed", "taken"]],
    [{ "14:01": ask, "18:02": ask, "22:03": ask }, ["allowed", "allowed", "allowed"]],
  ])("allowed, then %j", async (events, states) => {
    const story = await day([PARACETAMOL], { "10:00": ask, ...events }, "23:00");
    expect(story.of("dose").map(({ state }) => state)).toEqual(states);
    expect(story.delivered).toEqual([]);
  });

  test.each([
    [{ "09:00": "I've had a couple of the paracetamol for my knee", "10:00": ask }],
    [{ "10:00": "I had one at nine, can I have a paracetamol?" }],
    [{ "10:00": "Can I have another paracetamol?" }],
  ])("after %j he is asked first", async (events) => {
    const story = await day([PARACETAMOL], events, "10:01");
    expect([story.of("dose"), story.spoken.at(-1)]).toEqual([[], "Have you had any Paracetamol in the last 4 hours?"]);
  });

  test("his usual tablets cast no doubt on it, and it answers to what it is for", async () => {
    const story = await day(
      [RAMIPRIL, { ...PARACETAMOL, for: "pain" }],
      { "08:01": "I've had my tablets", "09:00": "Can I have a painkiller?" },
      "09:01",
    );
    expect(story.doses.at(-1)).toBe("03-02 09:00 allowed");
  });

  test('a report with an "all" in it counts', async () => {
    const story = await day([{ ...PARACETAMOL, name: "布洛芬" }], { "10:00": "不消你喊，布洛芬我都吃了" }, "10:00:05");
    expect(story.doses).toEqual(["03-02 10:00 taken"]);
  });

  test("it is not allowed after its last day", async () => {
    expect((await day([{ ...PARACETAMOL, until: "2027-03-01" }], { "10:00": ask }, "10:01")).doses).toEqual([]);
  });
});

describe("a rescue medicine", () => {
  const SPRAY = { name: "Glyceryl trinitrate", as_needed: true, min_gap: "6h", max_per_day: 1 };

  test.each([
    [SPRAY, ["Can I have my spray?", "Can I have another?", "I need my GTN"]],
    [SPRAY, ["I've used my spray", "I've used my spray", "I've used it again"]],
    [SPRAY, ["just had a squirt of the old spray under my tongue", "another go of the spray", "spray again"]],
    [{ name: "速效救心丸" }, ["我含了救心丸", "能再吃一次吗", "又含了一次速效救心丸"]],
    [{ name: "Ventolin" }, ["Can I use my inhaler?", "I've used my blue inhaler again", "Can I use my inhaler?"]],
    [
      { name: "Zolmitriptan", rescue: true },
      ["I took my zolmitriptan", "I took my zolmitriptan", "I took my zolmitriptan"],
    ],
  ])("%j: each use is news, and the third an emergency: %j", async (medicine, [first, second, third]) => {
    const story = await day(
      [medicine, { ...RAMIPRIL, at: ["22:00"] }],
      { "10:00": first!, "10:06": second!, "10:12": third! },
      "10:14",
    );
    const news = story.of("alert", { state: "delivered" }).filter(({ text }) => /rescue|急救/.test(text));
    expect(
      news
        .map(({ kind }) => kind)
        .toSorted((a, b) => a.localeCompare(b))
        .join(),
    ).toMatch(/^dose,dose,dose(,help)+$/);
    expect(story.of("incident", { state: "alerting" })[0]!.t.slice(11, 16)).toMatch(/10:1[23]/);
    expect(story.spoken.join()).not.toMatch(/too soon|extra|太早|加量/);
  });

  test("three in a day are no emergency, and asking twice is one use", async () => {
    const ask = "Can I have my spray?";
    const story = await day(
      [SPRAY],
      { "08:00": ask, "08:00:20": ask, "08:01": "done", "12:00": ask, "16:00": ask },
      "16:05",
    );
    expect([story.incidents, story.of("dose", { state: "allowed" }).length]).toEqual([[], 3]);
  });

  test("he can say that it was the third, and speech does not call that off", async () => {
    const story = await day([SPRAY], { "10:00": "I've used my spray three times", "10:00:30": "I'm fine" }, "10:01");
    expect(story.incidents).toEqual(["14400 alerting"]);
  });

  test.each([
    ["I've used my spray", "I've had another puff", "I've had one more puff", 1],
    ["Can I use my spray?", "Where is my spray?", "I've found it, can I use my spray now?", 0],
    ["I must order a new spray", "the spray is nearly out of date", "the chemist has my spray", 0],
  ])("%s; %s; %s", async (first, second, third, count) => {
    const story = await day([SPRAY], { "10:00": first, "10:02": second, "10:04": third }, "10:06");
    expect(story.of("incident", { state: "alerting" })).toHaveLength(count);
  });

  test.each(["Can I have a sleeping pill?", "I've used my nasal spray"])("%s is not about it", async (said) => {
    const story = await day([{ name: "速效救心丸" }], { "10:00": "含了救心丸", "10:20": said }, "10:25");
    expect([story.doses, story.delivered]).toEqual([["03-02 10:00 taken"], ["14400 dose A"]]);
  });

  test("it is allowed in an emergency too", async () => {
    const story = await day([SPRAY], { "10:00": "My chest hurts, can I have my spray?" }, "10:01");
    expect([story.incidents[0], story.doses]).toEqual(["14400 alerting", ["03-02 10:00 allowed"]]);
    expect(story.spoken).toContainEqual(expect.stringContaining("use your Glyceryl trinitrate now"));
  });

  test("one that is not on his list is not refused either", async () => {
    const story = await day([{ ...PRESSURE, at: ["20:00"] }], { "10:00": "我能吃一片硝酸甘油吗" }, "10:01");
    expect([story.spoken, story.delivered]).toEqual([[expect.stringContaining("马上用")], ["14400 dose A"]]);
  });

  test("talk of it that he says was no use is not passed on", async () => {
    expect((await day([SPRAY], { "10:00": "I must order a new spray", "10:00:20": "no" }, "10:05")).delivered).toEqual(
      [],
    );
  });
});

describe("he and the device know his medicines", () => {
  const WATER = {
    name: "Furosemide 40mg tablets",
    called: ["my water tablet"],
    for: "swollen ankles",
    dose: "1 tablet",
    note: "with food",
    at: ["08:00"],
  };

  test.each([
    ["What's the water tablet for?", "Your water tablet is for swollen ankles."],
    ["What is ramipril for?", "I have no note of what your Ramipril is for. Your family or the pharmacist will know."],
    ["How many furosemide do I take?", "Your water tablet: 1 tablet today at 8 am, with food."],
    ["What do I take next?", "Next on my list: water tablet and Ramipril for today at 8 am."],
  ])("%s", async (said, answer) => {
    const story = await day([WATER, RAMIPRIL], { "07:00": said }, "07:01");
    expect([story.spoken, story.of("model_call")]).toEqual([[answer], []]);
  });

  test("he hears his name for it, and the family the prescription's", async () => {
    const story = await day([WATER], {}, "09:01");
    expect(story.spoken[0]).toBe(
      "Arthur, it's time for your medicine: water tablet, 1 tablet, with food. Tell me when that's done.",
    );
    expect(story.letters).toEqual([expect.stringContaining("Furosemide 40mg tablets")]);
  });

  test("a long list is names alone, but for an amount that he could get wrong", async () => {
    const names = ["Apixaban", "Bisoprolol", "Ramipril", "Sertraline"];
    const medicines = names.map((name) => ({
      name: `${name} 5mg tablets`,
      dose: name === "Ramipril" ? "2 tablets" : "5 mg",
      note: `${name} is new`,
      at: ["08:00"],
    }));
    expect((await day(medicines, {}, "08:01")).spoken).toEqual([
      "Arthur, it's time for your 4 medicines: Apixaban; Bisoprolol; Ramipril, 2 tablets; Sertraline. Tell me when that's done.",
    ]);
  });
});
