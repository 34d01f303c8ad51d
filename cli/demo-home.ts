// The demo home, with the keyboard and the family's page for its senses.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { clearLine, createInterface, cursorTo } from "node:readline";
import { parse, stringify } from "yaml";
import { DemoHome } from "../device/console/demo.ts";
import { CONFIG_FILE } from "../device/home/home.ts";
import type { Scenario } from "../device/simulator/scenario.ts";
import { sleep } from "../platform/clock.ts";
import { messageOf } from "../platform/errors.ts";
import { systemClock } from "../platform/system-clock.ts";
import { exampleFall } from "../reflex-rules/falls/example.ts";
import { print } from "./output.ts";
import { untilAskedToStop } from "./signals.ts";
import { paint, timeline } from "./timeline.ts";

const TIMING = { check_in: "15s", next_contact: "15s", all_contacts: "60s" };
const USUAL_PORT = 8300;
const POLL_MS = 50;

const GUIDE = `Type what he says, or:
  /drop     drop the sensor (the detector takes a few seconds)
  /button   press the help button        /ok      press the ok button
  /accept   accept, as the family        /close   close the incident, as the family
  /quit     stop, and remove the demo home`;

/** `homeDir` is where the scenario was played, so the home has its days and nights behind it. */
export async function runDemoHome(scenario: Scenario, homeDir: string, givenPort: number | undefined): Promise<void> {
  const stopping = untilAskedToStop();
  const port = givenPort ?? (await freePort(USUAL_PORT).catch(() => freePort(0)));
  const keys = { ...(parse(scenario.configText) as object), timing: TIMING, console: { port } };
  writeFileSync(join(homeDir, CONFIG_FILE), stringify(keys));
  print(`\n${paint(["bold", "underline"], "Now a demo home is running, at the pace of real time")} (${homeDir})`);

  let show = print;
  const home = await DemoHome.start(
    scenario,
    homeDir,
    timeline((text) => show(text)),
  );
  while (home.status().parts.console?.state === "starting") await sleep(systemClock, POLL_MS);
  if (home.status().parts.console?.state === "ok")
    print(`\nThe family's page is at ${paint("bold", `http://127.0.0.1:${port}/`)}\n`);

  if (process.stdin.isTTY) {
    print(`${GUIDE}\n`);
    const isScreen = process.stdout.isTTY;
    const keyboard = createInterface({ input: process.stdin, output: isScreen ? process.stdout : undefined });
    if (isScreen) {
      show = (text) => {
        clearLine(process.stdout, 0);
        cursorTo(process.stdout, 0);
        print(text);
        keyboard.prompt(true);
      };
    }
    keyboard.on("line", (line) => {
      if (line.trim() === "/quit") return keyboard.close();
      keyboard.prompt();
      obey(home, line.trim(), scenario).catch((error: unknown) => show(messageOf(error)));
    });
    keyboard.prompt();
    await Promise.race([once(keyboard, "close"), stopping]);
    show = print;
    keyboard.close();
  } else await stopping;
  await home.stop();
}

async function freePort(wanted: number): Promise<number> {
  const server = createServer().listen(wanted, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function obey(home: DemoHome, line: string, { config }: Scenario): Promise<void> {
  const relative = config.contacts[0]?.name;
  const events: Record<string, object> = {
    "/button": { button: "help" },
    "/ok": { button: "ok" },
    "/accept": { ack: relative },
    "/close": { close: relative },
  };
  if (line === "/drop") return home.guardian.sensors.play(exampleFall());
  const event = line.startsWith("/") ? events[line] : { interrupt: line };
  if (!event) throw new Error(GUIDE);
  if (line !== "") await home.send(event);
}
