// Asking for a medicine, and about one, through the whole device.
import { describe, expect, test } from "vitest";
import { day, PARACETAMOL, PRESSURE, RAMIPRIL } from "../support/pill-day.ts";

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

  test("of a long note he hears the opening", async () => {
    const note = "with food, keep in the original bottle and away from sunlight";
    expect((await day([{ ...RAMIPRIL, note }], {}, "08:01")).spoken[0]).toContain("Ramipril, with food. Tell me");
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
