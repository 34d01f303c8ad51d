// Where the page is opened.
import { isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import type { ConsoleConfig } from "../home/console-config.ts";

export function isLoopback(address: string): boolean {
  return /^(localhost|\[?::1\]?|(::ffff:)?127(\.\d+){3})$/.test(address);
}

/** Whether the home means the page to be opened from other machines. */
export function isShared({ host, url }: ConsoleConfig): boolean {
  return url !== undefined || !isLoopback(host);
}

export function addressOf({ host, port, url }: ConsoleConfig): string {
  const isEvery = host === "0.0.0.0" || host === "::";
  const shown = isEvery ? (outwardAddress() ?? "127.0.0.1") : host;
  return url ?? `http://${isIPv6(shown) ? `[${shown}]` : shown}:${port}/`;
}

/** A browser sends a fragment to no server, so the code is in no proxy's log. */
export function pairingLink(config: ConsoleConfig, code: string): string {
  return `${addressOf(config)}#pair=${code}`;
}

function outwardAddress(): string | undefined {
  return Object.values(networkInterfaces())
    .flat()
    .find((each) => each?.family === "IPv4" && !each.internal)?.address;
}
