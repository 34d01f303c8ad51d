// A text message through Twilio, for what a call can't carry.
import { isSuccess, open, refusal } from "./http.ts";
import { fit, utf16Units } from "./plain-text.ts";
import type { TwilioCall } from "./twilio.ts";

const MAX_CHARACTERS = 1600;

export async function twilioText(
  { baseUrl, accountSid, token, from, phone }: Omit<TwilioCall, "voice">,
  text: string,
  signal: AbortSignal,
): Promise<void> {
  const request = {
    url: `${baseUrl}/2010-04-01/Accounts/${accountSid}/Messages.json`,
    headers: { authorization: `Basic ${Buffer.from(`${accountSid}:${token}`).toString("base64")}` },
    body: new URLSearchParams({ To: phone, From: from, Body: fit(text, MAX_CHARACTERS, utf16Units) }),
  };
  const response = (await open(request, signal)).destroy();
  if (!isSuccess(response)) throw refusal(response);
}
