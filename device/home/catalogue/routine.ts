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

/** Rounded up, so that "within" stays true: to five minutes, and from two hours on to half an hour. */
function rounded(minutes: number): { count: number; isHours: boolean } {
  const isHours = minutes > 115;
  return { count: isHours ? Math.ceil(minutes / 30) / 2 : Math.ceil(minutes / 5) * 5, isHours };
}

function inEnglish(minutes: number): string {
  const { count, isHours } = rounded(minutes);
  return `${count} ${isHours ? "hours" : "minutes"}`;
}

function inMandarin(minutes: number): string {
  const { count, isHours } = rounded(minutes);
  return `${count === 2 ? "两" : count}${isHours ? "个小时" : "分钟"}`;
}

export const ROUTINE: Record<Language, RoutineWords> = {
  en: {
    speech: {
      gentle_ask: (_, { person }) => `${person}, I haven't heard you for a while. Is all well?`,
      gentle_ask_again: () => "Just so I'm sure, are you feeling well? Yes or no?",
      glad_to_hear: () => "Good. I'm glad to hear it.",
      plan_over: () => "All right. I'll keep an ear out as usual.",
      plan_noted: ({ kind, until, minutes, isTooLong }, { spoken }) => {
        const when = until && (until.wallMs === null ? `in ${inEnglish(minutes)}` : spoken(until));
        if (kind === "nap")
          return when
            ? `Have a good rest. I'll expect you up ${when}.`
            : `Have a good rest. I'll let you sleep for ${inEnglish(minutes)} at least.`;
        if (when) return `All right, you're going out. I'll expect you back ${when}.`;
        const longer = isTooLong ? " For longer, ask your family to switch on away mode." : "";
        return `All right, you're going out. I'll expect you back within ${inEnglish(minutes)}.${longer}`;
      },
    },
    notice: {
      long_out: ({ since }, { person, written }) =>
        `No sign of ${person} since the door opened (${written(since)}). That may be an outing, or a visitor leaving. Please ring to check. For a longer stay, switch on away mode.`,
      out_at_night: ({ since }, { person, written }) =>
        `${person}'s door opened in the night (${written(since)}), and nobody has been seen at home since. Please ring to check.`,
      not_back: ({ since, due }, { person, written }) =>
        `${person} spoke of going out${due ? ` until ${written(due)}` : ""}, and has not been seen at home since ${written(since)}. Please ring to check.`,
      never_left: ({ since }, { person, written }) =>
        `${person} spoke of going out, but the door has not opened, and there has been no sign of life since ${written(since)}. Please ring to check.`,
      unseen: ({ since, isBlind }, { person, written }) =>
        `No sign of ${person} since ${written(since)}${isBlind ? ", but a motion or door sensor is quiet" : ""}. Please ring to check.`,
      still_unseen: ({ since }, { person, written }) =>
        `The alert was closed, but there has been no sign of ${person} since ${written(since)}. Please check. If ${person} is staying elsewhere, switch on away mode.`,
      seen_again: ({ since }, { person, written }) =>
        `There is a sign of life at ${person}'s home again, the first since ${written(since)}.`,
      stirred: ({ since, isDoor }, { person, written }) =>
        `${isDoor ? `${person}'s door opened` : `There was movement at ${person}'s home`} (${written(since)}). That does not show how ${person} is, so the alert stays open. Please check, and close it if all is well.`,
      visited: ({ since }, { person, written }) =>
        `Someone was at ${person}'s home (${written(since)}), and seems to have left. Away mode is still on.`,
      back_home: (_, { person }) =>
        `Someone is at ${person}'s home, so away mode has ended and reminders are back on. Please confirm that the medicines are still right.`,
      away_over: (_, { person }) =>
        `Away mode has reached its end date, but ${person} has not been seen at home. Reminders and check-ins are back on. If the stay is longer, switch it on again.`,
    },
    cause: {
      not_up: "Nobody is up, well past the usual time.",
      no_sign_of_life: "There has been no sign of life for longer than usual.",
      long_in_bathroom: "Someone has been in the bathroom for a long time.",
    },
    silence: ({ since, room, usualMinutes, isAfterDoor, stirred }, { person, written }) =>
      [
        `Last sign of life: ${written(since)}${room ? ` (${room})` : ""}.`,
        isAfterDoor ? ` The door opened then, so ${person} may be out.` : "",
        usualMinutes ? ` At that time of day, ${person} usually moves within ${inEnglish(usualMinutes)} here.` : "",
        stirred ? ` Since the alarm, a sensor has seen someone (${written(stirred)}).` : "",
      ].join(""),
  },
  zh: {
    speech: {
      gentle_ask: (_, { person }) => `${person}，有一阵子没听到您的动静了，您还好吗？`,
      gentle_ask_again: () => "我再问一句，您身体还好吗？",
      glad_to_hear: () => "那就好。",
      plan_over: () => "好的，我照常留意着。",
      plan_noted: ({ kind, until, minutes, isTooLong }, { spoken }) => {
        const when = until && (until.wallMs === null ? `${inMandarin(minutes)}以后` : spoken(until));
        if (kind === "nap")
          return when ? `好，您歇着，我等您${when}起来。` : `好，您歇着，${inMandarin(minutes)}以内我不问您。`;
        if (when) return `好，您出门慢点，我等您${when}回来。`;
        const longer = isTooLong ? "要是更久，请让家里人打开外出模式。" : "";
        return `好，您出门慢点，我等您${inMandarin(minutes)}以内回来。${longer}`;
      },
    },
    notice: {
      long_out: ({ since }, { person, written }) =>
        `${person}家的门在${written(since)}开过以后，一直没有动静。可能是出门了，也可能是客人走了。请打个电话问问。要是住院或者出远门，请打开外出模式。`,
      out_at_night: ({ since }, { person, written }) =>
        `${person}家的门夜里（${written(since)}）开过，之后家里一直没有动静。请打个电话问问。`,
      not_back: ({ since, due }, { person, written }) =>
        `${person}说要出门${due ? `，${written(due)}回来` : ""}，可是从${written(since)}起家里一直没有动静。请打个电话问问。`,
      never_left: ({ since }, { person, written }) =>
        `${person}说要出门，可是门一直没开过，从${written(since)}起也没有动静。请打个电话问问。`,
      unseen: ({ since, isBlind }, { person, written }) =>
        `从${written(since)}起没看到${person}的动静${isBlind ? "，不过有传感器没信号" : ""}。请打个电话问问。`,
      still_unseen: ({ since }, { person, written }) =>
        `警报已经关了，可是从${written(since)}起一直没看到${person}的动静。请再确认一下。要是住在别处，请打开外出模式。`,
      seen_again: ({ since }, { person, written }) => `${person}家里又有动静了（上一次是${written(since)}）。`,
      stirred: ({ since, isDoor }, { person, written }) =>
        `${person}家${isDoor ? "的门开过" : "里有动静"}（${written(since)}）。这还不能说明${person}没事，警报还开着。请确认一下，没事的话请关掉警报。`,
      visited: ({ since }, { person, written }) =>
        `${written(since)}有人到过${person}家，看样子已经走了。外出模式还开着。`,
      back_home: (_, { person }) => `${person}家里有人活动，外出模式已结束，吃药提醒恢复了。请确认用药有没有变化。`,
      away_over: (_, { person }) =>
        `外出模式到期了，可是还没看到${person}回家。吃药提醒和问候已经恢复。要是还没回来，请重新打开外出模式。`,
    },
    cause: {
      not_up: "过了平时起床的时间还没有动静。",
      no_sign_of_life: "没有动静的时间比平时长。",
      long_in_bathroom: "在卫生间待得太久。",
    },
    silence: ({ since, room, usualMinutes, isAfterDoor, stirred }, { written }) =>
      [
        `最后一次有动静：${written(since)}${room ? `（${room}）` : ""}。`,
        isAfterDoor ? "当时门开过，也可能是出门了。" : "",
        usualMinutes ? `平时这个钟点，这里${inMandarin(usualMinutes)}以内就会有动静。` : "",
        stirred ? `报警以后，传感器在${written(stirred)}看到过有人。` : "",
      ].join(""),
  },
};
