// What the rules remember of his routine. It is stored as it is, so a new field is optional.
import type { Moment } from "../../platform/time.ts";
import type { LocalTime } from "../calendar.ts";

export interface Routine {
  /** Silence is counted from here, so a first start and away mode set it too. */
  lastLife: Moment | null;
  /** The last true sign of life. Absent until there has been one. */
  lastSeen?: Moment;
  lastDoorMs: number | null;
  /** The first sign of life on the latest day that had one. */
  up: LocalTime | null;
  upMinutes: number[];
  bathroom: { sensor: string; sinceMs: number; hasAsked: boolean } | null;
  /** The present silence has been acted on. */
  hasAsked: boolean;
  watchFromMs: number;
  outToldMs: number | null;
}

export interface Away {
  lastActivityMs: number;
}

export function initialRoutine(): Routine {
  return {
    lastLife: null,
    lastDoorMs: null,
    up: null,
    upMinutes: [],
    bathroom: null,
    hasAsked: false,
    watchFromMs: 0,
    outToldMs: null,
  };
}
