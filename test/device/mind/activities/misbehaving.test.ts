// Seeded days with a model that finishes early, truncates, repeats itself and invents ids, on a device that restarts.
// NUAN_RUNS=1000 runs it at length.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readCare } from "../../../../device/setup/care-record.ts";
import { VirtualClock } from "../../../../device/simulator/virtual-clock.ts";
import { contactsNamed, type Line, type Story } from "../../../support/play.ts";
import { scratch } from "../../../support/scratch.ts";
import { act, finish, message, remind, talk } from "./acting.ts";

const RUNS = Number(process.env.NUAN_RUNS ?? 10);
/** A run mostly waits for its databases. */
const AT_ONCE = 10;
const CHORES = ["浇花", "买米", "遛狗", "晒被子"];
const DAY_START_MS = Date.parse("2026-03-01T10:00:00+08:00");

function dayOf(seed: number) {
  let state = seed * 7919 + 13;
  const below = (limit: number) => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * limit);
  const events: Line[] = [];
  const replies: Line[] = [];
  const say = (atS: number, words: string, text: string, fail?: string) => {
    events.push({ at: `${atS}s`, say: words });
    replies.push({ text, delay: `${below(3)}s`, ...(fail && { fail }) });
  };

  const requests = CHORES.map((chore, index) => {
    const askedS = 10 + index * 120;
    const clock = `10:${20 + index * 10}`;
    const isReminder = below(3) > 0;
    const step = isReminder ? remind(clock, chore) : message("小李", `记得${chore}`);
    const whole = act(step);
    const words = isReminder ? `${clock}提醒我${chore}` : `告诉小李记得${chore}`;
    const answers: [text: string, fail?: string][] = [
      [whole],
      [`我会提醒您的。${whole}已经办好了。`],
      [act(step, step)],
      [act(step, finish(index + 1))],
      [act(finish(40 + below(9)), step)],
      [whole, "error"],
      [whole, "hang"],
      [whole.slice(0, 6 + below(whole.length - 14))],
      ["好的，没问题。"],
    ];
    say(askedS, words, ...answers[below(answers.length)]!);
    say(
      askedS + 60,
      "谢谢",
      [whole, act(finish(1 + below(5))), act(step, finish(1 + below(9))), "不客气。"][below(4)]!,
    );
    const dueS = isReminder ? (20 + index * 10) * 60 : askedS;
    // Trouble comes at the worst moments: in the call, in the read-back and in the reminder itself.
    const nearMs = () => [askedS, dueS][below(2)]! * 1000 + 1 + below(6000);
    if (below(3) === 0) events.push({ at: `${nearMs()}ms`, restart: `${1 + below(40)}s` });
    if (below(8) === 0)
      events.push({ at: `${dueS * 1000 + 1 + below(4000)}ms`, fall: true }, { at: `${dueS + 50}s`, button: "ok" });
    return { chore, askedS, dueS, isReminder };
  });
  events.push({ at: `${below(3600)}s`, restart: `${1 + below(600)}s` }, { at: "80m", button: "ok" });
  // The simulated network carries the model too, so only a message that waits for his answer can meet an outage.
  say(600, "告诉小王记得关窗", act(message("王小明", "记得关窗")));
  events.push(
    { at: "610s", network: "down" },
    { at: "620s", say: "小红" },
    { at: `${630 + below(1200)}s`, network: "up" },
  );
  return { events, replies, requests };
}

/** Judged from the trace alone, as an outsider would. */
function faultsIn(story: Story, { requests }: ReturnType<typeof dayOf>): string[] {
  const faults: string[] = [];
  const opened = story.of("activity", { state: "open" });
  const cutsMs = story
    .of("input")
    .flatMap(({ event, ms }) => (["restart", "fall", "button"].includes(event) ? ms : []));
  const saying = (chore: string) =>
    story.of("speak", { by: "reflex" }).filter(({ text }) => text.includes(`：${chore}。`));
  const letters = story.of("alert", { kind: "message", state: "delivered" });
  const endsOf = (id: number) =>
    story.of("activity", { id }).filter(({ state }) => state === "done" || state === "withdrawn");
  const doneOf = (tool: string) => story.of("activity", { tool, state: "done" });
  const whenSaid = ({ text, ms }: Line) => ms + 250 * text.match(/\p{Script=Han}/gu).length;

  if (opened.some(({ id }, index) => id !== index + 1)) faults.push("the ids are not 1, 2, …");
  for (const { id } of opened) if (endsOf(id).length !== 1) faults.push(`${id} ended ${endsOf(id).length} times`);
  if (story.of("activity", { tool: "remind", state: "withdrawn" }).length > 0) faults.push("a reminder was given up");
  if (doneOf("finish").length > 0) faults.push("a finish ended something");

  for (const chore of [...CHORES, "关窗"]) {
    const sentTo = letters.filter(({ text }) => text.includes(chore)).map(({ contact }) => contact);
    if (new Set(sentTo).size < sentTo.length) faults.push(`${chore} was sent twice`);
    // A reminder may start again only if something cut it short.
    for (const line of saying(chore).slice(0, -1))
      if (!cutsMs.some((ms) => ms >= line.ms && ms <= whenSaid(line) + 3000)) faults.push(`${chore} was said twice`);
  }
  const given = CHORES.flatMap((chore) => saying(chore).slice(-1));
  if (doneOf("remind").length !== given.length) faults.push("reminders done and reminders given differ");
  for (const { id, ms } of doneOf("remind"))
    if (!given.some((line) => ms >= whenSaid(line) && ms < whenSaid(line) + 3000)) faults.push(`${id} was done unsaid`);
  if (String(doneOf("message").map(({ ms }) => ms)) !== String(letters.map(({ ms }) => ms)))
    faults.push("messages done and messages delivered differ");
  for (const { ms } of story.of("activity", { tool: "message", state: "withdrawn" }))
    if (!story.of("speak").some((line) => line.ms >= ms && line.text.includes("没能送到")))
      faults.push("a failure was untold");

  for (const { chore, dueS, isReminder } of requests) {
    // A turn that falls in a power cut shifts the script, so any chore may go to 王小红, and meet the outage.
    const readBacks = story.of("speak", { by: "host" }).filter(({ text }) => /^好，|^我这就发/.test(text));
    const isGivenUp = (text: string) =>
      text.includes("王小红") && story.spoken.some((it) => it.includes("王小红的消息没能送到"));
    const isPromised = readBacks.some(({ text }) => text.includes(chore) && !isGivenUp(text));
    const isKept = isReminder ? saying(chore).length > 0 : letters.some(({ text }) => text.includes(chore));
    if (isPromised && !isKept) faults.push(`${chore} was promised and lost`);
    if (saying(chore).some(({ t }) => Date.parse(t) < DAY_START_MS + dueS * 1000)) faults.push(`${chore} came early`);
  }
  if (story.of("speak", { by: "reply" }).some(({ text }) => /提醒您|办好/.test(text)))
    faults.push("a claim was spoken");
  return [...faults, ...story.of("fault", { part: "mind" }).map((line) => line.message)];
}

async function run(seed: number, count: (kind: string) => void): Promise<string[]> {
  const day = dayOf(seed);
  const homeDir = scratch();
  const config = { contacts: contactsNamed("小李", "王小明", "王小红") };
  const story = await talk([], { events: day.events, replies: day.replies, config, run_for: "90m" }, homeDir);
  const care = await readCare(join(homeDir, "care.db"), new VirtualClock(0));
  rmSync(homeDir, { recursive: true });
  for (const { state, reason } of story.of("activity")) count(reason ?? state);
  for (const { event } of story.of("input", { event: "restart" })) count(event);
  const stillOpen = care!.state.promises.open.map(({ id }) => `${id} is still open`);
  return [...faultsIn(story, day), ...stillOpen].map((fault) => `seed ${seed}: ${fault}`);
}

it(
  "loses no promise, keeps none twice and ends none without its facts",
  { timeout: 60_000 + RUNS * 5000 },
  async () => {
    const counts: Record<string, number> = {};
    const count = (kind: string) => void (counts[kind] = (counts[kind] ?? 0) + 1);
    const faults: string[] = [];
    for (let done = 0; done < RUNS; done += AT_ONCE) {
      const seeds = Array.from({ length: Math.min(AT_ONCE, RUNS - done) }, (_, index) => done + index + 1);
      faults.push(...(await Promise.all(seeds.map((seed) => run(seed, count)))).flat());
      if (seeds.at(-1)! % 100 === 0) console.log(`${seeds.at(-1)} runs`, JSON.stringify({ faults, counts }));
    }
    expect(faults).toEqual([]);
    expect(Object.keys(counts)).toEqual(
      expect.arrayContaining([
        "achieved",
        "responsibility_pending",
        "unknown_activity",
        "repeated",
        "cut_off",
        "malformed",
      ]),
    );
  },
);
