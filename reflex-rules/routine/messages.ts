// What the rules of routine have to say, as data.
import type { Moment } from "../../platform/time.ts";

export type RoutineCause = "not_up" | "no_sign_of_life" | "long_in_bathroom";

/** What an alarm about silence tells the family besides its cause. */
export interface Silence {
  since: Moment;
  room?: string;
  /** The longest silence known in that room at that time of day. */
  usualMinutes?: number;
  /** He may be out. */
  isAfterDoor?: true;
  /** The latest sign of life since the alarm, which may have been someone else's. */
  stirred?: Moment;
}

export type RoutineSpeech =
  | { key: "gentle_ask" | "gentle_ask_again" | "glad_to_hear" | "plan_over" }
  /** `isTooLong`: he named a time further off than a plan may run. */
  | { key: "plan_noted"; kind: "out" | "nap"; until: Moment | null; minutes: number; isTooLong: boolean };

export type RoutineNotice =
  | { key: "long_out" | "out_at_night" | "never_left" | "still_unseen" | "seen_again" | "visited"; since: Moment }
  /** `isBlind`: a motion or door sensor is quiet. */
  | { key: "unseen"; since: Moment; isBlind?: true }
  /** `due` is null if he did not say when he would be back. */
  | { key: "not_back"; since: Moment; due: Moment | null }
  /** A sign of life that does not end the alarm. */
  | { key: "stirred"; since: Moment; isDoor: boolean }
  | { key: "back_home" | "away_over" };

export const KIND_OF_ROUTINE_NOTICE = {
  long_out: "routine",
  out_at_night: "routine",
  not_back: "routine",
  never_left: "routine",
  unseen: "routine",
  still_unseen: "routine",
  seen_again: "routine",
  stirred: "routine",
  visited: "away",
  back_home: "away",
  away_over: "away",
} as const satisfies Record<RoutineNotice["key"], string>;

/** These can't wait for a contact's chosen hours, and nor can the news that ends them. */
export const PRESSING_ROUTINE_NOTICES: readonly string[] = [
  "long_out",
  "out_at_night",
  "not_back",
  "never_left",
  "unseen",
  "still_unseen",
  "seen_again",
  "stirred",
] satisfies RoutineNotice["key"][];
