// The questions of `nuan init`. Each answer is checked as it is given, by the rules of nuan.yaml itself.
import * as prompts from "@clack/prompts";
import { emergencyNumberOf } from "../../home/emergency-number.ts";
import { type Answers, completeContact, type Entry, problemsOf } from "./answers.ts";
import { answered, askChoice, askDay, askText, type Check } from "./asking.ts";
import type { Hardware, SoundDevice } from "./hardware.ts";

type TextKey = Exclude<keyof Answers, "contact" | "sensor" | "day">;

/** Stands in for all the other answers while one is checked. */
const VALID: Answers = { name: "-", language: "en", timezone: "UTC" };
const MAX_CONTACTS = 20;

const CHANNELS: Record<string, { label: string; questions: Record<string, string> }> = {
  ntfy: { label: "ntfy, a free phone app (can accept)", questions: { base_url: "Which ntfy server?" } },
  modem: {
    label: "A call and a text from a modem on the device (can accept; best in mainland China)",
    questions: { phone: "Their phone number, such as +8613800138000?", path: "The modem's port?" },
  },
  telegram: {
    label: "Telegram (can accept)",
    questions: { token: "Your bot's token, from @BotFather?", chat_id: "The number of their chat with it?" },
  },
  wecom: { label: "WeCom (企业微信) group robot", questions: { url: "The robot's address?" } },
  webhook: { label: "A webhook", questions: { url: "Its address?" } },
};

const SERIAL_SENSORS = {
  mr60fda2: "MR60FDA2 fall radar",
  mr60fda1: "MR60FDA1 or C1001 fall radar",
  ld2410: "LD2410 presence radar",
  witmotion: "WitMotion worn sensor",
};

/** What is wrong with one key of the last entry in a list. */
function entryProblem(list: "contact" | "sensor", entries: Entry[], key: string): string | undefined {
  return problemsOf({ ...VALID, [list]: entries }).find(({ path }) => path.at(-1) === key)?.cause;
}

/** Asks for whatever the flags did not give. */
export async function askQuestions(given: Answers, hardware: Hardware): Promise<Answers> {
  const answers = { ...given };
  const ask = async (key: TextKey, message: string, usual?: string): Promise<string> =>
    (answers[key] ??= await askText(message, (answer) => problemsOf({ ...VALID, [key]: answer })[0]?.cause, usual));

  prompts.intro("A new home. Enter takes the grey answer, or skips the question.");
  const name = await ask("name", "What should the device call him or her?");
  const likely = /\p{Script=Han}/u.test(name) ? "zh" : "en";
  answers.language ??= await askChoice("Which language do they speak?", { zh: "Mandarin", en: "English" }, likely);
  const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A new machine is often left on UTC, where nobody lives, and his doses would come at the wrong hours.
  const usualZone = /UTC|GMT/.test(localZone) ? undefined : localZone;
  const timezone = await ask("timezone", "Their time zone, such as Asia/Shanghai or Europe/London?", usualZone);
  answers.day ??= await askDay();
  await ask("address", "Their address, as an ambulance would need it?");
  await ask("phone", "Their own phone number?");
  await ask("access", "How does a helper get in? (who has a key, or a door code)");
  await ask("emergencyNumber", "The number for an ambulance?", emergencyNumberOf({ timezone }) ?? undefined);
  answers.contact ??= await askContacts(hardware.serialPorts);
  await ask("heartbeatUrl", "The address of a ping monitor, which tells you if the device dies?");
  const taken = answers.contact.map(({ path }) => path);
  answers.sensor ??= await askSensors(hardware.serialPorts.filter((port) => !taken.includes(port)));
  answers.microphone ??= await askSound("Which microphone?", hardware.microphones);
  answers.speaker ??= await askSound("Which speaker?", hardware.speakers);
  return answers;
}

async function askContacts(ports: string[]): Promise<Entry[]> {
  const contacts: Entry[] = [];
  while (contacts.length < MAX_CONTACTS) {
    const isFirst = contacts.length === 0;
    const name = await askText(isFirst ? "Who is told first?" : "Who is told next? (Enter if nobody)", (answer) =>
      answer || isFirst ? entryProblem("contact", [...contacts, completeContact({ name: answer })], "name") : undefined,
    );
    if (!name) break;
    const labels = Object.fromEntries(Object.entries(CHANNELS).map(([via, { label }]) => [via, label]));
    const via = await askChoice("How are they reached?", labels);
    const contact = completeContact({ name, via });
    const usual: Record<string, string | undefined> = { base_url: "https://ntfy.sh", path: ports[0] };
    for (const [key, message] of Object.entries(CHANNELS[via]?.questions ?? {})) {
      if (key === "path" && ports.length > 1) prompts.log.info(`Ports found:\n${ports.join("\n")}`);
      const check: Check = (answer) => entryProblem("contact", [{ ...contact, [key]: answer }], key);
      contact[key] = await askText(message, check, usual[key]);
    }
    contacts.push(contact);
  }
  return contacts;
}

async function askSensors(ports: string[]): Promise<Entry[]> {
  const sensors: Entry[] = [];
  for (const path of ports) {
    const kind = await askChoice(`What is on ${path}?`, { none: "Nothing, or something else", ...SERIAL_SENSORS });
    if (kind === "none") continue;
    const id = await askText("Where is it? (such as bathroom)", (answer) =>
      entryProblem("sensor", [...sensors, { id: answer, kind, path }], "id"),
    );
    sensors.push({ id, kind, path });
  }
  return sensors;
}

async function askSound(message: string, devices: SoundDevice[]): Promise<string> {
  if (devices.length === 0) return "";
  return askChoice(message, { ...Object.fromEntries(devices.map(({ device, label }) => [device, label])), "": "None" });
}

/** Holds the terminal until the phones are ready, since the next command may be a drill. */
export async function confirmPhones(instructions: string[]): Promise<void> {
  // Not in a box, which would break an address across lines.
  if (instructions.length > 0) prompts.log.step(instructions.join("\n"));
  const message = instructions.length > 0 ? "Done that? Save this home?" : "Save this home?";
  if (!(await answered<boolean>(prompts.confirm({ message })))) throw new Error("stopped; nothing was written");
  prompts.outro();
}
