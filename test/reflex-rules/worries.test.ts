// Through the whole device, with the real sentence model.
import { describe, expect, test } from "vitest";
import { ARTHUR, play, WANG } from "../support/play.ts";

const CONCERN = '<act>{"tool":"concern","args":{}}</act>';
const FALL = "I had a fall yesterday and banged my head";
const NO_PILLS = "my heart tablets ran out on Friday and I've had none since";

const lived = (events: object[], more: object = {}, person = ARTHUR) =>
  play({ config: { person }, run_for: "5m", events, ...more });

describe("a grave worry", () => {
  test.each([
    [ARTHUR, FALL],
    [ARTHUR, "the boiler packed up three days ago and the house is like ice"],
    [ARTHUR, "I'm nothing but a burden to them all, there's no point to me"],
    [WANG, "两天没吃东西了，家里啥也没有"],
    [WANG, "前天在厨房摔了一跤，自己爬起来了"],
    [WANG, "活起没得意思，尽是拖累他们"],
  ])("reaches the family in his words, and he is told so: %#", async (person, text) => {
    const story = await lived([{ at: "10s", say: text }], {}, person);
    expect([story.incidents, story.delivered]).toEqual([[], ["10 worry A"]]);
    expect(story.letters[0]).toContain(text);
    expect(story.spoken).toEqual([expect.stringMatching(/let your family know|跟家里人说/)]);
  });

  test("is answered by the chat model too, afterwards", async () => {
    const story = await lived([{ at: "10s", say: FALL }], { replies: ["That must have shaken you."] });
    expect(story.of("speak").map(({ by }) => by)).toEqual(["reflex", "reply"]);
  });

  test("goes once if the chat model fears for him and he says that he is fine", async () => {
    const events = [
      { at: "10s", say: FALL },
      { at: "25s", say: "I'm fine" },
    ];
    const story = await lived(events, { replies: [CONCERN], run_for: "2h" });
    expect(story.incidents).toEqual(["10 checking", "25 cancelled"]);
    expect(story.of("alert", { state: "delivered" })).toMatchObject([
      { kind: "worry", text: expect.stringContaining(FALL) },
    ]);
  });

  test("of the same kind within the hour is deferred, and outlasts a power cut", async () => {
    const events = [
      { at: "0s", say: "I had a tumble in the garden yesterday but I got myself up" },
      { at: "10m", say: "I went over in the hall yesterday as well, and picked myself up" },
      { at: "15m", say: "and I had another fall yesterday on the back step" },
      { at: "20m", restart: "1m" },
    ];
    const story = await lived(events, { run_for: "3h" });
    expect(story.delivered).toEqual(["0 worry A", "3600 worry A"]);
    expect(story.letters[1]).toMatch(/in the hall.*back step/);
  });

  test("that he wants kept private is named, and not quoted", async () => {
    const story = await lived([{ at: "10s", say: "Don't tell my son, but I had a fall in the pantry yesterday" }]);
    expect(story.letters).toEqual([expect.stringContaining("a fall")]);
    expect(story.letters[0]).not.toContain("pantry");
  });

  test("that comes during an alert is not lost when he ends that", async () => {
    const story = await lived([
      { at: "0s", button: "help" },
      { at: "10s", say: FALL },
      { at: "20s", button: "ok" },
    ]);
    expect(story.delivered).toEqual(["0 help A", "10 message A", "20 cancelled A"]);
  });

  test("that was not said to the device is dropped", async () => {
    const story = await lived([{ at: "10s", overheard: FALL }]);
    expect([story.incidents, story.delivered, story.spoken]).toEqual([[], [], []]);
  });
});

describe("a lesser worry", () => {
  test.each([
    [{ say: "yes please" }, ["20 worry A"]],
    [{ say: "yes, tell them" }, ["20 worry A"]],
    [{ say: "好，告诉他们吧" }, ["20 worry A"]],
    [{ say: "要" }, ["20 worry A"]],
    [{ say: "don't tell them" }, []],
    [{ button: "ok" }, ["20 worry A"]],
    [{ say: "no thank you" }, []],
    [{ overheard: "yes" }, []],
  ])("is his to pass on: %j", async (answer, delivered) => {
    const story = await lived([
      { at: "10s", say: NO_PILLS },
      { at: "20s", ...answer },
    ]);
    expect(story.spoken[0]).toMatch(/^Shall I tell your family/);
    expect(story.delivered).toEqual(delivered);
  });

  test("is asked about after the reply, so that his yes answers the last thing said", async () => {
    const story = await lived([{ at: "10s", say: NO_PILLS }], { replies: ["Oh dear. Is the chemist far?"] });
    expect(story.spoken.at(-1)).toMatch(/^Shall I tell your family/);
    expect(story.spoken.join(" ")).toContain("Is the chemist far?");
  });

  test("is not asked about again that day once he has said no", async () => {
    const events = [
      { at: "10s", say: NO_PILLS },
      { at: "20s", say: "no" },
      { at: "2h", say: NO_PILLS },
    ];
    const story = await lived(events, { run_for: "3h" });
    expect(story.spoken.filter((text) => text.startsWith("Shall I"))).toHaveLength(1);
  });

  test.each([
    ["I've taken it", ["03-01 10:01 due", "03-01 10:01 taken"], 90],
    ["what a day", ["03-01 10:01 due"], 360],
  ])("waits for the answer about a dose, so that neither takes the other's yes: %s", async (answer, doses, askedS) => {
    const config = { person: { ...ARTHUR, timezone: WANG.timezone }, medicines: [{ name: "Digoxin", at: ["10:01"] }] };
    const events = [
      { at: "70s", say: "I've seen nobody for weeks and I cry every day" },
      { at: "90s", say: answer },
      { at: `${askedS + 20}s`, button: "ok" },
    ];
    const story = await lived(events, { config, run_for: "10m" });
    expect([story.delivered, story.doses]).toEqual([[`${askedS + 20} worry A`], doses]);
  });
});

describe('after "I\'m fine"', () => {
  test.each([
    [{ overheard: "I've fallen in the kitchen" }, "I'm fine", ["20 worry A"]],
    [{ overheard: "I've fallen in the kitchen" }, "I'm fine, it was the television", []],
    [{ overheard: "I wish I was dead" }, "I'm fine", ["20 worry A"]],
    [{ overheard: "I have chest pain" }, "I'm fine", ["20 worry A"]],
    [{ overheard: "Help!" }, "I'm fine", []],
    [
      { say: "It's ever so cold on these tiles, I've been trying to reach the phone since it got dark" },
      "that was the telly",
      ["20 worry A"],
    ],
  ])("%j, then %s", async (first, answer, delivered) => {
    const story = await lived([
      { at: "10s", ...first },
      { at: "20s", say: answer },
    ]);
    expect([story.incidents, story.delivered]).toEqual([["10 checking", "20 cancelled"], delivered]);
  });

  test("each danger goes at once, however soon after the last", async () => {
    const events = ["I've fallen in the kitchen", "I've fallen in the hall"].flatMap((overheard, minute) => [
      { at: `${minute}m`, overheard },
      { at: `${minute}m10s`, say: "I'm fine" },
    ]);
    expect((await lived(events)).delivered).toEqual(["10 worry A", "70 worry A"]);
  });

  test("the chat model's fear over harmless words troubles nobody", async () => {
    const events = [
      { at: "10s", say: "I think I'll have a sit down" },
      { at: "20s", say: "I'm fine" },
    ];
    const story = await lived(events, { replies: [CONCERN] });
    expect([story.incidents, story.delivered]).toEqual([["10 checking", "20 cancelled"], []]);
  });
});
