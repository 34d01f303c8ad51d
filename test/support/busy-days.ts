// Seeded days of overlapping events through the whole device, judged from the trace alone.
import { DAY_MS, MINUTE_MS } from "../../platform/time.ts";
import { seeded } from "./noises.ts";
import { ARTHUR, contactsNamed, type Line, play } from "./play.ts";

const DAYS_IN_A_HOME = 5;
const CONTACTS = ["A", "B"];
const SENSORS = ["gas", "water", "motion", "door"].map((role) => ({
  id: role,
  kind: "zigbee2mqtt",
  role,
  url: "mqtt://127.0.0.1:9",
  topic: role,
}));
const reports = (id: string, state: string) => ({ sensor: { id, state } });

/** Each begins something, and may end it. */
const TROUBLES: [Line, Line?][] = [
  [{ button: "help" }, { button: "ok" }],
  [{ fall: true }, { say: "I'm fine" }],
  [{ say: "I can't breathe" }, { say: "false alarm" }],
  [{ overheard: "Help!" }, { say: "it was the television" }],
  [reports("gas", "gas"), reports("gas", "clear")],
  [reports("water", "water"), reports("water", "clear")],
  [reports("water", "offline"), reports("water", "online")],
  [{ mains: "off" }, { mains: "on" }],
  [{ network: "down" }, { network: "up" }],
  [{ network: "down" }, { network: "up" }],
  [{ say: "The caller asked for my PIN" }],
  [{ say: "I had a fall yesterday and banged my head" }],
  [{ drill: "press" }],
  [{ restart: "20s" }],
  [reports("door", "open")],
];
const REPLIES = CONTACTS.flatMap((from) => [
  { ack: from },
  { coming: { from, in: "20m" } },
  { arrived: from },
  { close: from },
]);

function eventsOf(seed: number) {
  const random = seeded(seed);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  const events: Line[] = [];
  const add = (minutes: number, event: Line) => events.push({ at: `${Math.round(minutes * 60)}s`, ...event });
  for (let day = 0; day < DAYS_IN_A_HOME; day++) {
    if (random() < 0.7) add(day * 1440 + 481, { say: "I've taken it" });
    if (random() < 0.3) continue;
    // Most come together just before the daily line.
    const from = day * 1440 + (random() < 0.6 ? 1220 : random() * 1200);
    for (let count = 1 + Math.floor(random() * 5); count > 0; count--) {
      const [[begin, end], at] = [pick(TROUBLES), from + random() * 40];
      add(at, begin);
      if (end) add(at + pick([0.2, 2, 15, 90, 400]), end);
      add(at + random() * 30, pick(REPLIES));
    }
    for (const minutes of [60, 140, 150]) add(from + minutes, { close: "A" });
  }
  return [...events, { at: "6h", every: "50m", ...reports("motion", "motion") }];
}

function faultsIn(lines: Line[]) {
  const faults: string[] = [];
  const open = new Map<number, { state: string; sinceMs: number }>();
  const wrongUntilMs = new Map<string, number>();
  const latest = new Map<string, string>();
  let onlineSinceMs = 0;
  const names = (text: string, id: number) => new RegExp(`incident ${id}\\b`, "i").test(text);
  for (const line of lines) {
    const { type, state, ms, id, text, event, value } = line;
    for (const [incident, { state: itsState, sinceMs }] of open) {
      const isOverdue = itsState === "alerting" && ms - Math.max(sinceMs, onlineSinceMs) > 5 * MINUTE_MS;
      for (const contact of isOverdue ? CONTACTS.filter((name) => !names(latest.get(name) ?? "", incident)) : [])
        faults.push(`${line.t}: ${contact}'s latest message hides incident ${incident}: ${latest.get(contact)}`);
    }
    if (type === "incident" && !line.drill && ["alerting", "accepted"].includes(state))
      open.set(id, { state, sinceMs: ms });
    else if (type === "incident") open.delete(id);
    if (type === "input" && event === "network") onlineSinceMs = value === "up" ? ms : Infinity;
    if (type === "input" && event === "mains") wrongUntilMs.set("mains", value === "off" ? Infinity : ms);
    if (type === "sensor" && ["gas", "water", "clear"].includes(state))
      wrongUntilMs.set(id, state === "clear" ? ms : Infinity);
    if (type === "sensor" && ["offline", "online"].includes(state))
      wrongUntilMs.set("quiet", state === "online" ? ms : Infinity);
    if (type === "dose" && state === "missed") wrongUntilMs.set("dose", ms + DAY_MS / 2);
    if (type === "alert" && state === "queued" && ["scam", "worry"].includes(line.kind))
      wrongUntilMs.set(line.kind, ms + DAY_MS / 2);
    if (type === "fault" && line.part === "guardian") faults.push(`${line.t}: ${line.message}`);
    if (type !== "alert" || state !== "delivered") continue;

    latest.set(line.contact, text);
    for (const incident of [...open.keys()].filter((each) => !names(text, each)))
      faults.push(`${line.t}: hides incident ${incident}: ${text}`);
    const wrong = [...wrongUntilMs].filter(([, untilMs]) => untilMs > ms);
    if (/\bwell\b/.test(text.replace(/hear that all is well/, "")) && wrong.length + open.size > 0)
      faults.push(`${line.t}: says well beside ${wrong.map(([what]) => what).join()}: ${text}`);
  }
  return faults;
}

export async function liveBusyDays(seeds: number[]) {
  const config = {
    person: { ...ARTHUR, timezone: "UTC" },
    contacts: contactsNamed(...CONTACTS),
    sensors: SENSORS,
    medicines: [{ name: "Ramipril", at: ["08:00"] }],
    daily_message: "21:00",
  };
  const found = { faults: [] as string[], dayCount: 0, incidentCount: 0, messageCount: 0, wellCount: 0 };
  for (const seed of seeds) {
    const story = await play({
      config,
      start: "2027-03-01T00:00:00Z",
      run_for: `${DAYS_IN_A_HOME}d`,
      events: eventsOf(seed),
    });
    found.faults.push(
      ...faultsIn(story.lines)
        .slice(0, 2)
        .map((fault) => `seed ${seed}, ${fault}`),
    );
    found.dayCount += DAYS_IN_A_HOME;
    found.incidentCount += new Set(story.of("incident").map(({ id }) => id)).size;
    found.messageCount += story.letters.length;
    found.wellCount += story.letters.filter((text) => text.includes("device well")).length;
  }
  return found;
}
