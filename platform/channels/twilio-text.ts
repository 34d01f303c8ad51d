// Text messages through Twilio, for what a call can't carry. Replies are fetched, so no port is opened at home.
import { z } from "zod";
import { type Clock, sleep } from "../clock.ts";
import type { Offer, Typed } from "./channel.ts";
import { exchange, isSuccess, refusal, type Request, withLimit } from "./http.ts";
import type { Listener } from "./listener.ts";
import { fit, utf16Units } from "./plain-text.ts";
import type { TwilioCall } from "./twilio.ts";

const MAX_CHARACTERS = 1600;
const POLL_MS = 5000;
const REQUEST_LIMIT_MS = 10_000;
const REPLIES_AT_ONCE = 10;
const LINE = "twilio";

type Phones = Omit<TwilioCall, "voice">;

/** Twilio's own clock orders a reply against the texts, so a wrong clock at home does no harm. */
const stamped = z.object({ date_created: z.string().transform(Date.parse) });
const inbox = z.object({ messages: z.array(stamped.extend({ sid: z.string(), body: z.string() })) });

function messages({ baseUrl, accountSid, token }: Phones, query = ""): Request {
  return {
    url: `${baseUrl}/2010-04-01/Accounts/${accountSid}/Messages.json${query}`,
    headers: { authorization: `Basic ${Buffer.from(`${accountSid}:${token}`).toString("base64")}` },
  };
}

export async function twilioText(phones: Phones, text: string, signal: AbortSignal, offer: Offer): Promise<void> {
  const form = new URLSearchParams({
    To: phones.phone,
    From: phones.from,
    Body: fit(text, MAX_CHARACTERS, utf16Units),
  });
  const { response, body } = await exchange({ ...messages(phones), body: form }, stamped, signal);
  if (!isSuccess(response)) throw refusal(response);
  if (body) offer.onSent?.({ line: LINE, place: body.date_created });
}

/** The latest texts come each time, so `onTyped` sees old ones again. */
export function twilioListener(phones: Phones, clock: Clock, onTyped: (typed: Typed) => Promise<unknown>): Listener {
  const query = new URLSearchParams({ To: phones.from, From: phones.phone, PageSize: String(REPLIES_AT_ONCE) });
  const request = messages(phones, `?${query.toString()}`);
  return async (signal, onWorking) => {
    while (!signal.aborted) {
      const { response, body } = await withLimit({ clock, limitMs: REQUEST_LIMIT_MS, signal }, (limited) =>
        exchange(request, inbox, limited),
      );
      if (!isSuccess(response) || !body) throw refusal(response);
      onWorking();
      for (const { sid: id, body: text, date_created: sentWallMs } of body.messages.toReversed())
        await onTyped({ text, id, sentWallMs, after: { line: LINE, place: sentWallMs } });
      await sleep(clock, POLL_MS, signal);
    }
  };
}
