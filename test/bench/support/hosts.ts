// Xiaonuan and its peer, each in real processes on stand-ins of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { homeWith, ROOT, runDevice } from "../../support/nuan.ts";
import { ARTHUR, type Line, WANG } from "../../support/play.ts";
import { MODELS } from "../../support/sound.ts";
import { type Script, standInProviders } from "./providers.ts";
import { standInSoundCard } from "./sound-card.ts";

export const WAIT_MS = 1000;
export type Host = Awaited<ReturnType<typeof startPeer | typeof startOurs>>;

export async function startOurs(language: "zh" | "en", script: Script, keys: Line = {}, modelsDir = MODELS) {
  const [card, { url, log }] = [standInSoundCard(), await standInProviders(script)];
  const endpoint = { url, model: "stand-in" };
  const home = homeWith({
    person: language === "zh" ? WANG : ARTHUR,
    microphone: { end_of_turn: `${WAIT_MS}ms` },
    speaker: { player: "aplay" },
    responder: endpoint,
    transcriber: endpoint,
    voice: endpoint,
    ...keys,
  });
  const startMs = performance.now();
  const device = await runDevice(home, { args: ["--models", modelsDir], env: card.env });
  return {
    device,
    card,
    log,
    pid: device.child.pid!,
    startedInMs: performance.now() - startMs,
    invite: () => device.send({ button: "talk" }),
    stop: () => device.kill("SIGTERM"),
  };
}

export async function startPeer(language: "zh" | "en", script: Script) {
  const [card, { url, log }] = [standInSoundCard(), await standInProviders(script)];
  const settings = JSON.stringify({ url, language, waitMs: WAIT_MS });
  const startMs = performance.now();
  const child = spawn(process.execPath, [join(ROOT, "test/bench/peer/agent.js"), settings], {
    env: { ...process.env, ...card.env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const stop = async () => {
    child.stdin.end();
    await exited;
  };
  onTestFinished(stop);
  const failed = exited.then(() => Promise.reject(new Error("The peer ended. `npm run bench` installs it.")));
  await Promise.race([once(createInterface(child.stdout).on("line", warn), "line"), failed]);
  return { card, log, pid: child.pid!, startedInMs: performance.now() - startMs, invite: async () => undefined, stop };
}

function warn(line: string) {
  if (line !== "ready") process.stderr.write(`peer: ${line}\n`);
}
