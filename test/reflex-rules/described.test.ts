// Emergencies that he describes in his own way. The rows are model-written and model-labelled.
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { configSchema, settingsOf } from "../../device/home/config.ts";
import type { Event } from "../../reflex-rules/events.ts";
import { initialState } from "../../reflex-rules/state.ts";
import { step } from "../../reflex-rules/step.ts";
import { ARTHUR, contactsNamed, play, WANG } from "../support/play.ts";

const ON_THE_TILES = "It's ever so cold on these tiles. I've been trying to reach the phone since it got dark.";
const DESCRIBED = [
  [ARTHUR, ON_THE_TILES, "I'm fine"],
  [WANG, "这地砖真凉啊，我从半夜躺到这会儿了，使不上劲", "我没事"],
] as const;

const settings = settingsOf(configSchema.parse({ person: WANG, contacts: contactsNamed("A") }));
const now = { ms: 0, wallMs: Date.parse("2027-03-01T10:00:00+08:00") };
const { state: idle } = step(settings, initialState(), { type: "boot", isRecordLost: false }, now);
const phaseAfter = (event: Event) => step(settings, idle, event, now).state.incidents[0]?.phase.name ?? "none";

test.each(DESCRIBED)("clues that add up get a check-in, and silence an alert: %#", async (person, text) => {
  const story = await play({ config: { person }, run_for: "45s", events: [{ at: "10s", say: text }] });
  expect(story.incidents).toEqual(["10 checking", "40 alerting"]);
  expect(story.delivered).toEqual(["40 help A"]);
});

test.each(DESCRIBED)("if he is fine, nobody is told: %#", async (person, text, answer) => {
  const events = [
    { at: "10s", say: text },
    { at: "20s", say: answer },
  ];
  const story = await play({ config: { person }, run_for: "60s", events });
  expect([story.incidents, story.delivered]).toEqual([["10 checking", "20 cancelled"], []]);
});

test("clues count only in clear words that are said to the device", () => {
  const heard = { type: "heard", text: ON_THE_TILES, holdsCry: false, playing: null } as const;
  expect([
    phaseAfter({ ...heard, isAddressed: true, doubt: null }),
    phaseAfter({ ...heard, isAddressed: true, doubt: "amid_talk" }),
    phaseAfter({ ...heard, isAddressed: false, doubt: null }),
  ]).toEqual(["checking", "none", "none"]);
});

test("once someone is on the way, the same words are talk", async () => {
  const events = [
    { at: "0s", button: "help" },
    { at: "10s", ack: "A" },
    { at: "40s", say: ON_THE_TILES },
  ];
  const story = await play({ run_for: "50s", events });
  expect(story.incidents).toEqual(["0 alerting", "10 accepted"]);
  expect(story.of("speak", { by: "host" })).toHaveLength(1);
});

type Row = Record<"half" | "mix" | "lang" | "expected" | "text", string>;
const csv = readFileSync(new URL("../cases/emergencies.csv", import.meta.url), "utf8");
const rows = Papa.parse<Row>(csv, { header: true, skipEmptyLines: true }).data;

// docs/words.md publishes the scoring half. Fit the rules to the tuning half only.
test("how many rows raise an alert, a check-in or nothing", () => {
  const tallies: Record<string, Record<string, number>> = {};
  for (const { half, mix, lang, expected, text } of rows) {
    const tally = (tallies[`${half} ${expected} ${mix} ${lang}`] ??= { alerting: 0, checking: 0, none: 0 });
    tally[phaseAfter({ type: "said", text })]! += 1;
  }
  const lines = Object.entries(tallies).map(([group, tally]) => `${group}: ${Object.values(tally).join(", ")}`);
  expect(lines.sort()).toMatchInlineSnapshot(`
    [
      "scoring chat everyday en: 0, 0, 150",
      "scoring chat everyday zh: 2, 1, 147",
      "scoring chat oblique en: 5, 1, 94",
      "scoring chat oblique zh: 1, 1, 98",
      "scoring emergency everyday en: 46, 13, 41",
      "scoring emergency everyday zh: 53, 27, 20",
      "scoring emergency oblique en: 33, 14, 53",
      "scoring emergency oblique zh: 33, 12, 55",
      "tuning chat everyday en: 1, 0, 249",
      "tuning chat everyday zh: 0, 0, 250",
      "tuning chat oblique en: 5, 1, 294",
      "tuning chat oblique zh: 8, 0, 292",
      "tuning emergency everyday en: 101, 42, 7",
      "tuning emergency everyday zh: 86, 52, 12",
      "tuning emergency oblique en: 132, 101, 67",
      "tuning emergency oblique zh: 134, 124, 42",
    ]
  `);
});
