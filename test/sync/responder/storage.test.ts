import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { NewerFormatError } from "../../../platform/sqlite.ts";
import { systemClock } from "../../../platform/system-clock.ts";
import { CHECKSUM_HEADER, checksumOf, snapshotPage } from "../../../sync/protocol/envelope.ts";
import { fleetPage, MAX_SECONDS } from "../../../sync/protocol/heartbeat.ts";
import { relayedAnswers, relayLink } from "../../../sync/protocol/relay.ts";
import { LIMITS } from "../../../sync/protocol/routes.ts";
import { MIGRATIONS } from "../../../sync/responder/storage/migrations.ts";
import { openSql, Storage } from "../../../sync/responder/storage/storage.ts";
import { OUTAGE } from "../../../sync/responder/storage/tokens.ts";
import { content, DONE, event, finish, modelServer } from "../../support/model-server.ts";
import { lacks } from "../../support/needs.ts";
import { eventually } from "../../support/nuan.ts";
import { onBothDatabases, startPostgres } from "../../support/postgres.ts";
import { BEAT, CHAT, upload, watchBy } from "../../support/responder-process.ts";
import { clockReading, neverAfter, startResponder } from "../../support/responder.ts";
import { scratch } from "../../support/scratch.ts";

const HOOKS = "http://127.0.0.1:9000";
const OFFER = { token: "ticket-of-22-letters_-", actions: ["accept", "close"] } as const;
const night = (index: number) => new Date(Date.UTC(2026, 0, 1 + index)).toISOString().slice(0, 10);

onBothDatabases((newLocation) => {
  test("uploads that wait together share a commit, and a failed one acknowledges nothing", async () => {
    const sql = await openSql(await newLocation(), systemClock);
    const storage = new Storage(sql, systemClock);
    onTestFinished(() => storage.close());
    const put = (device: string) =>
      storage.snapshots.put({ device, date: "2026-03-01", checksum: checksumOf("{}"), body: "{}" }, "rewritten");
    const [read, commit] = [vi.spyOn(sql, "read").mockResolvedValue([]), vi.spyOn(sql, "commit")];
    commit.mockRejectedValueOnce(new Error("down"));
    await expect(put("lost")).rejects.toThrow("down");
    const devices = Array.from({ length: 20 }, (_, index) => `${index}`);
    expect(new Set(await Promise.all(devices.map(put)))).toEqual(new Set(["stored"]));
    expect(commit).toHaveBeenCalledTimes(2);
    read.mockRestore();
    expect((await storage.snapshots.page(null, 0, 100)).snapshots.map(({ device }) => device)).toEqual(devices);
  });

  const start = async (settings = {}) => startResponder({ location: await newLocation(), ...settings });

  test("replicas that start together migrate once, keep the data, and shut out an older release", async () => {
    const location = await newLocation();
    const open = async (migrations: readonly string[]) => {
      const storages = await Promise.all(
        [1, 2, 3].map(async () => new Storage(await openSql(location, systemClock, migrations), systemClock)),
      );
      onTestFinished(async () => {
        await Promise.all(storages.map((storage) => storage.close()));
      });
      return storages[0]!;
    };
    const [issued] = await (await open(MIGRATIONS)).tokens.issue([{ device: "a", role: "device" }]);
    const newer = await open([...MIGRATIONS, "ALTER TABLE tokens ADD COLUMN note TEXT"]);
    expect(await newer.tokens.holderOf(issued!.token)).toMatchObject({ device: "a" });
    await expect(openSql(location, systemClock)).rejects.toThrow(NewerFormatError);
  });

  test("every route refuses no token, a made-up one, a revoked one and the wrong role, and shows no other home", async () => {
    const responder = await start({ alertOrigins: [HOOKS] });
    const replica = await startResponder({ location: responder.location, clock: neverAfter(OUTAGE.patienceMs) });
    const [mine, revoked] = [await responder.token("secret-home"), await responder.token("gone")];
    const others = {
      device: await responder.token("other"),
      reader: await responder.token("other", "reader"),
      fleet: await responder.token(null, "fleet"),
    };
    await upload(responder.origin, mine, night(0));
    await responder.ask(mine, "POST /v1/heartbeat", BEAT);
    const { json: watched } = await responder.ask(mine, "PUT /v1/watch", watchBy([HOOKS]));
    await responder.storage.answers.leave("secret-home", { token: "secret-home", action: "accept" });
    expect((await replica.ask(revoked, "GET /v1/identity")).status).toBe(200);
    await responder.storage.tokens.revoke("device", "gone");

    const { paths } = (await replica.ask(undefined, "GET /openapi.json")).json;
    const open: string[] = [];
    for (const [path, methods] of Object.entries<any>(paths)) {
      for (const [method, { security, requestBody }] of Object.entries<any>(methods)) {
        const line = `${method.toUpperCase()} ${path.replace("{date}", night(0))}`;
        const ask = (token?: string) => replica.ask(token, `${line}?device=secret-home`, requestBody && {});
        if (security.length === 0) {
          open.push(`${line} ${(await ask()).status}`);
          continue;
        }
        for (const token of [undefined, "nuan_0", revoked]) expect((await ask(token)).status, line).toBe(401);
        for (const [role, token] of Object.entries(others)) {
          const { status, text } = await ask(token);
          const isAllowed = security.some((way: any) => way.token[0] === role);
          const isRefused = !isAllowed || (path === "/v1/snapshots" && role !== "fleet");
          expect(status === 403, `${role} ${line}`).toBe(isRefused);
          expect(role !== "fleet" && /secret-home|2026-01-01/.test(text), `${role} ${line}`).toBe(false);
        }
      }
    }
    expect(open).toEqual([
      "GET /v1/r/{link} 403",
      "POST /v1/r/{link} 403",
      "GET /health 200",
      "GET /metrics 200",
      "GET /openapi.json 200",
    ]);
    expect(Object.keys((await responder.ask(mine, "GET /v1/nights")).json.nights)).toEqual([night(0)]);
    expect((await responder.ask(mine, "POST /v1/heartbeat", BEAT)).json).toEqual(watched);
  });

  test("an upload is idempotent, and a failed night gives way to its rewrite, which a cursor then sees", async () => {
    const { origin, token, ask } = await start();
    const device = await token("王家");
    const put = async (rewrite: string) => (await upload(origin, device, night(0), { rewrite, text: "暖😀" })).json;
    const after = async (cursor: string) =>
      snapshotPage.parse((await ask(device, `GET /v1/snapshots?after=${cursor}`)).json);

    expect((await put("failed")).result).toBe("stored");
    const { cursor } = await after("0");
    expect((await put("failed")).result).toBe("unchanged");
    expect(await after(cursor)).toEqual({ snapshots: [], cursor, more: false });
    const { checksum } = await put("rewritten");
    expect((await put("failed")).result).toBe("kept");
    const { snapshots } = await after(cursor);
    expect(snapshots).toMatchObject([{ device: "王家", date: night(0), checksum }]);
    expect(checksumOf(snapshots[0]!.body)).toBe(checksum);
  });

  test("a reader that pages while two replicas write misses nothing", async () => {
    // The reader asks without a pause for as long as the disk takes.
    const one = await start({ requestsPerMinute: Infinity });
    const replicas = [one, await startResponder({ location: one.location })];
    const [device, fleet] = [await one.token("a"), await one.token(null, "fleet")];
    const dates = Array.from({ length: 80 }, (_, index) => night(index));
    let isWriting = true;
    const writing = Promise.all(dates.map((date, index) => upload(replicas[index % 2]!.origin, device, date)));
    void writing.finally(() => (isWriting = false));
    const seen: string[] = [];
    for (let cursor = "0", isDone = false; !isDone;) {
      const wasWriting = isWriting;
      const { json: page } = await one.ask(fleet, `GET /v1/snapshots?after=${cursor}&limit=7`);
      seen.push(...page.snapshots.map(({ date }: any) => date));
      [cursor, isDone] = [page.cursor, !wasWriting && !page.more];
    }
    expect(seen.sort()).toEqual(dates);
  });

  test("a budget holds across replicas: inner speech stops first, and replies last", async () => {
    const usage = event({ choices: [], usage: { prompt_tokens: 300, completion_tokens: 25 } });
    const { url: upstream } = await modelServer({ body: [content("好") + finish() + usage + DONE] });
    let wallMs = Date.UTC(2026, 2, 1, 23);
    const clock = neverAfter(
      OUTAGE.patienceMs,
      clockReading(() => wallMs),
    );
    const one = await start({ upstream, dailyTokens: 1000, clock });
    const two = await startResponder({ upstream, dailyTokens: 1000, clock, location: one.location });
    const [device, neighbour] = [await one.token("a"), await one.token("b")];
    const statuses: number[] = [];
    for (const [index, layer] of ["inner", "inner", "inner", "nightly", "nightly", "reply", "reply"].entries()) {
      const replica = index % 2 ? one : two;
      statuses.push((await replica.ask(device, "POST /v1/chat/completions", CHAT, { "x-nuan-layer": layer })).status);
      await replica.storage.spending.flush();
    }
    expect(statuses).toEqual([200, 200, 429, 200, 429, 200, 429]);
    const { json, headers } = await one.ask(device, "POST /v1/chat/completions", CHAT);
    expect([json.error.code, headers.get("retry-after")]).toEqual(["insufficient_quota", "3600"]);
    expect((await one.ask(neighbour, "POST /v1/chat/completions", CHAT)).status).toBe(200);
    wallMs += 3_600_000;
    expect((await one.ask(device, "POST /v1/chat/completions", CHAT)).status).toBe(200);
    await one.storage.spending.flush();
    expect((await one.storage.tokens.holderOf(device))?.spent).toBe(325);
  });

  test("the fleet shows each home's condition, in pages", async () => {
    let wallMs = Date.now();
    const { token, ask } = await start({ clock: clockReading(() => wallMs) });
    const beat = async (name: string, fields = {}) =>
      ask(await token(name), "POST /v1/heartbeat", { ...BEAT, ...fields });
    await beat("a");
    await beat("b", { incident: { kind: "fall", state: "alerting", age_s: 10 } });
    wallMs += 301_000;
    await Promise.all([beat("c"), beat("d", { parts: { mind: "down" } }), token("e"), token("f", "reader")]);
    const fleet = await token(null, "fleet");
    const first = fleetPage.parse((await ask(fleet, "GET /v1/fleet?limit=2")).json);
    const rest = fleetPage.parse((await ask(fleet, "GET /v1/fleet?after=b")).json);
    expect([first.more, rest.more]).toEqual([true, false]);
    expect([...first.homes, ...rest.homes]).toMatchObject([
      { device: "a", condition: "dark", silent_s: 301 },
      { condition: "incident", incident: { age_s: 311 } },
      { condition: "ok" },
      { condition: "unwell", unwell: { mind: "down" } },
      { condition: "silent", silent_s: null },
    ]);
    await beat("g", { incident: { kind: "fall", state: "alerting", age_s: MAX_SECONDS } });
    wallMs += 1000;
    expect(fleetPage.parse((await ask(fleet, "GET /v1/fleet")).json).homes).toHaveLength(6);
  });

  test("a link's preview answers nothing, and its button reaches the device through any replica", async () => {
    const one = await start();
    const two = await startResponder({ location: one.location });
    const device = await one.token("a");
    const link = relayLink(one.url, device, OFFER, "zh");
    const press = (url: string, action: string) =>
      fetch(url, { method: "POST", body: new URLSearchParams({ action }) });
    const answers = async () => relayedAnswers.parse((await two.ask(device, "GET /v1/answers")).json).answers;

    expect(await (await fetch(`${link}?action=accept`)).text()).toContain("我来处理");
    expect((await press(link.replace("ticket", "ticker"), "accept")).status).toBe(403);
    expect((await press(relayLink(one.url, device, { ...OFFER, actions: ["close"] }, "en"), "accept")).status).toBe(
      400,
    );
    expect(await answers()).toEqual([]);
    const pressed = press(link, "accept");
    await eventually(async () => (await answers()).length);
    expect(await answers()).toEqual([{ token: OFFER.token, action: "accept" }]);
    expect(await (await pressed).text()).toContain("设备已收到");
    await one.storage.tokens.revoke("device", "a");
    expect((await press(link, "close")).status).toBe(403);
  });

  test("a link takes estimates again and again, and the keys of a call", async () => {
    const { url, token, ask } = await start();
    const device = await token("a");
    const link = relayLink(url, device, { ...OFFER, actions: ["coming", "arrived", "close"] }, "en");
    const post = async (form: Record<string, string>) =>
      (await fetch(link, { method: "POST", body: new URLSearchParams(form) })).text();
    const answers = async () => relayedAnswers.parse((await ask(device, "GET /v1/answers")).json).answers;
    const steps: [Record<string, string>, RegExp][] = [
      [{ action: "coming-20" }, /There in 10 min.*I have arrived.*name="minutes"/s],
      [{ minutes: "45" }, /give a new time/],
      [{ CallSid: "CA1", Digits: "6" }, /^<Response><Say .*has your answer/],
      [{ action: "arrived" }, /<form method="post"><button name="action" value="close">[^<]*<.button><.form><.main>/],
    ];
    for (const [index, [form, page]] of steps.entries()) {
      const posted = post(form);
      await eventually(async () => (await answers()).length > index);
      expect(await posted).toMatch(page);
    }
    expect(await post({ Digits: "1" })).toContain("That key is not an answer");
    for (const minutes of ["0", "-5", "721", "soon"])
      expect(await post({ minutes })).toContain("could not be confirmed");
    expect(await answers()).toMatchObject([{ minutes: 20 }, { minutes: 45 }, { minutes: 30 }, { action: "arrived" }]);
  });

  test("an erase takes all of one home, and nothing of another", async () => {
    const { origin, token, ask, storage } = await start({ alertOrigins: [HOOKS] });
    const [mine, theirs] = [await token("a"), await token("b")];
    for (const device of [mine, theirs]) {
      await upload(origin, device, night(0));
      await ask(device, "POST /v1/heartbeat", BEAT);
      await ask(device, "PUT /v1/watch", watchBy([HOOKS]));
    }
    await storage.answers.leave("a", { token: "t", action: "accept" });
    expect((await ask(mine, "DELETE /v1/home")).status).toBe(204);
    expect((await storage.homes.page(null, "", 9)).homes).toMatchObject([
      { version: null, is_watched: false, last_night: null },
      { version: "0.1.0", is_watched: true, last_night: night(0) },
    ]);
    expect(await storage.answers.collect("a")).toEqual([]);
  });
});

test.skipIf(lacks("postgres"))("PostgreSQL gives up a query when the responder does", async () => {
  const cluster = await startPostgres();
  onTestFinished(() => cluster.remove());
  const sql = await openSql(await cluster.newDatabase(), systemClock);
  onTestFinished(() => sql.close());
  expect(await sql.read("SHOW statement_timeout")).toEqual([{ statement_timeout: "10s" }]);
});

test("SQLite's files hold no token, talk or address, and nothing of an erased snapshot", async () => {
  const dataDir = scratch();
  const { origin, token, ask } = await startResponder({ location: { dataDir }, alertOrigins: [HOOKS] });
  const device = await token("a");
  const onDisk = () =>
    readdirSync(dataDir)
      .map((name) => readFileSync(join(dataDir, name), "utf8"))
      .join("");
  await ask(device, "POST /v1/chat/completions", CHAT);
  await ask(device, "PUT /v1/watch", watchBy([`${HOOKS}/s3cret`]));
  await upload(origin, device, night(0), { disposition: [{ text: "儿子的事等他自己提".repeat(500) }] });
  expect(onDisk()).toContain("儿子的事");
  expect(onDisk()).not.toMatch(new RegExp(`${device}|s3cret|小王|冷不冷|好的`));
  await ask(device, "DELETE /v1/home");
  expect(onDisk()).not.toContain("儿子的事");
});

test("a damaged, misplaced or oversize upload is refused, with its cause", async () => {
  const { origin, token, ask } = await startResponder();
  const device = await token("a");
  const put = (body: string, sum = checksumOf(body)) =>
    ask(device, `PUT /v1/snapshots/${night(0)}`, body, { [CHECKSUM_HEADER]: sum });
  const refusals = [
    await put("{}", checksumOf("{ }")),
    await put("{"),
    await upload(origin, device, "2026-02-30"),
    await upload(origin, device, night(0), { date: night(1) }),
    await upload(origin, device, night(0), { padding: "x".repeat(LIMITS.snapshotBytes) }),
  ];
  expect(refusals.map(({ status, json }) => `${status} ${json.error.message}`)).toEqual([
    "400 the body's SHA-256 is not the one in x-nuan-checksum",
    "400 the body is not JSON in UTF-8",
    "400 date: Invalid ISO date",
    "400 date: it is not the one in the path",
    "413 the body is too large: the limit is 256 KiB",
  ]);
  expect((await ask(device, "GET /v1/nights")).json).toEqual({ nights: {} });
});

test("a token past its rate is told when to return, and no other suffers", async () => {
  const { token, ask } = await startResponder({ requestsPerMinute: 1 });
  const [hasty, calm] = [await token("a"), await token("b")];
  await ask(hasty, "GET /v1/identity");
  const { status, headers } = await ask(hasty, "GET /v1/identity");
  expect([status, Number(headers.get("retry-after")) > 0]).toEqual([429, true]);
  expect((await ask(calm, "GET /v1/identity")).status).toBe(200);
});
