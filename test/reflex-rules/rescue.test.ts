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
    ["I've fallen and I can't get up", "I'm not hurt", false],
    ["I'm stuck in the bath and can't get out", "I'm not hurt", false],
    ["我摔倒了起不来", "没伤着", false],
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

describe("once Sarah has accepted", () => {
  const accepted = { "0s": PRESS, "30s": { ack: "Sarah Jones" } };

  test("OK answers a reply's question, and only the next press closes the incident", async () => {
    const events = [
      { at: "0s", ...PRESS },
      { at: "30s", ack: "Sarah Jones" },
      { at: "2m", say: "It is chilly in here" },
      { at: "140s", button: "ok" },
      { at: "160s", button: "ok" },
    ];
    const story = await play({ config: ENGLISH, replies: ["Can you reach a blanket?"], run_for: "3m", events });
    expect(story.incidents.at(-1)).toBe("160 closed");
  });

  test("what follows a plea for secrecy is not passed on", async () => {
    const story = await live({ ...accepted, "60s": "Keep this between us", "70s": "I have changed my will" }, "10m");
    expect(story.letters.join()).not.toContain("my will");
  });

  test("he can still ask for someone else", async () => {
    const story = await live({ ...accepted, "60s": "Get Jean, she's nearer" }, "3m");
    expect(story.of("alert", { state: "delivered", contact: "Jean" })[0]!.text).toContain("nearer");
  });

  test("and arrived, her answer to a later press does not mean that she is there", async () => {
    const events = { "0s": PRESS, "10m": { arrived: "Sarah Jones" }, "3h": PRESS, "3h1m": { ack: "Sarah Jones" } };
    expect((await live(events, "3h17m")).incidents.at(-1)).toBe("11760 alerting");
  });
});

test("a double press of OK ends one incident", async () => {
  const smoke = { sensor: { id: "smoke", state: "smoke" } };
  const events = { "0s": "My chest hurts", "5s": smoke, "20s": { button: "ok" }, "21s": { button: "ok" } };
  const story = await live(events, "30s", { ...ENGLISH, sensors: [sensor("smoke")] });
  expect(story.of("incident", { state: "cancelled" })).toHaveLength(1);
});

test.each(["No, that wasn't me, it was on TV", "那是电视剧里喊的，不是我"])("%s ends a check-in", async (answer) => {
  const story = await live({ "0s": { overheard: "Help! Somebody help me!" }, "10s": answer }, "1m");
  expect(story.incidents).toEqual(["0 checking", "10 cancelled"]);
});
