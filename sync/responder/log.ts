import type { Clock } from "../../platform/clock.ts";

const QUIET_MS = 60_000;
const LINES_PER_MINUTE = 100;

/** Says each thing once a minute, so that an outage of five thousand homes is still readable. Metrics have the counts. */
export function withoutRepeats(write: (message: string) => void, clock: Clock): (message: string) => void {
  const said = new Set<string>();
  let endsMs = -Infinity;
  return (message) => {
    if (clock.monotonicMs() >= endsMs) {
      said.clear();
      endsMs = clock.monotonicMs() + QUIET_MS;
    }
    if (said.has(message) || said.size >= LINES_PER_MINUTE) return;
    said.add(message);
    write(message);
  };
}
