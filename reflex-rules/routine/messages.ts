// What the rules of routine have to say, as data.
import type { Moment } from "../../platform/time.ts";

export type RoutineCause = "not_up" | "no_sign_of_life" | "long_in_bathroom";

/** What an alarm about silence tells the family besides its cause. */
export interface Silence {
  since: Moment;
}

export type RoutineSpeech = { key: "routine_noted" };

export type RoutineNotice = { key: "long_out" | "unseen"; since: Moment } | { key: "back_home" };

export const KIND_OF_ROUTINE_NOTICE = {
  long_out: "routine",
  unseen: "routine",
  back_home: "away",
} as const satisfies Record<RoutineNotice["key"], string>;

/** These can't wait for a contact's chosen hours. */
export const PRESSING_ROUTINE_NOTICES: readonly string[] = ["unseen"] satisfies RoutineNotice["key"][];
