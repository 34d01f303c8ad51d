// What he hears, and what the family reads, when he has said something worrying.
import type { Worry } from "../../../language/gist.ts";
import type { Language } from "../../../language/language.ts";
import type { Confided, Notice, WorrySpeech } from "../../../reflex-rules/effects.ts";
import type { Wording } from "./phrases.ts";

export const TOPICS: Record<Confided["about"], Record<Language, string>> = {
  emergency: { en: "being hurt or taken ill", zh: "受了伤或者身体不对劲" },
  self_harm: { en: "not wanting to live", zh: "不想活了" },
  fall: { en: "a fall", zh: "摔过跤" },
  head: { en: "a knock on the head", zh: "磕到了头" },
  food: { en: "going without food or drink", zh: "吃不上饭或者喝不上水" },
  heat: { en: "a home that is too cold or too hot, or has no power or water", zh: "家里太冷、太热，或者停水停电" },
  despair: { en: "feeling hopeless", zh: "觉得活着没盼头" },
  pills: { en: "being without medicine", zh: "药断了" },
  unwell: { en: "feeling unwell", zh: "身体不舒服" },
  low: { en: "feeling low or lonely", zh: "心里不好受" },
};

const OFFERS: Partial<Record<Worry, Record<Language, string>>> = {
  pills: { en: "Shall I tell your family about your medicine?", zh: "药的事，要我告诉家里人吗？" },
  unwell: { en: "Shall I tell your family that you're not well?", zh: "您不舒服，要我告诉家里人吗？" },
};

export const WORRY_SPEECH: Record<Language, Wording<WorrySpeech>> = {
  en: {
    worry_told: (_, { hasContacts }) =>
      `I'm glad you told me. ${hasContacts ? "I'll let your family know." : "Please tell someone you trust, or your doctor."}`,
    worry_offer: ({ about }) => OFFERS[about]?.en ?? "Shall I ask your family to ring you?",
    telling_family: () => "All right. I'll let them know.",
    telling_anyway: () => "I'm glad to hear it. I'll still let your family know, to be safe.",
  },
  zh: {
    worry_told: (_, { hasContacts }) =>
      `您说出来就好。${hasContacts ? "我跟家里人说一声。" : "请跟信得过的人或者医生也说一声。"}`,
    worry_offer: ({ about }) => OFFERS[about]?.zh ?? "要我请家里人给您打个电话吗？",
    telling_family: () => "好的，我这就告诉他们。",
    telling_anyway: () => "没事就好。保险起见，我还是跟家里人说一声。",
  },
};

export const WORRY_NOTICE: Record<Language, Wording<Notice & { key: "worry" }>> = {
  en: {
    worry: ({ about, words, isAfterAllWell }, { person }) =>
      `${person} seemed to speak of ${TOPICS[about].en}${words === null ? ", and asked me to keep it private" : `: "${words}"`}.` +
      `${isAfterAllWell ? " I asked, and was told that all is well." : ""} Please ring soon.`,
  },
  zh: {
    worry: ({ about, words, isAfterAllWell }, { person }) =>
      `${person}好像说到${TOPICS[about].zh}${words === null ? "，还让我别说出去" : `：“${words}”`}。` +
      `${isAfterAllWell ? "我问过了，老人说没事。" : ""}请尽快打个电话。`,
  },
};
