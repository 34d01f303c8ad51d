// What a door means. It shows that someone passed, but not who, nor which way.
import { HOUR_MS, MINUTE_MS } from "../../platform/time.ts";
import type { Draft } from "../draft.ts";
import type { SensorPlace, Settings } from "../settings.ts";
import type { State } from "../state.ts";
import { localTimeOf } from "./hours.ts";

/** Sensors by the door go on seeing him for a moment after he opens it, and he may open it twice. */
export const PASSING_MS = 3 * MINUTE_MS;
/** Time to fetch a coat and a stick before closing it. */
const DOOR_AJAR_MS = 15 * MINUTE_MS;
/** After less silence than this, a second door is as likely to be him leaving as him coming in. */
export const SHORTEST_OUTING_MS = 10 * MINUTE_MS;
const LONGEST_CALL_MS = 10 * HOUR_MS;
const NIGHT = { from: 23 * 60, until: 5 * 60 };

export function leadsOutside({ role, isBathroom }: SensorPlace): boolean {
  return role === "door" && !isBathroom;
}

/** Only with a motion sensor does silence after a door say anything. */
export function seesOutings({ sensors }: Settings): boolean {
  return sensors.some(leadsOutside) && sensors.some(({ role }) => role === "motion");
}

/** A door and then silence. */
export function isOut({ routine: { lastLife, lastDoorMs } }: State): boolean {
  return lastDoorMs !== null && lastLife !== null && lastLife.ms - lastDoorMs <= PASSING_MS;
}

/** Whether a door that opens now ends an outing. */
export function isHomecoming(draft: Draft): boolean {
  const { state, now } = draft;
  // His carer may have put him to bed and left, and this may be him wandering out.
  if (mayHaveBeenCaller(state) && isNightForDoors(draft)) return false;
  return isOut(state) && now.ms - (state.routine.lastLife?.ms ?? now.ms) >= SHORTEST_OUTING_MS;
}

export function mayHaveBeenCaller({ routine: { callerMs, lastDoorMs } }: State): boolean {
  return (lastDoorMs ?? Infinity) - (callerMs ?? -Infinity) <= LONGEST_CALL_MS;
}

/** Call it before this sign of life is noted. */
export function passDoor(draft: Draft): void {
  const { routine } = draft.state;
  const { ms } = draft.now;
  if (isHomecoming(draft)) {
    routine.cameInMs = ms;
    delete routine.callerMs;
    delete routine.plan;
  }
  routine.lastDoorMs = ms - (routine.cameInMs ?? -Infinity) <= PASSING_MS ? null : ms;
  delete routine.room;
}

export function closeDoor({ state: { routine }, now }: Draft): void {
  if (now.ms - (routine.lastDoorMs ?? -Infinity) <= DOOR_AJAR_MS) routine.lastDoorMs = now.ms;
}

/** He is still in, well after the door, so it was not him leaving. Call it before this sign of life is noted. */
export function noteStayedIn({ state, now }: Draft): void {
  const { routine } = state;
  if (isOut(state) && now.ms - (routine.lastDoorMs ?? now.ms) > PASSING_MS)
    routine.callerMs = routine.lastDoorMs ?? now.ms;
}

export function isNightForDoors(draft: Draft): boolean {
  const minute = localTimeOf(draft, draft.now)?.minuteOfDay;
  return minute !== undefined && (minute >= NIGHT.from || minute < NIGHT.until);
}
