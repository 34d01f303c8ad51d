import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the ports that the system hands out, where any `listen(0)` could take one before its owner binds it. */
const FIRST_PORT = 20_000;
const PORTS_A_WORKER = 400;
const WORKERS = 30;

let turn = randomInt(PORTS_A_WORKER);

/** Each worker has ports of its own, and gives none twice running. */
export async function freePort(): Promise<number> {
  const worker = Number(process.env.VITEST_POOL_ID ?? 0) % WORKERS;
  const port = FIRST_PORT + worker * PORTS_A_WORKER + (turn++ % PORTS_A_WORKER);
  const server = createServer().listen(port, "127.0.0.1");
  const isFree = await once(server, "listening").then(Boolean, () => false);
  if (!isFree) return freePort();
  await once(server.close(), "close");
  return port;
}
