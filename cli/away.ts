import { day } from "../device/home/fields.ts";
import { InputError } from "../platform/errors.ts";
import { systemClock } from "../platform/system-clock.ts";
import { DAY_MS, HOUR_MS } from "../platform/time.ts";
import { EXIT, print } from "./output.ts";
import send from "./send.ts";

/** A day is over everywhere this long after it is over in UTC. */
const LATEST_ZONE_MS = 12 * HOUR_MS;

function checkUntil(mode: "on" | "off", until: string): void {
  if (mode === "off") throw new InputError("--until goes with nuan away on, not off");
  const { data: lastDay, error } = day.safeParse(until);
  if (error) throw new InputError(`--until: ${error.issues[0]?.message}`);
  if ((lastDay + 1) * DAY_MS + LATEST_ZONE_MS <= systemClock.wallMs())
    throw new InputError(`--until: ${until} has passed`);
}

export default async function away(mode: "on" | "off", options: { home: string; until?: string }): Promise<number> {
  const { until } = options;
  if (until !== undefined) checkUntil(mode, until);
  const status = await send(JSON.stringify({ away: until === undefined ? mode : { until } }), options);
  if (status !== EXIT.done) return status;
  const end = until === undefined ? "" : `, or at the end of ${until}`;
  print(
    mode === "on"
      ? `Away mode is on. Doses and routine check-ins are paused; buttons, falls and smoke are not. It ends when he is back${end}.`
      : "Away mode is off. If his medicines have changed, edit them in nuan.yaml now.",
  );
  return status;
}
