// Who is looking, and whether they may.
import type { Session, Signed } from "../api.ts";
import { ask, failureOf } from "./client.ts";
import { preference, Store } from "./store.ts";

const PAIRING = "#pair=";
const DEVICES = /iPhone|iPad|Android|Windows|Mac/;

/** Null until the console has answered. */
export const session = new Store<Session | null>(null);
export const shutOut = new Store<"unpaired" | "spent_link" | null>(null);
export const chosenContact = preference("contact");

/** Pairs first, if the address holds a code. Says whether the console answered and let us in. */
export async function signIn(): Promise<boolean> {
  try {
    const isLinkSpent = hasPairingCode() && !(await pair(location.hash.slice(PAIRING.length)));
    const answer = await unlessUnpaired(ask("GET api/session", {}));
    shutOut.set(answer ? null : isLinkSpent ? "spent_link" : (shutOut.value ?? "unpaired"));
    if (answer) session.set(answer);
    return answer !== null;
  } catch {
    return false;
  }
}

export function hasPairingCode(): boolean {
  return location.hash.startsWith(PAIRING);
}

/** A paired phone is its contact. On the device itself, the person says who they are. */
export function signature(): Signed {
  const { contact, contacts = [] } = session.value ?? {};
  return { contact: contact ?? contacts.find((name) => name === chosenContact.value) ?? contacts[0] };
}

async function pair(code: string): Promise<boolean> {
  const label = DEVICES.exec(navigator.userAgent)?.[0];
  const answer = await unlessUnpaired(ask("POST api/pair", { code, label }));
  // Only now, so that a code which never reached the device is tried again.
  history.replaceState(null, "", location.pathname);
  return answer !== null;
}

function unlessUnpaired(call: Promise<Session>): Promise<Session | null> {
  return call.catch((error: unknown) => {
    if (["unpaired", "invalid"].includes(failureOf(error).error)) return null;
    throw error;
  });
}
