// What he hears, and what the family reads, about his routine.
import type { Language } from "../../../language/language.ts";
import type { RoutineCause, RoutineNotice, RoutineSpeech, Silence } from "../../../reflex-rules/routine/messages.ts";
import type { Context, Wording } from "./phrases.ts";

interface RoutineWords {
  speech: Wording<RoutineSpeech>;
  notice: Wording<RoutineNotice>;
  cause: Record<RoutineCause, string>;
  silence: (silence: Silence, context: Context) => string;
}

export const ROUTINE: Record<Language, RoutineWords> = {
  en: {
    speech: { routine_noted: () => "All right." },
    notice: {
      long_out: ({ since }, { person, written }) =>
        `${person} seems to have gone out (${written(since)}), and has not been seen at home since. For a longer stay, switch on away mode.`,
      unseen: ({ since }, { person, written }) =>
        `No sign of ${person} since ${written(since)}, but a motion sensor is flat or quiet. Please ring to check.`,
      back_home: (_, { person }) =>
        `Someone is at ${person}'s home, so away mode has ended and reminders are back on. Please confirm that the medicines are still right.`,
    },
    cause: {
      not_up: "Nobody is up, well past the usual time.",
      no_sign_of_life: "There has been no sign of life for hours.",
      long_in_bathroom: "Someone has been in the bathroom for a long time.",
    },
    silence: ({ since }, { written }) => `Last sign of life: ${written(since)}.`,
  },
  zh: {
    speech: { routine_noted: () => "好的。" },
    notice: {
      long_out: ({ since }, { person, written }) =>
        `${person}在${written(since)}出门以后，家里一直没有动静。要是住院或者出远门，请打开外出模式。`,
      unseen: ({ since }, { person, written }) =>
        `从${written(since)}起没看到${person}的动静，不过有传感器没电或者没信号。请打个电话问问。`,
      back_home: (_, { person }) => `${person}家里有人活动，外出模式已结束，吃药提醒恢复了。请确认用药有没有变化。`,
    },
    cause: {
      not_up: "过了平时起床的时间还没有动静。",
      no_sign_of_life: "好几个小时没有动静。",
      long_in_bathroom: "在卫生间待得太久。",
    },
    silence: ({ since }, { written }) => `最后一次有动静：${written(since)}。`,
  },
};
