// A new home's nuan.yaml, with comments for whoever edits it next.
import { type ConfigValues, USUAL_DAY } from "./answers.ts";
import type { Hardware } from "./hardware.ts";

/** A JSON string is a YAML one, so nothing that a user typed can become syntax. */
function quoted(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\p{Cc}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu, escape);
}

function inline(entry: Record<string, string | undefined>): string {
  const pairs = Object.entries(entry).flatMap(([key, value]) => (value ? `${key}: ${quoted(value)}` : []));
  return `{${pairs.join(", ")}}`;
}

/** The key with its value, or else an example of it that is commented out. */
function setting(key: string, value: string | Record<string, string | undefined> | undefined, example: string): string {
  if (value === undefined) return `# ${key}: ${example}`;
  return `${key}: ${typeof value === "string" ? quoted(value) : inline(value)}`;
}

const entries = (list: Record<string, string>[]): string => list.map((entry) => `  - ${inline(entry)}\n`).join("");
const found = (names: string[]): string => `Found at set-up: ${names.map(quoted).join(", ") || "none"}.`;

export function configText(values: ConfigValues, { serialPorts, microphones, speakers }: Hardware): string {
  const person = (key: string, example = '""'): string => setting(key, values.person[key], example);
  return `# This home's settings. A running device takes up changes by itself, and nuan check reads them back in words.
# The file holds secrets, so keep it private. Every key is explained in docs/configuration.md.
version: 1

person:
  ${person("name")}
  # zh or en
  ${person("language")}
  ${person("timezone")}
  # When he eats and goes to bed. An imported "twice a day" or "after lunch" takes its times from these.
  ${setting("day", values.day, inline(USUAL_DAY))}
  # These go into every emergency alert: where he lives, his phone, and how a helper gets in.
  ${person("address", '"14 Mill Lane, flat 2"')}
  ${person("phone", '"+44 20 7946 0000"')}
  ${person("access", '"The neighbour in flat 1 has a key"')}
  # For an ambulance. The device never calls it: it tells people to.
  ${person("emergency_number", '"112"')}

# Tried in this order. At least one must be able to accept, by ntfy, telegram or modem. See docs/channels.md.
contacts:
${entries(values.contacts)}  # - {name: "Tom", via: "modem", path: "/dev/ttyUSB2", phone: "+8613800138000"}

# One line a day to the first contact, at this time. If it does not come, something is wrong.
${setting("daily_message", values.daily_message, '"21:00"')}

# A monitor that expects a ping every 5 minutes. Nothing else can tell you at once that the device has died.
${setting("heartbeat_url", values.heartbeat_url, '"https://monitor.example/ping/SECRET"')}

# The family's page. See docs/console.md, which also says how a phone reaches it.
# console: {port: 8300}

# Buttons, radars and other sensors. See docs/sensors.md.
# Serial ports. ${found(serialPorts)}
sensors:
${entries(values.sensors)}  # - {id: "bathroom", kind: "mr60fda2", path: ${quoted(serialPorts[0] ?? "/dev/ttyAMA0")}}
  # - {id: "pendant", kind: "zigbee2mqtt", role: "help_button", url: "mqtt://127.0.0.1:1883", topic: "zigbee2mqtt/pendant"}

# Write them here, or use nuan medicines import. See docs/medicines.md.
medicines:
  # - {name: "Name on the box", called: ["the white one"], for: "blood pressure", dose: "1 tablet", at: ["08:00", "20:00"]}

# Needs models: nuan models fetch. ${found(microphones.map(({ device }) => device))}
${setting("microphone", values.microphone, '{device: "default"}')}
# ${found(speakers.map(({ device }) => device))}
${setting("speaker", values.speaker, '{device: "default"}')}

# The model that he talks with. Its provider sees his words. Without one, everything else still works.
${setting("responder", values.responder, '{url: "https://provider.example/v1", model: "some-model", api_key_env: "NUAN_API_KEY"}')}
`;
}
