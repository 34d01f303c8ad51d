import { connectControl, type ControlClient } from "../device/guardian/control-socket.ts";
import type { Status } from "../device/guardian/status.ts";
import { requireFolder } from "../device/home/home.ts";
import { sleep } from "../platform/clock.ts";
import { systemClock } from "../platform/system-clock.ts";
import type { DrillState } from "../reflex-rules/effects.ts";
import { EXIT, print, printable, printError } from "./output.ts";

const POLL_MS = 250;
const ANSWER_WITHIN_MS = 15_000;

const FAILURES: Partial<Record<DrillState, string>> = {
  unpressed: "no press came within 3 minutes; check the button with nuan doctor",
  unaccepted: "the drill ended before anyone accepted; check that the messages arrive, and can be answered",
  interrupted: "a real alarm or a restart ended the drill; see nuan status",
};

export default async function drill({ home, press }: { home: string; press?: boolean }): Promise<number> {
  requireFolder(home);
  const guardian = await connectControl(home);
  if (!guardian) throw new Error(`no device is running in ${home}; start it with nuan run`);
  if ((await statusOf(guardian)).incident) throw new Error("an incident is open, so there can be no drill now");

  await guardian.ask({ type: "event", event: { drill: press ? "press" : true } }, ANSWER_WITHIN_MS);
  if (!press) print("Press the help button now. Every message will be marked as a drill.");
  const told = new Set<string>();
  for (;;) {
    const status = await statusOf(guardian);
    for (const line of progressOf(status).filter((news) => !told.has(news))) {
      told.add(line);
      print(printable(line));
    }
    const state = status.drill?.state ?? "interrupted";
    const failure = FAILURES[state];
    if (failure) printError(failure);
    if (failure || state === "passed") return failure ? EXIT.foundWrong : EXIT.done;
    await sleep(systemClock, POLL_MS);
  }
}

function progressOf({ drill: latest, incident }: Status): string[] {
  if (latest?.state === "passed") return [`${latest.accepted_by} accepted. The drill has passed.`];
  if (latest?.state !== "alerting") return [];
  const settled = (incident?.contacts ?? []).filter(({ outcome }) => outcome !== "pending");
  const news = settled.map(({ contact, outcome }) =>
    outcome === "delivered" ? `Delivered to ${contact}.` : `Could not reach ${contact}; still trying.`,
  );
  return ["The press has arrived. Waiting for someone to accept.", ...news];
}

async function statusOf(guardian: ControlClient): Promise<Status> {
  const response = await guardian.ask({ type: "status" }, ANSWER_WITHIN_MS);
  if (response?.type !== "status") throw new Error("the device stopped answering");
  return response.status;
}
