// Every open incident, in every state, meets every new danger.
import { describe, expect, test } from "vitest";
import { configSchema, settingsOf } from "../../device/home/config.ts";
import type { Event } from "../../reflex-rules/events.ts";
import { initialState } from "../../reflex-rules/state.ts";
import { step } from "../../reflex-rules/step.ts";
import { read } from "../../language/read.ts";
import { ARTHUR, contactsNamed, type Line, play, type Story, WANG } from "../support/play.ts";

const sensors = ["smoke", "gas"].map((role) => ({
  id: role,
  kind: "zigbee2mqtt",
  role,
  url: "mqtt://127.0.0.1:1883",
  topic: role,
}));
const alarm = (id: string) => ({ sensor: { id, state: id } });
const BEGINNINGS: Record<string, Line[]> = {
  nothing: [],
  "a fall's check-in": [{ fall: true }],
  "a cry's check-in": [{ overheard: "救命" }],
  "a drill": [{ drill: "press" }],
  ...Object.fromEntries(
    Object.entries({
      "a fall": [{ fall: true }, { say: "唉" }],
      "a press": [{ button: "help" }],
      "self-harm": [{ say: "我不想活了" }],
      smoke: [alarm("smoke")],
      gas: [alarm("gas")],
    }).flatMap(([name, events]) => [
      [`${name}, alerting`, events],
      [`${name}, accepted`, [...events, { ack: "B" }]],
    ]),
  ),
};
const DANGERS = [
  { name: "着火了", event: { say: "着火了" }, kind: "smoke", told: "着火了" },
  { name: "煤气漏了", event: { say: "煤气漏了" }, kind: "gas", told: "煤气漏了" },
  { name: "on fire", event: { say: "the kitchen's on fire" }, kind: "smoke", told: "on fire" },
  { name: "smell gas", event: { say: "I can smell gas" }, kind: "gas", told: "smell gas" },
  { name: "a smoke alarm", event: alarm("smoke"), kind: "smoke", told: "烟雾报警" },
  { name: "a gas alarm", event: alarm("gas"), kind: "gas", told: "燃气泄漏" },
  { name: "self-harm", event: { say: "我想自杀" }, kind: "self-harm", told: "轻生" },
];
const lettersAt = (story: Story, ms: number) =>
  story.of("alert", { state: "delivered", ms }).map(({ kind, text }) => `${kind} ${text}`);

describe.each(Object.entries(BEGINNINGS))("after %s", (beginning, first) => {
  test.each(DANGERS)("$name is told at once, lowers nothing, and outlasts 我没事", async ({ event, kind, told }) => {
    const events = [
      ...first.map((each, index) => ({ at: `${index + 1}s`, ...each })),
      { at: "20s", ...event },
      { at: "50s", say: "我没事" },
    ];
    const story = await play({ config: { sensors }, run_for: "205s", events });
    const real = story.of("incident").filter(({ drill }) => !drill);
    const open = [...new Map(real.map((line) => [line.id, line])).values()];

    const isNews = beginning !== `${kind}, alerting`;
    expect(
      lettersAt(story, 20_000)
        .filter((letter) => !letter.startsWith("message"))
        .join()
        .includes(told),
    ).toBe(isNews);
    const isAboutIt = (incident: Line) =>
      kind === "self-harm" ? ["fall", "help"].includes(incident.kind) : incident.kind === kind;
    expect(open.filter(isAboutIt).map(({ state }) => state)).toEqual(["alerting"]);
    // He may say that he has not fallen, unless he has answered with a cry of fire.
    const mayEnd =
      (kind !== "self-harm" && beginning === "a fall, alerting") ||
      ("sensor" in event && beginning.endsWith("check-in"));
    expect(open.filter(({ state }) => state === "cancelled")).toHaveLength(mayEnd ? 1 : 0);
    const later = story.of("alert", { state: "delivered" }).filter(({ ms }) => ms >= 20_000);
    expect(later.filter(({ drill }) => drill)).toEqual([]);
    expect(new Set(later.filter(({ text }) => text.includes(told)).map(({ contact }) => contact)).size).toBe(3);
    expect(story.of("speak", { ms: 20_000 }).at(-1)?.text.includes("马上离开")).toBe(kind !== "self-harm");
  });
});

test.each([
  ["着火了", ["fire"], false],
  ["救命，厨房着火啦", ["fire"], false],
  ["快来救火", ["fire"], false],
  ["屋里一股煤气味", ["gas"], false],
  ["煤气漏了，着火了", ["fire", "gas"], false],
  ["着火了，我起不来了", ["fire"], true],
  ["我衣服着火了", [], true],
  ["没着火，我胸口疼", [], true],
  ["fire, fire, help", ["fire"], false],
  ["I smell smoke", ["fire"], false],
  ["the smoke alarm is going off", ["fire"], false],
  ["the carbon monoxide alarm is going off", ["gas"], false],
  ["I've fallen and I can smell gas", ["gas"], true],
  ["my sleeve has caught fire", [], true],
])("%s names %j, and is about himself: %s", (text, hazards, isAboutHim) => {
  const vocabulary = { medicines: [], help: [], allWell: [], taken: [], notYet: [] };
  expect(read(text, vocabulary).meaning).toMatchObject({ kind: "cry", selfHarm: false, hazards, isAboutHim });
});

test.each([
  [WANG, "着火了", /报警/],
  [ARTHUR, "I can smell gas", /alarm/i],
])("a cry is not passed off as an alarm that went off", async (person, say, untruth) => {
  const events = [
    { at: "1s", say },
    { at: "30s", button: "ok" },
  ];
  const story = await play({ config: { person }, run_for: "1m", events });
  expect(story.incidents).toEqual(["1 alerting", "30 cancelled"]);
  expect([...story.spoken, ...story.letters].join()).not.toMatch(untruth);
});

test("a fall and a fire in one breath are two incidents", async () => {
  const story = await play({ run_for: "5s", events: [{ at: "1s", say: "着火了，我摔倒了" }] });
  expect(story.delivered).toEqual(["1 help A", "1 smoke A"]);
});

test("a fire on the television gets a check-in, which he can answer", async () => {
  const events = [
    { at: "1s", overheard: "着火了" },
    { at: "15s", say: "我没事" },
  ];
  const story = await play({ events });
  expect([story.incidents, story.delivered]).toEqual([["1 checking", "15 cancelled"], []]);
});

test.each(["着火了", "煤气漏了", "我不想活了"])(
  "%s, half heard during an alert, goes once to those alerted, and delays nobody",
  async (overheard) => {
    const events = [
      { at: "0s", say: "救命" },
      { at: "80s", overheard },
      { at: "100s", overheard },
      { at: "110s", say: "我没事" },
    ];
    const story = await play({ run_for: "150s", events });
    expect(story.delivered).toEqual([
      "0 help A",
      "60 help B",
      "80 help A",
      "80 help B",
      "110 message A",
      "110 message B",
      "120 help C",
    ]);
    expect(lettersAt(story, 80_000)[0]).toContain(overheard);
  },
);

test.each([
  [WANG, "我胸口疼"],
  [ARTHUR, "I can't breathe"],
])("a new complaint reaches a contact before she accepts, once, and delays nobody", async (person, say) => {
  const events = [
    { at: "0s", button: "help" },
    { at: "10s", say: "救命" },
    { at: "20s", say },
    { at: "30s", say },
    { at: "70s", ack: "A" },
  ];
  const story = await play({ config: { person }, run_for: "80s", events });
  expect(story.delivered.filter((line) => line.includes("help"))).toEqual(["0 help A", "20 help A", "60 help B"]);
  expect(lettersAt(story, 20_000)[0]).toContain(say);
});

test("after three complaints the rest go as his words, and with the next alert, even through a power cut", async () => {
  const events = [
    { at: "0s", button: "help" },
    ...["我起不来了", "我胸口疼", "我喘不上气"].map((say, index) => ({ at: `${10 * (index + 1)}s`, say })),
    { at: "35s", restart: "5s" },
    { at: "50s", say: "我流了好多血" },
  ];
  const story = await play({ run_for: "110s", events });
  expect(story.delivered).toEqual([
    "0 help A",
    "10 help A",
    "20 help A",
    "30 help A",
    "40 help B",
    "50 message A",
    "50 message B",
    "100 help C",
  ]);
  expect(lettersAt(story, 100_000)[0]).toContain("我流了好多血");
});

test("what was once accepted takes the button, even when it has begun to alert again", async () => {
  const events = [
    { at: "0s", say: "救命" },
    { at: "10s", ack: "A" },
    { at: "920s", say: "我没事" },
  ];
  const story = await play({ run_for: "930s", events });
  expect(story.incidents).toEqual(["0 alerting", "10 accepted", "910 alerting"]);
});

test.each([
  ["救命，着火了", "possible_hazard_cry"],
  ["救命，我不想活了", "possible_self_harm"],
])("the rest of a spotted cry, %s, is kept, but is no second cry", (text, cause) => {
  const settings = settingsOf(configSchema.parse({ person: WANG, contacts: contactsNamed("A") }));
  const events: Event[] = [
    { type: "boot", isRecordLost: false },
    { type: "spotted_cry", phrase: "救命", playing: null },
    {
      type: "heard",
      reading: read(text, settings.vocabulary),
      isAddressed: false,
      doubt: "amid_talk",
      isInRunningTalk: true,
      holdsCry: true,
      playing: null,
    },
  ];
  const now = { ms: 0, wallMs: Date.parse("2027-03-01T10:00:00+08:00") };
  const { incidents } = events.reduce((state, event) => step(settings, state, event, now).state, initialState());
  expect(incidents).toMatchObject([
    { phase: { name: "checking" }, causes: ["possible_cry", cause], words: ["救命", text] },
  ]);
});
