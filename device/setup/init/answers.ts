// What a new home is told, by flags or by questions, and whether it makes a valid nuan.yaml.
import { randomBytes } from "node:crypto";
import { InputError } from "../../../platform/errors.ts";
import { configSchema } from "../../home/config.ts";
import { checkShape, type Path } from "../../home/problems.ts";

export const USUAL_DAILY_MESSAGE = "21:00";
export const USUAL_DAY = { breakfast: "07:30", lunch: "12:00", dinner: "18:00", bed: "21:30" };
const TOPIC_BYTES = 12;

/** A contact or a sensor, under the keys of nuan.yaml. */
export type Entry = Record<string, string>;

/** The keys are the flags' names. An empty answer is none. */
export interface Answers {
  name?: string;
  language?: string;
  timezone?: string;
  address?: string;
  phone?: string;
  access?: string;
  emergencyNumber?: string;
  /** Only asked: a script's home has no day until the family writes one. */
  day?: Entry;
  contact?: Entry[];
  sensor?: Entry[];
  microphone?: string;
  speaker?: string;
  dailyMessage?: string;
  heartbeatUrl?: string;
  responderUrl?: string;
  responderModel?: string;
  responderKeyEnv?: string;
}

const FLAGS: Record<string, string> = {
  contacts: "contact",
  sensors: "sensor",
  responder_api_key_env: "responder_key_env",
};

/** Reads `NAME=KIND,key=value,…`. A comma or an equals sign elsewhere is part of the text. */
function readEntry(spelling: string, nameKey: string, kindKey: string): Entry {
  const pairs = spelling.split(/,\s*(?=[a-z_]+=)/).map((pair) => {
    const [key = "", ...value] = pair.split("=");
    return [key.trim(), value.join("=").trim()] as const;
  });
  const [[name, kind] = ["", ""], ...rest] = pairs;
  return { [nameKey]: name, ...(kind && { [kindKey]: kind }), ...Object.fromEntries(rest) };
}

export const readSensor = (spelling: string): Entry => readEntry(spelling, "id", "kind");
export const readContact = (spelling: string): Entry => completeContact(readEntry(spelling, "name", "via"));

/** A contact is reached by ntfy unless it says otherwise, on a topic that nobody could guess. */
export function completeContact(given: Entry): Entry {
  const contact: Entry = { ...given, via: given.via ?? "ntfy" };
  if (contact.via !== "ntfy" || contact.topic || contact.topic_env) return contact;
  return { ...contact, topic: `nuan-${randomBytes(TOPIC_BYTES).toString("hex")}` };
}

const some = (answer: string | undefined): string | undefined => answer?.trim() || undefined;

export interface ConfigValues {
  person: Record<string, string | undefined>;
  day?: Entry;
  contacts: Entry[];
  sensors: Entry[];
  daily_message?: string;
  heartbeat_url?: string;
  microphone?: Entry;
  speaker?: Entry;
  responder?: Record<string, string | undefined>;
}

export function valuesOf(answers: Answers): ConfigValues {
  const { name, language, timezone, address, phone, access, emergencyNumber, microphone, speaker } = answers;
  const person = { name, language, timezone, address, phone, access, emergency_number: emergencyNumber };
  const responder = {
    url: some(answers.responderUrl),
    model: some(answers.responderModel),
    api_key_env: some(answers.responderKeyEnv),
  };
  const dailyMessage = some(answers.dailyMessage) ?? USUAL_DAILY_MESSAGE;
  return {
    person: Object.fromEntries(Object.entries(person).map(([key, answer]) => [key, some(answer)])),
    day: answers.day,
    contacts: answers.contact ?? [],
    sensors: answers.sensor ?? [],
    daily_message: dailyMessage === "off" ? undefined : dailyMessage,
    heartbeat_url: some(answers.heartbeatUrl),
    microphone: microphone ? { device: microphone } : undefined,
    speaker: speaker ? { device: speaker } : undefined,
    responder: Object.values(responder).some(Boolean) ? responder : undefined,
  };
}

export function problemsOf(answers: Answers): { path: Path; cause: string }[] {
  const { person, day, ...rest } = valuesOf(answers);
  const result = checkShape(configSchema, JSON.parse(JSON.stringify({ person: { ...person, day }, ...rest })));
  return result.ok ? [] : result.problems;
}

/** Throws an InputError that names each flag at fault. */
export function requireValid(answers: Answers): void {
  const problems = problemsOf(answers).map(({ path, cause }) => `${placeOf(path)}: ${cause}`);
  if (problems.length > 0) throw new InputError(problems.join("\n"));
}

function placeOf([section = "", inner, key]: Path): string {
  const name = String(section === "person" ? inner : section === "responder" ? `responder_${String(inner)}` : section);
  const flag = `--${(FLAGS[name] ?? name).replaceAll("_", "-")}`;
  return typeof inner === "number" ? `${flag} number ${inner + 1}${key === undefined ? "" : `, ${String(key)}`}` : flag;
}
