import { connect } from "node:net";
import { codeOf } from "../../platform/errors.ts";

const LIMIT_MS = 8000;

/** Connects, and hangs up without a word. Resolves with why it could not, which holds nothing of the address, or null. */
export function connectionProblem(address: string, signal: AbortSignal): Promise<string | null> {
  const { hostname, port, protocol } = new URL(address);
  const host = hostname.replace(/^\[|\]$/g, "");
  return new Promise((resolve) => {
    const socket = connect({
      host,
      port: Number(port || (protocol === "https:" ? 443 : 80)),
      signal,
      timeout: LIMIT_MS,
    });
    const end = (problem: string | null): void => {
      socket.destroy();
      resolve(problem);
    };
    socket.on("connect", () => end(null));
    socket.on("timeout", () => end("ETIMEDOUT"));
    socket.on("error", (error) => end(codeOf(error) ?? "no connection"));
  });
}
