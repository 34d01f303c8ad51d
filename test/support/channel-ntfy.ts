import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { until } from "./channel-office.ts";
import { freePort } from "./free-port.ts";
import { scratch } from "./scratch.ts";

/** There once `.ci/ntfy` has been run. */
const NTFY = join(homedir(), ".cache/xiaonuan-test/ntfy/bin/ntfy");
export const hasNtfy = existsSync(NTFY);

/** The real ntfy server on loopback, and a phone that uses it. It ends with the test. */
export async function startNtfy({ isPrivate = false, settings = [] as string[] } = {}) {
  const folder = scratch({ "server.yml": "" });
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const env = {
    NTFY_CONFIG_FILE: join(folder, "server.yml"),
    NTFY_PASSWORD: "password",
    // Its in-memory cache drops a subscriber who arrives during a write, and a hand-moved clock never retries.
    NTFY_CACHE_FILE: join(folder, "cache.db"),
    NTFY_CACHE_STARTUP_QUERIES: "pragma journal_mode = WAL;",
    ...(isPrivate && { NTFY_AUTH_FILE: join(folder, "auth.db"), NTFY_AUTH_DEFAULT_ACCESS: "deny-all" }),
  };
  const server = spawn(NTFY, ["serve", "--listen-http", address, ...settings], { env, stdio: "ignore" });
  onTestFinished(async () => {
    if (server.kill("SIGKILL")) await once(server, "exit");
  });
  await until(() =>
    fetch(`${url}/v1/health`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );

  return {
    url,
    command: (...words: string[]) => execFileSync(NTFY, words, { env, encoding: "utf8", stdio: "pipe" }),
    async messages(topic: string, headers: Record<string, string> = {}): Promise<any[]> {
      const lines = await (await fetch(`${url}/${topic}/json?poll=1`, { headers })).text();
      return lines.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
    },
    /** As the app does. Resolves to the HTTP status. */
    async press(message: any, label: string) {
      const { url: target, method, headers, body } = message.actions.find((action: any) => action.label === label);
      return (await fetch(target, { method, headers, body })).status;
    },
  };
}
