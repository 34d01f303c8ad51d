// 5,000 devices on two replicas and PostgreSQL: left in peace, and then through kills and a crash of the database.
import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { systemClock } from "../../platform/system-clock.ts";
import { openSql, Storage } from "../../sync/responder/storage/storage.ts";
import { serve } from "../support/channel-server.ts";
import { lacks } from "../support/needs.ts";
import { startPostgres } from "../support/postgres.ts";
import { BEAT, flagsFor, runResponder, upload, usageOf, watchBy } from "../support/responder-process.ts";
import { ask } from "../support/responder.ts";
import { quantile } from "./support/figures.ts";

const DEVICES = Number(process.env.NUAN_DEVICES ?? 5000);
const MINUTE_MS = 60_000;
const RUN_MS = 1000 * Number(process.env.NUAN_SECONDS ?? 160);
const SAMPLE_MS = 20_000;
const MOST_GROWTH = 1.1;
const DARK_AFTER_S = 75;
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
  const causes = new Set<string>();
  const [tookMs, acknowledged] = [[] as number[], new Map<string, string>()];

  /** As behind a proxy: a request that fails goes to the other replica. */
  async function send(request: (origin: string) => ReturnType<typeof ask>) {
    for (const turn of [counts.requests++, counts.requests]) {
      const startMs = performance.now();
      const answer = await request(replicas[turn % 2]!.origin).catch(() => undefined);
      tookMs.push(performance.now() - startMs);
      if (answer?.status === 200) return answer;
      counts.failures += 1;
      causes.add(answer?.json?.error?.code ?? "no answer");
    }
    return undefined;
  }

  async function live({ device, token }: (typeof devices)[number], index: number) {
    const [startMs, lifeMs] = [performance.now(), isDark(index) ? MINUTE_MS : RUN_MS];
    for (let dueMs = (MINUTE_MS * index) / DEVICES; dueMs < lifeMs; dueMs += MINUTE_MS) {
      await setTimeout(Math.max(0, startMs + dueMs - performance.now()));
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
    const p99Ms = Math.round(quantile(tookMs, 0.99));
    console.log(`${counts.requests} requests, ${counts.failures} failed tries, p99 ${p99Ms} ms`, ...causes);
    console.log(`${acknowledged.size} of ${DEVICES} snapshots acknowledged, ${lost} lost`);
    expect([acknowledged.size, lost]).toEqual([DEVICES, 0]);
  }
  return { cluster, family, replicas, startReplica, counts, finish, living: Promise.all(devices.map(live)) };
}

test.skipIf(lacks("postgres"))("steady: no error, and flat memory", async () => {
  const { replicas, living, finish, counts, family } = await startFleet(() => false);
  const samples = [];
  for (let atMs = SAMPLE_MS; atMs <= RUN_MS; atMs += SAMPLE_MS) {
    await setTimeout(SAMPLE_MS);
    const usages = await Promise.all(replicas.map(usageOf));
    const cpuMs = usages[0]!.cpuMs + usages[1]!.cpuMs;
    samples.push({ atMs, cpuMs, requests: counts.requests, rssMiB: Math.max(...usages.map(({ rssMiB }) => rssMiB)) });
    console.log(`${atMs / 1000} s: ${usages.map(({ rssMiB }) => rssMiB.toFixed(0)).join(" and ")} MiB`);
  }
  await living;
  // After a minute every device has been heard, and only heartbeats are left.
  const [warm, last] = [samples.find(({ atMs }) => atMs >= MINUTE_MS)!, samples.at(-1)!];
  const beatMs = (last.cpuMs - warm.cpuMs) / (last.requests - warm.requests);
  console.log(`${beatMs.toFixed(2)} ms of the replicas' processor a heartbeat`);
  // Peaks, since the collector makes single readings swing.
  const sizes = samples.map(({ rssMiB }) => rssMiB);
  const [early, late] = [Math.max(...sizes.slice(0, sizes.length / 2)), Math.max(...sizes.slice(sizes.length / 2))];
  console.log(`peak memory ${early.toFixed(0)} MiB in the first half, ${late.toFixed(0)} MiB in the second`);
  await finish();
  expect([counts.failures, family.requests.length]).toEqual([0, 0]);
  expect(late / early).toBeLessThan(MOST_GROWTH);
});

test.skipIf(lacks("postgres"))("faults: no snapshot lost, and one alarm for each dark device", async () => {
  const isDark = (index: number) => index < DEVICES / 5 && index % 10 === 0;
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
  await expect.poll(() => family.requests.length, { timeout: 2 * MINUTE_MS }).toBeGreaterThan(0);
  await setTimeout(3000);
  await replicas[senderOf(family.requests[0]!.response.socket!.remotePort!, replicas)]!.kill();
  await living;
  await finish();

  const told = family.requests.slice(1).map(({ path, json }) => `${json.kind} ${path}`);
  const ids = new Set(family.requests.map(({ json }) => json.id));
  const dark = Array.from({ length: DEVICES }, (_, index) => index).filter(isDark);
  console.log(`${dark.length} dark devices, ${told.length} alarms delivered, ${ids.size} ids`);
  expect(told.sort()).toEqual(dark.map((index) => `dark /${index}`).sort());
  expect(ids.size).toBe(dark.length);
});

/** Which of these processes has the connection from this port. */
function senderOf(port: number, replicas: { pid: number }[]) {
  const owners = execFileSync("ss", ["-Htnp", `sport = :${port}`], { encoding: "utf8" });
  return replicas.findIndex(({ pid }) => owners.includes(`pid=${pid},`));
}
