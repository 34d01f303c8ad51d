import { expect, onTestFinished, test } from "vitest";
import { checksumOf } from "../../../sync/protocol/envelope.ts";
import { heartbeat } from "../../../sync/protocol/heartbeat.ts";
import { Metrics } from "../../../sync/responder/metrics.ts";
import { type Location, openSql, Storage } from "../../../sync/responder/storage/storage.ts";
import { Seal } from "../../../sync/responder/watch/seal.ts";
import { CROWD, LEASE_MS, Watchman } from "../../../sync/responder/watch/watchman.ts";
import { serve } from "../../support/channel-server.ts";
import { eventually } from "../../support/nuan.ts";
import { onBothDatabases } from "../../support/postgres.ts";
import { BEAT, watchBy } from "../../support/responder-process.ts";
import { clockReading, startResponder } from "../../support/responder.ts";

const STEP_MS = 10_000;
const AFTER_MS = 60_000;

/** Two replicas' watchmen over one database, whose rounds the test runs. */
async function fleet(location: Location, homeCount = 1) {
  let wallMs = Date.parse("2026-03-01T07:50:00+08:00");
  const [clock, seal, family] = [clockReading(() => wallMs), new Seal("secret"), await serve()];
  const replica = async () => {
    const storage = new Storage(await openSql(location, clock), clock);
    onTestFinished(() => storage.close());
    const options = { storage, clock, seal, alertOrigins: [family.url], metrics: new Metrics(), log: () => undefined };
    return { storage, watchman: new Watchman(options) };
  };
  const replicas = [await replica(), await replica()];
  const { storage } = replicas[0]!;
  const { recipients, texts, timezone } = watchBy([family.url]);
  for (let home = 0; home < homeCount; home++) {
    const sealed = [seal.close(`${home}`, JSON.stringify({ recipient: recipients[0], texts, timezone }))];
    await storage.homes.setWatch(`${home}`, { checksum: "", darkAfterMs: AFTER_MS, sealed });
  }
  return {
    family,
    storage,
    kinds: () => family.requests.map(({ json }) => json.kind),
    beat: () => storage.homes.hear("0", heartbeat.parse(BEAT)),
    skip: (delayMs: number) => (wallMs += delayMs),
    pass: async (delayMs: number) => {
      for (let passedMs = 0; passedMs < delayMs; passedMs += STEP_MS) {
        wallMs += STEP_MS;
        await Promise.all(replicas.map(({ watchman }) => watchman.round().then(() => watchman.settle())));
      }
    },
  };
}

onBothDatabases((newLocation) => {
  test("two replicas tell the family once when a home goes dark and once when it is back, each time", async () => {
    const { pass, beat, kinds, family } = await fleet(await newLocation());
    await pass(AFTER_MS);
    expect(kinds()).toEqual([]);
    await pass(3 * AFTER_MS);
    expect(family.requests).toMatchObject([{ json: { kind: "dark", text: "2026-03-01 07:50 起没有消息" } }]);
    await beat();
    await pass(2 * AFTER_MS);
    expect(kinds()).toEqual(["dark", "back", "dark"]);
    expect(new Set(family.requests.map(({ json }) => json.id)).size).toBe(3);
  });

  test("the responder's own downtime is no silence, but a home that stays silent afterwards is dark", async () => {
    const { pass, skip, kinds } = await fleet(await newLocation());
    skip(10 * AFTER_MS);
    await pass(AFTER_MS);
    expect(kinds()).toEqual([]);
    await pass(2 * STEP_MS);
    expect(kinds()).toEqual(["dark"]);
  });

  test("a letter that fails is tried again under its id, and `back` never overtakes it", async () => {
    const { pass, beat, kinds, family } = await fleet(await newLocation());
    family.next.push({ status: 500 }, { status: 500 });
    await pass(AFTER_MS + STEP_MS);
    await beat();
    await pass(AFTER_MS);
    expect(kinds()).toEqual(["dark", "dark", "dark", "back"]);
    expect(new Set(family.requests.map(({ json }) => json.id)).size).toBe(2);
  });

  test("a letter that a dead replica had claimed is sent by another when the lease ends", async () => {
    const { pass, skip, kinds, storage } = await fleet(await newLocation());
    await pass(AFTER_MS);
    skip(1);
    await storage.alarms.raise(2 * AFTER_MS);
    expect(await storage.alarms.claim(9, LEASE_MS)).toHaveLength(1);
    skip(-1);
    await pass(LEASE_MS);
    expect(kinds()).toEqual([]);
    await pass(AFTER_MS);
    expect(kinds()).toEqual(["dark"]);
  });

  test("a home that ends its watch raises nothing", async () => {
    const { pass, kinds, storage } = await fleet(await newLocation());
    await storage.homes.setWatch("0", null);
    await pass(2 * AFTER_MS);
    expect(kinds()).toEqual([]);
  });

  test("when a whole crowd stops at once, alarms are held, but not for ever", async () => {
    const { pass, skip, kinds } = await fleet(await newLocation(), CROWD.homes);
    await pass(3 * AFTER_MS);
    expect(kinds()).toEqual([]);
    skip(CROWD.longestDoubtMs);
    await pass(2 * AFTER_MS);
    expect(kinds()).toHaveLength(CROWD.homes);
  });
});

test("a running responder tells the family by each kind of channel, and refuses an origin that is not allowed", async () => {
  const family = await serve(() => ({ body: { errcode: 0, event: "message", ok: true, result: { message_id: 1 } } }));
  const stranger = await serve();
  const { token, ask } = await startResponder({ alertOrigins: [family.url] });
  const device = await token("a");
  const refused = await ask(device, "PUT /v1/watch", watchBy([family.url, `${stranger.url}/s3cret`], 1));
  expect([refused.status, refused.json.error.code]).toEqual([403, "address_not_allowed"]);
  expect(refused.text).not.toContain("s3cret");

  const recipients = [
    { contact: "甲", via: "wecom", url: `${family.url}/robot` },
    { contact: "乙", via: "ntfy", base_url: family.url, topic: "topic" },
    { contact: "丙", via: "telegram", base_url: family.url, token: "1:a", chat_id: 5 },
  ];
  await ask(device, "PUT /v1/watch", { ...watchBy([], 1), recipients });
  await eventually(() => family.requests.length === 3);
  expect(family.requests.map(({ path }) => path).sort()).toEqual(["/", "/bot1:a/sendMessage", "/robot"]);
  expect(family.requests.every(({ body }) => body.includes("起没有消息"))).toBe(true);
  expect(stranger.requests).toEqual([]);
});

test("a device is asked for its watch again after a new key, and is told when there is none", async () => {
  const { url } = await serve();
  const { token, ask, location } = await startResponder({ alertOrigins: [url] });
  const device = await token("a");
  await ask(device, "PUT /v1/watch", watchBy([url]));
  expect((await ask(device, "POST /v1/heartbeat", BEAT)).json.watch).toBe(checksumOf(JSON.stringify(watchBy([url]))));
  const rekeyed = await startResponder({ location, sealSecret: "another" });
  expect((await rekeyed.ask(device, "POST /v1/heartbeat", BEAT)).json.watch).toBeNull();
  const keyless = await startResponder({ location, sealSecret: undefined });
  expect((await keyless.ask(device, "PUT /v1/watch", watchBy([url]))).json.error.code).toBe("watch_off");
});
