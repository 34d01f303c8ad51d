// 5,000 devices on two replicas and PostgreSQL: left in peace, and then through kills and a crash of the database.
import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { systemClock } from "../../platform/system-clock.ts";
import { openSql, Storage } from "../../sync/responder/storage/storage.ts";
import { serve } from "../support/channel-server.ts";
import { lacks } from "../support/needs.ts";
import { startPostgres } from "../support/postgres.ts";
import { BEAT, flagsFor, runResponder, upload, watchBy } from "../support/responder-process.ts";
import { ask } from "../support/responder.ts";

const DEVICES = 5000;
const MINUTE_MS = 60_000;
const MINUTES = Number(process.env.NUAN_MINUTES ?? 3);
const DARK_AFTER_S = 90;
const DATE = "2026-03-01";
const NIGHT = {
  disposition: Array.from({ length: 40 }, (_, line) => ({ text: `${line} 儿子的事等他自己提`.repeat(2) })),
};

/** `isDark` picks the devices that stop after their first minute's requests. */
async function startFleet(isDark: (index: number) => boolean) {
  const [cluster, family] = [await startPostgres(), await serve()];
  onTestFinished(() => cluster.remove());
  const location = await cluster.newDatabase();
  const args = [...flagsFor(location), "--upstream", family.url, "--port", "0", "--alert-origin", family.url];
  const startReplica = () => runResponder(args, { NUAN_SEAL_KEY: "k".repeat(32) });
  const replicas = await Promise.all([startReplica(), startReplica()]);
  const storage = new Storage(await openSql(location, systemClock), systemClock);
  onTestFinished(() => storage.close());
  const devices = await storage.tokens.issue(
    Array.from({ length: DEVICES }, (_, index) => ({ device: `${index}`, role: "device" })),
  );
  const counts = { requests: 0, failures: 0 };
  const [tookMs, acknowledged] = [[] as number[], new Map<string, string>()];

  /** As behind a proxy: a request that fails goes to the other replica. */
  async function send(request: (origin: string) => ReturnType<typeof ask>) {
    for (const turn of [counts.requests++, counts.requests]) {
      const startMs = performance.now();
      const answer = await request(replicas[turn % 2]!.origin).catch(() => undefined);
      tookMs.push(performance.now() - startMs);
      if (answer?.status === 200) return answer;
      counts.failures += 1;
    }
    return undefined;
  }

  async function live({ device, token }: (typeof devices)[number], index: number) {
    const startMs = performance.now() + (MINUTE_MS * index) / DEVICES;
    for (let minute = 0; minute < (isDark(index) ? 1 : MINUTES); minute++) {
      await setTimeout(Math.max(0, startMs + minute * MINUTE_MS - performance.now()));
      const receipt = await send((origin) => ask(origin, token, "POST /v1/heartbeat", BEAT));
      const watch = watchBy([`${family.url}/${device}`], DARK_AFTER_S);
      if (receipt?.json.watch === null) await send((origin) => ask(origin, token, "PUT /v1/watch", watch));
      const stored = !acknowledged.has(device!) && (await send((origin) => upload(origin, token, DATE, NIGHT)));
      if (stored) acknowledged.set(device!, stored.json.checksum);
    }
  }

  async function finish() {
    const held = new Map<string, string>();
    for (let page = { cursor: "0", more: true }; page.more;) {
      const next = await storage.snapshots.page(null, Number(page.cursor), 100);
      for (const { device, checksum } of next.snapshots) held.set(device, checksum);
      page = next;
    }
    const lost = [...acknowledged].filter(([device, checksum]) => held.get(device) !== checksum).length;
    const p99Ms = Math.round(tookMs.sort((a, b) => a - b)[Math.floor(tookMs.length * 0.99)]!);
    console.log({ ...counts, p99Ms, acknowledged: acknowledged.size, lost });
    expect([acknowledged.size, lost]).toEqual([DEVICES, 0]);
  }
  return { cluster, family, replicas, startReplica, counts, finish, living: Promise.all(devices.map(live)) };
}

async function usageOf({ origin }: { origin: string }) {
  const { text } = await ask(origin, undefined, "GET /metrics");
  const read = (name: string) => Number(new RegExp(`^${name} (.*)`, "m").exec(text)![1]);
  return {
    rssMiB: Math.round(read("process_resident_memory_bytes") / 2 ** 20),
    cpuS: read("process_cpu_seconds_total"),
  };
}

test.skipIf(lacks("postgres"))("steady: no error, and flat memory", async () => {
  const { replicas, living, finish, counts, family } = await startFleet(() => false);
  const samples = [];
  for (let half = 1; half <= 2 * MINUTES; half++) {
    await setTimeout(MINUTE_MS / 2);
    samples.push(await Promise.all(replicas.map(usageOf)));
    console.log(`${half * 30} s`, JSON.stringify(samples.at(-1)));
  }
  await living;
  await finish();
  expect([counts.failures, family.requests.length]).toEqual([0, 0]);
  for (const [index, { rssMiB }] of samples.at(-1)!.entries())
    expect(rssMiB / samples[1]![index]!.rssMiB).toBeLessThan(1.1);
});

test.skipIf(lacks("postgres"))("faults: no snapshot lost, and one alarm for each dark device", async () => {
  const isDark = (index: number) => index < 1000 && index % 10 === 0;
  const { cluster, family, replicas, startReplica, living, finish } = await startFleet(isDark);
  await setTimeout(20_000);
  await replicas[0].kill();
  replicas[0] = await startReplica();
  await setTimeout(5000);
  await cluster.crash();
  await setTimeout(5000);
  // The first letter gets no answer, and its replica is killed while it waits for one.
  family.next.push("hang");
  await cluster.start();
  while (family.requests.length === 0) await setTimeout(100);
  await setTimeout(3000);
  await replicas[senderOf(family.requests[0]!.response.socket!.remotePort!, replicas)]!.kill();
  await living;
  await finish();

  const told = family.requests.slice(1).map(({ path, json }) => `${json.kind} ${path}`);
  const ids = new Set(family.requests.map(({ json }) => json.id));
  console.log({ delivered: told.length, ids: ids.size });
  const dark = Array.from({ length: DEVICES }, (_, index) => index).filter(isDark);
  expect(told.sort()).toEqual(dark.map((index) => `dark /${index}`).sort());
  expect(ids.size).toBe(dark.length);
});

/** Which of these processes has the connection from this port. */
function senderOf(port: number, replicas: { pid: number }[]) {
  const owners = execFileSync("ss", ["-Htnp", `sport = :${port}`], { encoding: "utf8" });
  return replicas.findIndex(({ pid }) => owners.includes(`pid=${pid},`));
}
