import { connectControl, type ControlClient } from "../device/guardian/control-socket.ts";
import type { Status } from "../device/guardian/status.ts";
import { requireFolder } from "../device/home/home.ts";
import { sleep } from "../platform/clock.ts";
import { systemClock } from "../platform/system-clock.ts";
import type { DrillState } from "../reflex-rules/effects.ts";
import { EXIT, print, printable, printError } from "./output.ts";
import { untilAskedToStop } from "./signals.ts";

const POLL_MS = 250;
const ANSWER_WITHIN_MS = 15_000;

const FAILURES: Partial<Record<DrillState, string>> = {
  unpressed: "no press came within 3 minutes; check the button with nuan doctor",
  unaccepted: "the drill ended before anyone accepted; check that the messages arrive, and can be answered",
  undelivered: "no alert was both delivered and answered; check the channels with nuan doctor",
  stopped: "the drill was stopped",
  interrupted: "a real alarm or a restart ended the drill; see nuan status",
};

interface Options {
  home: string;
  press?: boolean;
  stop?: boolean;
}

export default async function drill({ home, press, stop }: Options): Promise<number> {
  requireFolder(home);
  const guardian = await connectControl(home);
  if (!guardian) throw new Error(`no device is running in ${home}; start it with nuan run`);
  const order = (value: true | "press" | "stop"): Promise<unknown> =>
    guardian.ask({ type: "event", event: { drill: value } }, ANSWER_WITHIN_MS);
  if (stop) {
    await order("stop");
    print("No drill is under way now.");
    return EXIT.done;
  }
  if ((await statusOf(guardian)).incident) throw new Error("an incident is open, so there can be no drill now");

  await order(press ? "press" : true);
  if (!press) print("Press the help button now, once. Every message will be marked as a drill.");
  // A drill left armed would take his next real press for a test.
  let isStopping = false;
  void untilAskedToStop().then(() => (isStopping = true));
  const told = new Set<string>();
  for (;;) {
    if (isStopping) await order("stop");
    const { drill: latest } = await statusOf(guardian);
    for (const line of progressOf(latest).filter((news) => !told.has(news))) {
      told.add(line);
      print(printable(line));
    }
    const state = latest?.state ?? "interrupted";
    const failure = FAILURES[state];
    if (failure) printError(failure);
    if (failure || state === "passed") return failure ? EXIT.foundWrong : EXIT.done;
    await sleep(systemClock, POLL_MS);
  }
}

function progressOf(latest: Status["drill"]): string[] {
  if (!latest || latest.channels.length === 0) return [];
  const isOver = latest.state !== "alerting";
  const news = latest.channels.flatMap(({ contact, via, outcome }) => {
    const which =
      latest.channels.filter((each) => each.contact === contact).length > 1 ? `${contact} by ${via}` : contact;
    if (outcome === "delivered") return `Delivered to ${which}.`;
    return isOver
      ? `NOT delivered to ${which}.`
      : outcome === "failed"
        ? `Could not reach ${which}; still trying.`
        : [];
  });
  const verdict = latest.state === "passed" ? [`${latest.accepted_by} accepted. The drill has passed.`] : [];
  return ["The press has arrived. Waiting for someone to accept.", ...news, ...verdict];
}

async function statusOf(guardian: ControlClient): Promise<Status> {
  const response = await guardian.ask({ type: "status" }, ANSWER_WITHIN_MS);
  if (response?.type !== "status") throw new Error("the device stopped answering");
  return response.status;
}
