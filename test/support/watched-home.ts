// A flat with motion sensors, a door and a bathroom radar, and what its story shows of the watch on his routine.
import { ARTHUR, contactsNamed, type Line, play, type Story } from "./play.ts";

export const zigbee = (id: string, role: string) => ({
  id,
  kind: "zigbee2mqtt",
  role,
  url: "mqtt://127.0.0.1:9",
  topic: id,
});
export const motions = ["hall", "kitchen", "bedroom", "toilet"].map((id) => zigbee(id, "motion"));
export const sensors = [...motions, zigbee("front", "door"), { id: "bathroom", kind: "mr60fda2", path: "/x" }];
export const reports = (at: string, id: string, state: string, more: Line = {}) => ({
  at,
  sensor: { id, state },
  ...more,
});
export const moves = (at: string, id = "hall", more: Line = {}) => reports(at, id, "motion", more);
export const door = (at: string) => reports(at, "front", "open");
export const says = (at: string, say: string) => ({ at, say });

/** Starts at midnight, so `at` reads as the time of day. He is in the hall at 09:00. */
export const home = (run_for: string, events: Line[], keys: Line = {}) =>
  play({
    config: { person: { ...ARTHUR, timezone: "UTC" }, sensors, contacts: contactsNamed("A"), ...keys },
    start: "2027-03-01T00:00:00+00:00",
    run_for,
    events,
  });
export const day = (run_for: string, events: Line[], keys: Line = {}) => home(run_for, [moves("9h"), ...events], keys);
export const timeOf = ({ t }: Line) => t.slice(8, 16).replace("T", " ");
export const opened = (story: Story) => story.of("incident", { state: "checking" }).map(timeOf);
export const notices = (story: Story) =>
  story.of("alert", { state: "delivered" }).filter(({ kind }) => kind !== "inactivity");
export const told = (story: Story) => notices(story).map(timeOf);
export const nudged = (story: Story) =>
  story.of("speak").flatMap((line) => (line.text.includes("Is all well?") ? timeOf(line) : []));
