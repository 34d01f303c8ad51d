// What the responder writes for a device that can't, and the words around a relay's link.
import type { Language } from "../../../language/language.ts";

interface UplinkWords {
  /** The responder fills in `{since}`. */
  dark: (name: string) => string;
  back: (name: string) => string;
  /** Leads to the link, of an alert, or of a notice that follows one. */
  link: Record<"accept" | "answer", string>;
}

export const UPLINK_WORDS: Record<Language, UplinkWords> = {
  zh: {
    dark: (name) =>
      `${name}家的小暖从 {since} 起没有消息，可能是停电或断网。现在求助和跌倒警报可能发不出来，请打电话问问${name}。`,
    back: (name) => `${name}家的小暖已恢复联系（从 {since} 起曾中断）。`,
    link: { accept: "接手请打开：", answer: "在路上、到了或处理完毕，请打开：" },
  },
  en: {
    dark: (name) =>
      `Xiaonuan at ${name}'s home has been silent since {since}. The power or the internet may be off, so a call for help or a fall may not reach you. Please ring ${name}.`,
    back: (name) => `Xiaonuan at ${name}'s home is back, after being silent since {since}.`,
    link: { accept: "To accept, open: ", answer: "To say that you are coming, are there, or that it is over, open: " },
  },
};
