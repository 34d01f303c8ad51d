// A telephone call through Twilio, which reads the letter aloud. It is delivered once the call is picked up.
import { z } from "zod";
import { type Clock, sleep } from "../clock.ts";
import { type Letter, RetryLater } from "./channel.ts";
import { exchange, isSuccess, refusal, withLimit } from "./http.ts";
import { fit } from "./plain-text.ts";

/** Time to place the call, to let it ring out, and to learn how it ended. */
export const CALL_LIMIT_MS = 75_000;

const RING_S = 40;
const POLL_MS = 2000;
const REQUEST_LIMIT_MS = 10_000;
const REDIAL_MS = 60_000;
const READINGS = 3;
const KEY_WAIT_S = 10;
/** With its escapes. This keeps the whole document under Twilio's 4,000. */
const MAX_SPOKEN_CHARACTERS = 3000;
const CAUSES: Record<number, string> = {
  20003: "the account or its token is wrong",
  21210: "the account may not call from that number",
  21211: "the phone number is not valid",
  21215: "the account may not call that country",
  21219: "a trial account calls only verified numbers",
};

export interface TwilioCall {
  baseUrl: string;
  accountSid: string;
  token: string;
  from: string;
  phone: string;
  voice: { name: string; language: string };
}

const resource = z.union([
  z.object({ sid: z.string().regex(/^\w+$/), status: z.string() }),
  z.object({ code: z.int() }),
]);

const escapeXml = (text: string): string => text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Twilio posts the key that is pressed to `url`, which must be public. */
export interface Keypad {
  url: string;
  prompt: string;
}

export type Ring = (letter: Letter, signal: AbortSignal, keypad?: Keypad) => Promise<void>;

export function twilio({ baseUrl, accountSid, token, from, phone, voice }: TwilioCall, clock: Clock): Ring {
  const calls = `${baseUrl}/2010-04-01/Accounts/${accountSid}/Calls`;
  const headers = { authorization: `Basic ${Buffer.from(`${accountSid}:${token}`).toString("base64")}` };

  async function ask(
    url: string,
    signal: AbortSignal,
    form?: URLSearchParams,
  ): Promise<{ sid: string; status: string }> {
    const { response, body } = await withLimit({ clock, limitMs: REQUEST_LIMIT_MS, signal }, (limited) =>
      clock.hold(exchange({ url, headers, body: form }, resource, limited)),
    );
    if (body && "code" in body) throw refusal(response, CAUSES[body.code] ?? `Twilio error ${body.code}`);
    if (!body || !isSuccess(response)) throw refusal(response);
    return body;
  }

  return async ({ text }, signal, keypad) => {
    const spoken = escapeXml(
      fit(keypad ? `${text} ${keypad.prompt}` : text, MAX_SPOKEN_CHARACTERS, (part) => escapeXml(part).length),
    );
    const say = `<Say voice="${voice.name}" language="${voice.language}" loop="${READINGS}">${spoken}</Say>`;
    const gather = keypad && `<Gather numDigits="1" timeout="${KEY_WAIT_S}" action="${escapeXml(keypad.url)}">`;
    const twiml = `<Response>${gather ? `${gather}${say}</Gather>` : say}</Response>`;
    const form = { To: phone, From: from, Timeout: String(RING_S), Twiml: twiml };
    let call = await ask(`${calls}.json`, signal, new URLSearchParams(form));
    while (call.status !== "in-progress" && call.status !== "completed") {
      if (call.status === "busy") throw new RetryLater("the line was busy", REDIAL_MS);
      if (call.status === "no-answer") throw new RetryLater("nobody picked up", REDIAL_MS);
      if (call.status === "failed" || call.status === "canceled") throw new Error("the call did not go through");
      await sleep(clock, POLL_MS, signal);
      if (signal.aborted) throw new Error("no answer in time");
      // The phone rings on whether or not we can ask about it, and giving up would place a second call.
      call = await ask(`${calls}/${call.sid}.json`, signal).catch(() => call);
    }
  };
}
