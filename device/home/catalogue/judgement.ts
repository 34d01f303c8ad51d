// What the device says and writes when it is unsure of him, or the talk goes badly.
import type { Language } from "../../../language/language.ts";

type Cause = "rhythm" | "wording" | "behaviour" | "slow" | "broken" | "unclear";

export interface JudgementPhrases {
  spoken: Record<"toMe" | "noted" | "atLimit" | "offer" | "offerAlone" | "fetching" | "declined" | "paused", string>;
  /** For the family. None of it quotes him. */
  happened: Record<"low" | "pause" | "speech_change", string>;
  causes: Record<Cause, string>;
  tones: Record<"anxious" | "resisting" | "confirming", string>;
  why: (happened: string, causes: string[]) => string;
  notice: (name: string, why: string, episode: number) => string;
  wantsSomeone: (name: string) => string;
}

export const JUDGEMENT_PHRASES: Record<Language, JudgementPhrases> = {
  zh: {
    spoken: {
      toMe: "您是在跟我说话吗？",
      noted: "好，我照您说的改。",
      atLimit: "对不起，我只能调到这样了。",
      offer: "对不起，我好像没帮上忙，我会跟您家里人说一声。要不要请他们现在就联系您？",
      offerAlone: "对不起，我好像没帮上忙。要不要找个熟人聊聊？有急事就大声喊救命。",
      fetching: "好，我这就请家里人联系您。",
      declined: "好，听您的。",
      paused: "我先不闲聊了，过一会儿再陪您。求助、提醒和捎话都照常。",
    },
    happened: {
      low: "谈话很不顺，小暖提出请家人联系",
      pause: "连续三次谈话很不顺，小暖暂停闲聊半小时，求助、吃药和提醒照常",
      speech_change: "说话的样子突然变了，小暖询问了是否安好",
    },
    causes: {
      rhythm: "回答比平时短、迟或断续",
      wording: "用词比平时不快",
      behaviour: "比平时更常打断或拒绝",
      slow: "语速比平时慢得多",
      broken: "句子断断续续",
      unclear: "口齿比平时不清",
    },
    tones: { anxious: "听起来焦虑", resisting: "听起来抗拒", confirming: "在反复确认" },
    why: (happened, causes) => `${happened}。依据：${causes.join("；")}。`,
    notice: (name, why, episode) =>
      `${name}：${why}这不是紧急情况，方便时请打个电话。判断得对不对，可以给第 ${episode} 条记录做个标记。`,
    wantsSomeone: (name) => `${name}希望家里人现在联系一下。`,
  },
  en: {
    spoken: {
      toMe: "Were you talking to me?",
      noted: "All right, I'll do as you ask.",
      atLimit: "Sorry, that's as far as I can go.",
      offer: "Sorry, I don't seem to be helping, and I'll let your family know. Shall I ask them to get in touch now?",
      offerAlone:
        "Sorry, I don't seem to be helping. Is there someone you could talk to? If it's urgent, shout for help.",
      fetching: "All right, I'm asking your family to get in touch.",
      declined: "All right, as you wish.",
      paused: "I'll leave off chatting for a while. Calls for help, reminders and messages all still work.",
    },
    happened: {
      low: "A conversation went badly, and Xiaonuan offered to fetch someone",
      pause:
        "Three turns in a row went badly, so small talk is paused for half an hour; help, medicines and reminders go on",
      speech_change: "Their speech changed suddenly, and Xiaonuan asked whether they were all right",
    },
    causes: {
      rhythm: "answers were shorter, later or more halting than usual",
      wording: "the words were unhappier than usual",
      behaviour: "there was more interrupting or refusing than usual",
      slow: "speech was far slower than usual",
      broken: "sentences kept breaking off",
      unclear: "speech was less clear than usual",
    },
    tones: { anxious: "they sounded anxious", resisting: "they sounded unwilling", confirming: "they kept checking" },
    why: (happened, causes) => `${happened}. Why: ${causes.join("; ")}.`,
    notice: (name, why, episode) =>
      `${name}: ${why} This is no emergency, but a call may be welcome. You can mark episode ${episode} right, partly right or wrong.`,
    wantsSomeone: (name) => `${name} would like someone to get in touch now.`,
  },
};
