// A home that loses its network for a long time, and goes on living.
import { ARTHUR, contactsNamed } from "./play.ts";

/** Each day he misses two doses. He is offered a scam, falls, and with `isOpen` calls for help an hour before the end. */
export function offlineFor(
  days: number,
  { isOpen = true, contacts = contactsNamed("Ann", "Bob") as object[], person = ARTHUR } = {},
) {
  const sometimes = (at: string, event: object) => ({ at, every: "9d", times: Math.floor(days / 9), ...event });
  return {
    config: {
      person: { ...person, timezone: "UTC" },
      contacts,
      medicines: [{ name: "amlodipine", at: ["08:00", "20:00"] }],
      daily_message: "21:00",
    },
    start: "2027-03-01T07:00:00+00:00",
    run_for: `${days}d10m`,
    events: [
      { at: "1s", network: "down" },
      { at: "1d5h", say: "A man from the bank told me to move my money to a safe account" },
      sometimes("2d5h", { fall: true }),
      sometimes("2d5h10m", { button: "ok" }),
      { at: "6d1h30m", restart: "1m" },
      ...(isOpen ? [{ at: `${days - 1}d23h2m`, button: "help" }] : []),
      { at: `${days}d`, network: "up" },
    ],
  };
}
