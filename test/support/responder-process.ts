// `nuan responder` in a process of its own, and what a device sends it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { CHECKSUM_HEADER, checksumOf } from "../../sync/protocol/envelope.ts";
import type { Location } from "../../sync/responder/storage/storage.ts";
import { eventually, NUAN } from "./nuan.ts";
import { ask } from "./responder.ts";

export const flagsFor = (location: Location) =>
  "dataDir" in location ? ["--data", location.dataDir] : ["--database", location.databaseUrl];

export async function runResponder(args: string[], env = {}) {
  const child = spawn(process.execPath, [NUAN, "responder", ...args], { env: { ...process.env, ...env } });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  const closed = once(child, "close");
  const kill = async (signal: NodeJS.Signals = "SIGKILL") => {
    child.kill(signal);
    return (await closed)[0];
  };
  onTestFinished(() => kill());
  await eventually(() => output.includes("Listening on") || child.exitCode !== null);
  const origin = /Listening on (\S+)\/v1/.exec(output)?.[1];
  if (!origin) throw new Error(output);
  return { origin, url: `${origin}/v1`, pid: child.pid!, kill, output: () => output };
}

/** What a responder's process has used so far, by its own metrics. */
export async function usageOf({ origin }: { origin: string }) {
  const { text } = await ask(origin, undefined, "GET /metrics");
  const read = (name: string) => Number(new RegExp(`^${name} (.*)`, "m").exec(text)![1]);
  return { rssMiB: read("process_resident_memory_bytes") / 2 ** 20, cpuMs: read("process_cpu_seconds_total") * 1000 };
}

export const BEAT = { version: "0.1.0", parts: { guardian: "ok", mind: "ok", camera: "off" } };
export const CHAT = { model: "its-own", messages: [{ role: "user" as const, content: "今天冷不冷" }] };

export function upload(origin: string, token: string, date: string, fields: object = {}) {
  const body = `${JSON.stringify({ version: 1, date, rewrite: "rewritten", ...fields }, null, 2)}\n`;
  return ask(origin, token, `PUT /v1/snapshots/${date}`, body, { [CHECKSUM_HEADER]: checksumOf(body) });
}

export const watchBy = (urls: string[], afterS = 300) => ({
  after_s: afterS,
  timezone: "Asia/Shanghai",
  texts: { dark: "{since} 起没有消息", back: "恢复了" },
  recipients: urls.map((url) => ({ contact: "小王", via: "webhook", url })),
});
