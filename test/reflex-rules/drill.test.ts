import { expect, test } from "vitest";
import { ARTHUR, contactsNamed, type Line, play, type Story } from "../support/play.ts";

const [A, B] = contactsNamed("A", "B");
const TWO_WAYS = {
  name: "C",
  channels: [
    { via: "webhook", url: A!.url },
    { via: "wecom", url: A!.url },
  ],
};
const ARMED = [
  { at: "1s", drill: true },
  { at: "10s", button: "help" },
];
const drill = (events: Line[], run_for = "1h") =>
  play({ config: { person: ARTHUR, contacts: [A, B, TWO_WAYS] }, run_for, events });
const outcome = (story: Story) => story.of("drill").at(-1);

test("it tries every contact and channel once, sounds like a drill, and passes on an answer", async () => {
  const story = await drill([...ARMED, { at: "11s", button: "help" }, { at: "80s", ack: "B" }]);
  expect(story.delivered).toEqual(["10 help A", "10 help B", "10 help C", "10 help C"]);
  expect(story.incidents).toEqual(["10 alerting", "80 accepted", "80 closed"]);
  expect(outcome(story)).toMatchObject({ state: "passed", reached: ["A", "B", "C"], unreached: [] });
  for (const text of [...story.spoken, ...story.letters]) expect(text).toMatch(/drill/i);
});

test("one that nobody answers ends by itself", async () => {
  const story = await drill(ARMED);
  expect([story.incidents.at(-1), outcome(story)!.state, story.delivered.length]).toEqual([
    "610 cancelled",
    "unaccepted",
    4,
  ]);
});

test("an answer to an alert that never arrived does not pass it, and nothing is sent after it", async () => {
  const story = await drill([
    { at: "0s", network: "down" },
    ...ARMED,
    { at: "30s", ack: "A" },
    { at: "1m", network: "up" },
  ]);
  expect([outcome(story), story.delivered]).toMatchObject([{ state: "undelivered", unreached: ["A", "B", "C"] }, []]);
});

test.each([{ drill: "stop" }, { button: "ok" }])("%j stops it, and the next press is real", async (stop) => {
  const story = await drill([...ARMED, { at: "20s", ...stop }, { at: "40s", button: "help" }], "45s");
  expect([outcome(story)!.state, story.letters.at(-1)]).toEqual(["stopped", expect.stringMatching(/^EMERGENCY/)]);
});

test.each([{ button: "help" }, { fall: true }, { say: "I can't breathe" }])(
  "%j in the middle of it is real",
  async (event) => {
    const story = await drill([...ARMED, { at: "30s", ...event }], "35s");
    expect([outcome(story)!.state, story.letters.at(-1)]).toEqual(["interrupted", expect.stringMatching(/^EMERGENCY/)]);
  },
);

test.each([
  ["This is not a drill", true],
  ["No, it's real", true],
  ["不是演练，是真的", true],
  ["So this is only a test", false],
  ["这不是真的", false],
])("%s makes it an emergency: %s", async (say, isReal) => {
  const story = await drill([...ARMED, { at: "20s", say }], "25s");
  expect(story.letters.some((text) => text.startsWith("EMERGENCY") && text.includes(say))).toBe(isReal);
});
