// A day with medicines, through the whole device.
import { ARTHUR, contactsNamed, type Line, play, type Story, WANG } from "./play.ts";

/** Times are on the home's clock. A string is something that he says. */
export function day(medicines: Line[], events: Record<string, string | Line>, until: string, more: Line = {}) {
  const since = (time: string) => `${(Date.parse(`2027-03-02T${time}Z`) - Date.parse("2027-03-02T06:00Z")) / 1000}s`;
  const person = /\p{Script=Han}/u.test(medicines[0]!.name) ? { ...WANG, timezone: "UTC" } : ARTHUR;
  return play({
    start: "2027-03-02T06:00:00Z",
    run_for: since(until),
    events: Object.entries(events).map(([time, event]) => ({
      at: since(time),
      ...(typeof event === "string" ? { say: event } : event),
    })),
    ...more,
    config: { person, contacts: contactsNamed("A"), medicines, ...more.config },
  });
}

export const taken = (story: Story) =>
  story.of("dose", { state: "taken" }).map(({ medicine, due }) => `${medicine} ${due.slice(11, 16)}`);
export const prompts = (story: Story) =>
  story.of("dose").flatMap(({ t, form }) => (form ? `${t.slice(11, 16)} ${form}` : []));

export const APIXABAN = { name: "Apixaban", at: ["08:00", "20:00"] };
export const RAMIPRIL = { name: "Ramipril", at: ["08:00"] };
export const STATIN = { name: "Simvastatin", at: ["22:00"] };
export const PARACETAMOL = { name: "Paracetamol", dose: "2 tablets", as_needed: true, min_gap: "4h", max_per_day: 3 };
export const PRESSURE = { name: "降压药", at: ["08:00", "20:00"] };
