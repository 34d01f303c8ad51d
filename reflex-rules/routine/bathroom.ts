// A long stay in the bathroom. Only a radar can show one: a motion sensor does not see him leave.
import { MINUTE_MS } from "../../platform/time.ts";
import type { Draft } from "../draft.ts";
import { cancel } from "../incident/endings.ts";
import { trigger } from "../incident/incident.ts";
import { personalIncident } from "../incident/open.ts";
import type { SensorPlace } from "../settings.ts";
import { silenceAlarm } from "./stirring.ts";

/** A sensor outside may report him on his way in after the bathroom's has seen him. */
const ENTERING_MS = MINUTE_MS;
const MOST_DOUBLINGS = 4;

export function enterBathroom({ state, now }: Draft, sensor: SensorPlace): void {
  if (sensor.isBathroom) state.routine.bathroom ??= { sensor: sensor.id, sinceMs: now.ms };
}

export function leaveBathroom(draft: Draft, sensor: SensorPlace, { isUnknown = false } = {}): void {
  const { routine } = draft.state;
  if (routine.bathroom?.sensor !== sensor.id) return;
  routine.bathroom = null;
  const incident = silenceAlarm(draft);
  // A radar can lose a man who lies still, so once the family is alerted he must be seen elsewhere.
  const isAskingWhy = incident?.phase.name === "checking" && incident.causes.includes("long_in_bathroom");
  if (isAskingWhy && !isUnknown) cancel(draft, incident);
}

/** A word or a press starts the wait afresh. Movement elsewhere shows that the radar is stuck. */
export function noteLifeAroundBathroom({ state: { routine }, now }: Draft, sensor?: SensorPlace): void {
  const stay = routine.bathroom;
  if (stay && !sensor) stay.sinceMs = now.ms;
  else if (stay && !sensor?.isBathroom && now.ms - stay.sinceMs > ENTERING_MS) routine.bathroom = null;
}

/** A radar's presence can stick, so from the third time of asking each wait is twice the last. */
export function bathroomDeadlineMs({ state, settings }: Draft): number | null {
  const stay = state.routine.bathroom;
  const limitMs = settings.routine.bathroomMs;
  if (!stay || limitMs === null || state.away || personalIncident(state)) return null;
  // A stay that was stored when a motion sensor could begin one.
  if (settings.sensors.some(({ id, role }) => id === stay.sensor && role === "motion")) return null;
  const doublings = Math.min(Math.max((stay.askedCount ?? 0) - 1, 0), MOST_DOUBLINGS);
  return Math.max(stay.sinceMs, state.lastIncidentEndedMs ?? -Infinity) + limitMs * 2 ** doublings;
}

export function advanceBathroom(draft: Draft): void {
  const { state, settings, now } = draft;
  const stay = state.routine.bathroom;
  if (!stay || now.ms < (bathroomDeadlineMs(draft) ?? Infinity)) return;
  stay.askedCount = (stay.askedCount ?? 0) + 1;
  trigger(draft, { cause: "long_in_bathroom", where: settings.sensors.find(({ id }) => id === stay.sensor)?.place });
}
