// What a contact sees behind a link. It holds nothing about the home, and nothing from the request.
import type { Action } from "../../../platform/channels/channel.ts";

export type Saying = "ask" | Action | "waiting" | "badLink" | "failed";

const WORDS = {
  zh: {
    title: "小暖",
    buttons: { accept: "我来处理", close: "处理完毕" },
    ask: "请按一个按钮，回复刚才那条消息。只打开这个页面不算回复。",
    accept:
      "设备已收到您的回复。请马上联系老人或赶过去，确认平安后再按“处理完毕”。如果又收到警报，请用新消息里的链接。",
    close: "设备已收到您的回复。如果又收到警报，请用新消息里的链接。",
    waiting: "您的回复已保存，但设备还没有来取：它可能断网了，也可能这件事已经结束。请直接打电话确认。",
    badLink: "这个链接不完整或已失效。请直接打电话确认。",
    failed: "没能确认您的回复。请再试一次，或直接打电话确认。",
  },
  en: {
    title: "Xiaonuan",
    buttons: { accept: "I'm on it", close: "It's over" },
    ask: "Press a button to answer that message. Opening this page is not an answer.",
    accept:
      "The device has your answer. Get help there now, and press “It's over” once all is well. If another alert comes, use its link.",
    close: "The device has your answer. If another alert comes, use its link.",
    waiting:
      "Your answer is saved, but the device has not collected it. It may be offline, or the incident may be over. Ring to find out.",
    badLink: "This link is incomplete, or no longer works. Ring to find out how things are.",
    failed: "Your answer could not be confirmed. Try again, or ring to find out how things are.",
  },
};

const STYLE = `body{font:1.25rem/1.5 system-ui,sans-serif;max-width:28rem;margin:2rem auto;padding:0 1rem}
button{display:block;width:100%;margin:1.25rem 0;padding:1rem;font:inherit;border:2px solid #9a3412;border-radius:.5rem;background:#fff;color:#9a3412}
button[value=accept]{background:#9a3412;color:#fff}`;

const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy":
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'",
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-robots-tag": "noindex",
};

export function relayPage(status: number, language: keyof typeof WORDS, saying: Saying, offered: Action[]): Response {
  const words = WORDS[language];
  const buttons = offered
    .filter((action) => action !== saying && saying !== "close")
    .map((action) => `<button name="action" value="${action}">${words.buttons[action]}</button>`);
  const html = `<!doctype html><html lang="${language}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${words.title}</title><style>${STYLE}</style>
<main><h1>${words.title}</h1><p>${words[saying]}</p><form method="post">${buttons.join("")}</form></main></html>`;
  return new Response(html, { status, headers: HEADERS });
}
