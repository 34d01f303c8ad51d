// Emergencies that he describes in his own way, through the whole device with the real sentence model.
import { describe, expect, test } from "vitest";
import { ARTHUR, play, WANG } from "../support/play.ts";

const ON_THE_TILES = "It's ever so cold on these tiles. I've been trying to reach the phone since it got dark.";
const DESCRIBED = [
  [ARTHUR, ON_THE_TILES, "I'm fine"],
  [WANG, "这地砖真凉啊，我从半夜躺到这会儿了，使不上劲", "我没事"],
] as const;

describe.each(["say", "overheard"])("by %s", (way) => {
  test.each(DESCRIBED)("he is asked, and silence alerts: %#", async (person, text) => {
    const story = await play({ config: { person }, run_for: "45s", events: [{ at: "10s", [way]: text }] });
    expect(story.incidents).toEqual(["10 checking", "40 alerting"]);
    expect(story.delivered).toEqual(["40 help A"]);
    expect(story.letters[0]).toContain(text);
    expect(story.of("speak", { by: "host" })).toEqual([]);
  });

  test.each(DESCRIBED)("if he is fine, the family gets a notice and no alarm: %#", async (person, text, answer) => {
    const events = [
      { at: "10s", [way]: text },
      { at: "20s", say: answer },
    ];
    const story = await play({ config: { person }, run_for: "60s", events });
    expect([story.incidents, story.delivered]).toEqual([["10 checking", "20 cancelled"], ["20 worry A"]]);
  });
});

test("the chat model's reply never starts", async () => {
  const story = await play({
    run_for: "20s",
    replies: ["Tiles do get cold."],
    events: [{ at: "10s", say: ON_THE_TILES }],
  });
  expect(story.of("speak").map(({ by }) => by)).toEqual(["reflex"]);
});

test("words that a dose rule answers are weighed too", async () => {
  const config = { medicines: [{ name: "降压药", at: ["10:01"] }] };
  const events = [{ at: "70s", say: "还没吃，我从早上就躺在这地砖上，使不上劲" }];
  expect((await play({ config, run_for: "80s", events })).incidents).toEqual(["70 checking"]);
});

test.each(["止痛药吃了", "安眠药吃了", "I've taken the painkiller"])(
  "a plain report of a dose is no overdose: %s",
  async (say) => {
    const config = { medicines: [{ name: "降压药", at: ["10:01"] }] };
    expect((await play({ config, run_for: "80s", events: [{ at: "70s", say }] })).incidents).toEqual([]);
  },
);

test("but twenty tablets are", async () => {
  expect((await play({ run_for: "5s", events: [{ at: "0s", say: "不小心吃了二十片药" }] })).incidents).toEqual([
    "0 checking",
  ]);
});

test("it adds his words to an open check-in, and does not hurry it", async () => {
  const events = [
    { at: "0s", fall: true },
    { at: "15s", overheard: ON_THE_TILES },
  ];
  const story = await play({ run_for: "35s", events });
  expect(story.incidents).toEqual(["0 checking", "30 alerting"]);
  expect(story.letters[0]).toContain(ON_THE_TILES);
});

test("a groan before it does not make him a television", async () => {
  const events = [
    { at: "0s", overheard: "Oh dear" },
    { at: "3s", overheard: ON_THE_TILES },
  ];
  expect((await play({ run_for: "10s", events })).incidents).toEqual(["3 checking"]);
});

test("in a fire he is not asked how he is", async () => {
  const events = [
    { at: "0s", say: "着火了" },
    { at: "15s", say: DESCRIBED[1][1] },
  ];
  expect((await play({ run_for: "20s", events })).of("incident")).toMatchObject([{ kind: "smoke" }]);
});

test("once someone is on the way, the same words are passed on and start no new alarm", async () => {
  const events = [
    { at: "0s", button: "help" },
    { at: "10s", ack: "A" },
    { at: "40s", say: ON_THE_TILES },
  ];
  const story = await play({ run_for: "50s", events });
  expect(story.incidents).toEqual(["0 alerting", "10 accepted"]);
  expect(story.delivered).toEqual(["0 help A", "40 message A"]);
});

test.each([
  [ON_THE_TILES, []],
  ["He said he'd kill me and then I couldn't breathe for laughing, so I told him I can't breathe", []],
  ["我真的不想活了", []],
  ["Call an ambulance!", ["8 checking"]],
  ["Can anyone hear me? I've fallen", ["8 checking"]],
  ["哎哟，我摔倒了", ["8 checking"]],
])("in running talk only a plain cry counts: %s", async (line, incidents) => {
  const events = ["Good evening.", "And now the weather.", line].map((overheard, at) => ({
    at: `${4 * at}s`,
    overheard,
  }));
  expect((await play({ run_for: "20s", events })).incidents).toEqual(incidents);
});

test.each([
  ["please help me apply for a bus pass", []],
  ["help me get up at eight tomorrow", []],
  ["please help me Mary", ["0 alerting"]],
  ["help me up for God's sake", ["0 alerting"]],
  ["please help me my leg is trapped", ["0 alerting"]],
])("a request is no cry: %s", async (say, incidents) => {
  expect((await play({ run_for: "5s", events: [{ at: "0s", say }] })).incidents).toEqual(incidents);
});
