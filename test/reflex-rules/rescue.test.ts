// What ends an incident, how a rescue goes on, and what he and the family hear meanwhile.
import { describe, expect, test } from "vitest";
import { ARTHUR, contactsNamed, type Line, play, WANG } from "../support/play.ts";

const sensor = (role: string) => ({ id: role, kind: "zigbee2mqtt", role, url: "mqtt://127.0.0.1:9", topic: role });
const [SARAH, JEAN] = contactsNamed("Sarah Jones", "Jean");
const ENGLISH = { person: ARTHUR, contacts: [SARAH, { ...JEAN, relation: "daughter" }] };
const CHINESE = {
  person: WANG,
  contacts: [
    { ...SARAH, name: "小王" },
    { ...JEAN, name: "刘芳", relation: "女儿" },
  ],
};

/** A string is something that he says. */
function live(events: Record<string, string | Line>, run_for: string, config: Line = ENGLISH) {
  const list = Object.entries(events).map(([at, event]) => ({
    at,
    ...(typeof event === "string" ? { say: event } : event),
  }));
  return play({ config, run_for, events: list });
}
const PRESS = { button: "help" };

describe("an all-is-well must answer what was raised", () => {
  test.each([
    ["I've fallen and I can't get up", "I'm fine, I've got up", true],
    ["我摔倒了起不来", "我没事", true],
    ["Help!", "False alarm", true],
    ["Help!", "I didn't fall", false],
    ["I can't breathe", "I'm fine", false],
    ["I fell and hit my head", "I'm fine", false],
    ["我胸口疼", "我没事", false],
    ["我吃错药了", "我没受伤", false],
  ])("%s, then %s: %s", async (cry, answer, isCancelled) => {
    const story = await live({ "0s": cry, "20s": answer }, "30s");
    expect(story.incidents).toEqual(["0 alerting", ...(isCancelled ? ["20 cancelled"] : [])]);
    expect(story.letters.at(-1).includes(answer)).toBe(!isCancelled);
  });

  test("a check-in that it does not answer is asked once more", async () => {
    const story = await live(
      { "0s": { overheard: "Oh my chest hurts" }, "10s": "I didn't fall", "20s": "I'm fine" },
      "25s",
    );
    expect([story.incidents, story.spoken[1]]).toEqual([
      ["0 checking", "20 cancelled"],
      expect.stringContaining("Are you all right?"),
    ]);
  });

  test.each([
    [[], false],
    [[sensor("ok_button")], true],
  ])("with the sensors %j, he is told of the OK button: %s", async (sensors, isTold) => {
    const events = { "0s": { fall: true }, "9s": { overheard: "I'm fine" }, "20s": PRESS, "30s": "I'm fine" };
    const told = (await live(events, "45s", { ...ENGLISH, sensors })).spoken.filter((text) => text.includes("button"));
    expect(told).toHaveLength(isTold ? 2 : 0);
  });
});

describe("his words during an alert", () => {
  test("all reach those alerted, in few messages", async () => {
    const remarks = Array.from({ length: 12 }, (_, index) => `the key is under pot ${index + 1}.`);
    const story = await live(
      {
        "0s": PRESS,
        "1s": { ack: "Sarah Jones" },
        ...Object.fromEntries(remarks.map((text, index) => [`${10 * (index + 1)}s`, text])),
      },
      "10m",
    );
    const messages = story.of("alert", { state: "delivered", kind: "message" }).map(({ text }) => text);
    expect(remarks.filter((text) => !messages.join().includes(text))).toEqual([]);
    expect(messages).toHaveLength(4);
  });

  test("are not lost with the incident, and stay private once someone is with him", async () => {
    const ended = await live(
      { "0s": PRESS, "5s": "the door is locked", "9s": "use the back gate", "12s": { button: "ok" } },
      "1m",
    );
    expect(ended.letters.join()).toContain("use the back gate");
    const together = await live({ "0s": PRESS, "5s": { arrived: "Sarah Jones" }, "30s": "what a fuss" }, "10m");
    expect(together.letters.join()).not.toContain("fuss");
  });
});

describe("a contact on the way", () => {
  const coming = { "0s": PRESS, "70s": { coming: { from: "Jean", in: "25m" } } };

  test("who is overdue is asked first", async () => {
    const story = await live(coming, "2471s");
    expect(story.delivered).toEqual([
      "0 help Sarah Jones",
      "60 help Jean",
      "70 accepted Sarah Jones",
      "2470 help Jean",
    ]);
    expect(story.letters[2]).toMatch(/Jean has accepted incident 1 .*by 1 March 02:26/);
  });

  test("who has arrived is not troubled for four hours", async () => {
    const story = await live({ ...coming, "20m": { arrived: "Jean" }, "1h": { restart: "1m" } }, "261m");
    expect(story.incidents).toEqual(["0 alerting", "70 accepted", "15600 alerting"]);
  });

  test("can give a new time, and another can say that they will be sooner", async () => {
    const story = await live(
      {
        ...coming,
        "20m": { coming: { from: "Jean", in: "1h" } },
        "21m": { coming: { from: "Sarah Jones", in: "5m" } },
      },
      "41m",
    );
    expect(story.delivered.at(-1)).toBe("2460 help Sarah Jones");
  });

  test.each([
    "Is anyone coming?",
    "Who's coming?",
    "How long will she be?",
    "is help on its way",
    "Where is Jean?",
    "有人来吗",
    "还要多久啊",
    "怎么还不来",
    "她什么时候到",
  ])("%s is answered, with no model and no new alarm", async (question) => {
    const story = await live({ ...coming, "670s": question }, "12m");
    expect([story.spoken.at(-1), story.incidents.length]).toEqual([
      "Jean is coming, and should be with you in about 15 minutes.",
      2,
    ]);
  });
});

describe("asking for a contact", () => {
  test.each([
    [ENGLISH, "Get Jean, I need her", "message Jean"],
    [ENGLISH, "can you ring my daughter please", "message Jean"],
    [ENGLISH, "I want to speak to Sarah", "message Sarah Jones"],
    [ENGLISH, "Get Jean, quick!", "help Jean"],
    [ENGLISH, "I've fallen, call Jean", "help Jean"],
    [CHINESE, "给我女儿打个电话", "message 刘芳"],
    [CHINESE, "帮我叫小王过来", "message 小王"],
    [CHINESE, "快叫刘芳来", "help 刘芳"],
  ])("%#: %j %s", async (config, said, delivered) => {
    expect((await live({ "0s": said }, "30s", config)).delivered).toEqual([`0 ${delivered}`]);
  });

  test.each([
    "I rang Jean yesterday",
    "I must call Jean about the curtains",
    "don't call Jean",
    "Did Jean call?",
    "别给我女儿打电话",
    "call the plumber",
  ])("%s is not that", async (said) => expect((await live({ "0s": said }, "30s")).delivered).toEqual([]));

  test("during an alert, that contact is tried at once", async () => {
    expect((await live({ "0s": PRESS, "10s": "Get Jean" }, "20s")).delivered).toContain("10 help Jean");
  });
});

describe("an alarm that is still on", () => {
  const config = { ...ENGLISH, sensors: [sensor("smoke")] };
  const smoke = (state: string) => ({ sensor: { id: "smoke", state } });

  test("alerts again, later each time", async () => {
    const events = { "0s": smoke("smoke"), "1m": { close: "Jean" }, "7m": { close: "Jean" }, "38m": { close: "Jean" } };
    const story = await live(events, "2h", config);
    expect(story.of("incident", { state: "alerting" }).map(({ ms }) => ms / 60_000)).toEqual([0, 6, 37]);
  });

  test("but not once it has cleared", async () => {
    const story = await live({ "0s": smoke("smoke"), "1m": { button: "ok" }, "3m": smoke("clear") }, "2h", config);
    expect(story.incidents).toEqual(["0 alerting", "60 cancelled"]);
  });
});
