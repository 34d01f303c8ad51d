// A WeCom (企业微信) group robot. It only sends, and it answers HTTP 200 even when it fails.
import { z } from "zod";
import type { Channel } from "./channel.ts";
import { exchange, isSuccess, refusal, tooFast } from "./http.ts";
import { fit, utf8Bytes, withoutMentions } from "./plain-text.ts";

export const MAX_TEXT_BYTES = 2048;
const TOO_FAST = 45009;
/** Its limit is counted by the minute. */
const PAUSE_S = 60;
const CAUSES: Record<number, string> = { 93000: "the robot's key is wrong", 40058: "the text was refused" };

const result = z.object({ errcode: z.int() });

export function wecom(url: string): Channel {
  return async (letter, signal) => {
    const text = {
      content: fit(withoutMentions(letter.text), MAX_TEXT_BYTES, utf8Bytes),
      ...(letter.urgency === "emergency" && { mentioned_list: ["@all"] }),
    };
    const { response, body } = await exchange({ url, body: { msgtype: "text", text } }, result, signal);
    if (!isSuccess(response) || !body) throw refusal(response);
    if (body.errcode === TOO_FAST) throw tooFast("too many messages", PAUSE_S);
    if (body.errcode !== 0) throw new Error(CAUSES[body.errcode] ?? `WeCom error ${body.errcode}`);
  };
}
