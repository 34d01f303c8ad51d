// The commands of docs/setup.md, exactly as they stand there, on a real terminal and against the real ntfy server.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { findHardware } from "../../../device/setup/init/hardware.ts";
import { hasNtfy, startNtfy } from "../../support/channel-ntfy.ts";
import { serve } from "../../support/channel-server.ts";
import { lacks } from "../../support/needs.ts";
import { eventually, NUAN, ROOT } from "../../support/nuan.ts";
import { scratch } from "../../support/scratch.ts";

const UP = "\x1b[A";

const blockOf = (page: string) =>
  /<!-- first-drill\b.*-->\s*```sh\n([^`]+)```/.exec(readFileSync(join(ROOT, page), "utf8"))?.[1];

/** Runs the commands in an empty folder, stopping at the first that fails. */
function terminal(commands: string) {
  const folder = scratch();
  mkdirSync(join(folder, "empty"));
  writeFileSync(join(folder, "nuan"), `#!/bin/sh\nexec "${process.execPath}" "${NUAN}" "$@"`, { mode: 0o755 });
  const script = `trap 'status=$?; kill $(jobs -p); wait; echo "exit status $status"' EXIT
    stty cols 200 rows 50; cd empty; set -e
    ${commands}set +e`;
  writeFileSync(join(folder, "script"), script);
  const child = spawn("socat", ["-", "EXEC:bash script,pty,setsid,ctty,stderr"], {
    cwd: folder,
    env: { ...process.env, PATH: `${folder}:${process.env.PATH}` },
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (output += text));
  const screen = () => stripVTControlCharacters(output);
  const shows = async (text: string) => {
    await eventually(() => screen().includes(text) || screen().includes("exit status"));
    expect(screen()).toContain(text);
  };
  const answer = async (question: string, keys = "") => {
    await shows(question);
    child.stdin.write(`${keys}\r`);
  };
  return { screen, shows, answer };
}

test("the README has no other version of the commands", () => {
  expect([undefined, blockOf("docs/setup.md")]).toContain(blockOf("README.md"));
});

test.skipIf(!hasNtfy || lacks("socat"))("a daughter gets from an empty folder to an accepted drill", async () => {
  const [ntfy, monitor] = await Promise.all([startNtfy(), serve()]);
  const { screen, shows, answer } = terminal(blockOf("docs/setup.md")!);
  await answer("call him or her?", "Arthur");
  await answer("Which language");
  await answer("Their time zone", "Europe/London");
  for (const question of ["breakfast?", "Lunch?", "Dinner?", "go to bed?"]) await answer(question);
  await answer("Their address", "14 Mill Lane");
  await answer("Their own phone", "020 7946 0000");
  await answer("get in?", "Key at no. 12");
  await answer("number for an ambulance?");
  await answer("Who is told first?", "Ruth");
  await answer("How are they reached?");
  await answer("Which ntfy server?", ntfy.url);
  await answer("Who is told next?");
  await answer("ping monitor", monitor.url);
  // Whatever this machine has is left out.
  const { serialPorts, microphones, speakers } = findHardware();
  for (const port of serialPorts) await answer(`What is on ${port}?`);
  if (microphones.length > 0) await answer("Which microphone?", UP);
  if (speakers.length > 0) await answer("Which speaker?", UP);
  await shows(`${ntfy.url}/nuan-`);
  await answer("Save this home?");

  await shows("Delivered to Ruth.");
  const [topic = ""] = /nuan-[\da-f]{24}/.exec(screen()) ?? [];
  const alert = (await ntfy.messages(topic)).find(({ actions }) => actions);
  expect(alert.message).toMatch(/drill.*14 Mill Lane/is);
  await ntfy.press(alert, "I'm on it");
  await shows("Ruth accepted. The drill has passed.");
  await shows("exit status 0");
  expect(monitor.requests).not.toEqual([]);
});
