// An alarm about silence ends when he is up and about.
import { MINUTE_MS } from "../../platform/time.ts";
import type { Draft } from "../draft.ts";
import { cancel, endAsSeen } from "../incident/endings.ts";
import { personalIncident } from "../incident/open.ts";
import type { SensorPlace } from "../settings.ts";
import type { Incident } from "../state.ts";
import { leadsOutside } from "./doors.ts";

/** One movement where he was last seen may be a man on the floor. Another, this much later, is not taken for one. */
const STIRRING_MS = MINUTE_MS;

/** The open incident, if silence is all that it is about. Moving answers nothing that he said once it had gone out. */
export function silenceAlarm({ state }: Draft): Incident | undefined {
  const incident = personalIncident(state);
  if (incident?.kind !== "inactivity") return undefined;
  return incident.phase.name === "checking" || incident.words.length === 0 ? incident : undefined;
}

export function endAlarm(draft: Draft, incident: Incident): void {
  if (incident.phase.name === "checking") cancel(draft, incident);
  else endAsSeen(draft, incident);
}

/** Call it before this sign of life is noted. */
export function endAlarmIfUp(draft: Draft, sensor: SensorPlace): void {
  const { routine } = draft.state;
  const incident = silenceAlarm(draft);
  // Moving on the bathroom floor does not answer "are you all right in there?".
  if (!incident || (sensor.isBathroom && incident.causes.includes("long_in_bathroom"))) return;
  if (incident.phase.name === "checking") return endAlarm(draft, incident);

  const stirred =
    routine.stirred?.incidentId === incident.id ? routine.stirred : { incidentId: incident.id, ms: draft.now.ms };
  routine.stirred = stirred;
  // From here on the movement may be that of whoever came to help, and it is for them to say how he is.
  if (incident.acceptedBy !== null && leadsOutside(sensor)) stirred.hasCompany = true;
  if (stirred.hasCompany || incident.arrivedMs !== undefined) return;
  const isElsewhere = sensor.role !== "motion" || sensor.place !== (incident.silence?.room ?? incident.where);
  if (isElsewhere || draft.now.ms - stirred.ms >= STIRRING_MS) endAlarm(draft, incident);
}
