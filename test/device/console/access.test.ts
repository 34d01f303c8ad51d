import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { Keys } from "../../../device/console/keys.ts";
import { VirtualClock } from "../../../device/simulator/virtual-clock.ts";
import { open, startConsoleHome, visitor } from "../../support/console.ts";
import { contactServer, eventually, nuan, ROOT } from "../../support/nuan.ts";
import { contactsNamed, WANG } from "../../support/play.ts";
import { scratch } from "../../support/scratch.ts";

const contacts = contactsNamed("小王", "小李");
const declared = readFileSync(join(ROOT, "device/console/api.ts"), "utf8").matchAll(/^ {2}"(\w+ api\/[\w/]+)":/gm);
/** Read from the declarations, so that a new route is walked too. A real home has no demo. */
const ROUTES = [...[...declared].map(([, name]) => name!), "GET api/live"].filter((name) => name !== "POST api/demo");

async function refusals(url: string, headers: Record<string, string>, routes = ROUTES) {
  const seen = new Set<string>();
  for (const route of routes) {
    const { status, body } = await visitor(url, headers).call(route, { code: "unknown" });
    seen.add(`${status} ${body.error}`);
  }
  return [...seen];
}

test("every route of a shared page refuses a missing, revoked or cross-site credential", async () => {
  const home = await startConsoleHome({ config: { contacts, console: { url: "https://home.example/nuan" } } });
  const { url } = home;
  const [good, revoked] = [await home.pair("小王"), await home.pair("小李")];
  expect(await visitor(url, revoked).ask("GET api/session")).toMatchObject({ contact: "小李" });
  expect((await nuan(["console", "revoke", "小李", "--home", home.home])).status).toBe(0);
  const unusedCode = (await home.invite("小王")).split("#pair=")[1];

  expect(ROUTES.length).toBeGreaterThan(25);
  for (const headers of [{}, revoked, { authorization: "Bearer x" }, { authorization: `Bearer ${unusedCode}` }])
    expect(await refusals(url, headers as Record<string, string>)).toEqual(["401 unpaired"]);
  const strangers: Record<string, string>[] = [
    { origin: "https://other.example" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
  ];
  for (const from of strangers) expect(await refusals(url, { ...good, ...from })).toEqual(["403 cross_site"]);
  const posts = ROUTES.filter((name) => name.startsWith("POST"));
  expect(await refusals(url, { ...good, "content-type": "text/plain" }, posts)).toEqual(["403 cross_site"]);
  expect(await refusals(url, { ...good, host: "other.example" }, [...ROUTES, "GET "])).toEqual(["403 foreign_host"]);

  const proxied = { ...good, host: "home.example", origin: "https://home.example" };
  expect(await visitor(url, proxied).ask("GET api/today")).toMatchObject({ person: { name: WANG.name } });
  expect(home.story.of("drill")).toEqual([]);
});

test("by default only someone at the device is let in, and no proxy is taken for them", async () => {
  const home = await startConsoleHome({ config: { contacts } });
  const { url, port } = home;
  expect(await home.ask("GET api/session")).toMatchObject({ contact: null, contacts: ["小王", "小李"], isDemo: false });
  const proxies: Record<string, string>[] = [
    { "x-forwarded-for": "192.0.2.1" },
    { forwarded: "for=192.0.2.1" },
    { "x-real-ip": "192.0.2.1" },
    { via: "1.1 proxy" },
    { referer: "https://home.example/nuan/" },
  ];
  for (const headers of proxies) expect(await refusals(url, headers)).toEqual(["401 unpaired"]);
  const old = connect(port, "127.0.0.1");
  old.write(`GET /api/today HTTP/1.0\r\nHost: 127.0.0.1:${port}\r\n\r\n`);
  expect(await text(old)).toMatch(/^HTTP\/1.1 401/);
  expect(await refusals(url, { origin: "https://other.example" })).toEqual(["403 cross_site"]);
  for (const host of ["other.example", "127.0.0.1.other.example", "192.0.2.1"])
    expect(await refusals(url, { host })).toEqual(["403 foreign_host"]);

  expect((await home.call("POST api/demo", { action: "fall" })).status).toBe(404);
  expect((await home.call("POST api/facts", { text: "x".repeat(40_000) })).body).toEqual({ error: "too_large" });
  expect((await open(`${url}api/away`, {}, "{broken")).statusCode).toBe(400);
  expect((await home.call("GET api/today")).headers["content-security-policy"]).toMatch(/^default-src 'none'/);
});

const outward = Object.values(networkInterfaces())
  .flat()
  .find((each) => each?.family === "IPv4" && !each.internal)?.address;

test("on the home's network, every address of the machine needs a token", async () => {
  const home = await startConsoleHome({ config: { contacts, console: { host: "0.0.0.0" } } });
  // A machine with no network has only loopback, where the same must hold.
  const url = `http://${outward ?? "127.0.0.1"}:${home.port}/`;
  expect((await home.invite("小王")).split("#")[0]).toBe(url);
  for (const each of [url, home.url]) expect(await refusals(each, {})).toEqual(["401 unpaired"]);
  expect(await refusals(url, { host: `localhost:${home.port}` })).toEqual(["401 unpaired"]);

  const phone = { ...(await home.pair("小王", url)), origin: new URL(url).origin };
  expect(await visitor(url, phone).ask("POST api/away", { isAway: true })).toEqual({ stored: true });
  expect(await refusals(url, { ...phone, origin: "http://other.example" })).toEqual(["403 cross_site"]);
  expect(await refusals(url, { ...phone, host: "other.example" })).toEqual(["403 foreign_host"]);
  await nuan(["console", "revoke", "小王", "--home", home.home]);
  expect(await refusals(url, phone)).toEqual(["401 unpaired"]);
});

test("no route or log shows a secret, even of a channel or a model that fails, or on a line with a mistake", async () => {
  const wang = await contactServer();
  wang.answer = () => 500;
  const responder = { url: wang.config.url.replace(/hook.*/, "v1"), model: "m", api_key_env: "KEY" };
  vi.stubEnv("KEY", "s3cret-key");
  onTestFinished(() => void vi.unstubAllEnvs());
  const home = await startConsoleHome({ config: { contacts: [wang.config], responder } });
  await home.send({ say: "你好" });
  await eventually(async () => (await home.parts()).responder.state !== "ok");
  await home.send({ button: "help" });
  await home.sees("alert", { state: "failed" });
  const reads = ROUTES.filter((name) => name.startsWith("GET") && name !== "GET api/live");
  const shown = async () => JSON.stringify(await Promise.all(reads.map((route) => home.call(route))));
  expect(await shown()).not.toContain("s3cret");

  const address = wang.config.url;
  const person = `person: ${JSON.stringify(WANG)}\nconsole: {port: ${home.port}}\n`;
  const mistakes = [`url: "${address}`, `ulr: "${address}"`, `url: "x${address}"`, `url:${address}`, `"${address}"`];
  for (const mistake of [...mistakes, `url: "${address}", hours: "${address}"`, `url_env: "${address}"`]) {
    writeFileSync(join(home.home, "nuan.yaml"), `${person}contacts:\n  - {name: A, via: webhook, ${mistake}}\n`);
    const { body } = await home.call("GET api/settings");
    expect(body.error, mistake).toBe("config_broken");
    expect.soft(body.detail, mistake).not.toContain("s3cret");
  }
  await eventually(async () => (await home.parts()).config.state === "invalid");
  expect(JSON.stringify([await shown(), home.story.lines, home.stderr()])).not.toContain("s3cret");
});

test("a code pairs one phone, no secret is stored or logged, and a revoked or removed contact's stream ends", async () => {
  const home = await startConsoleHome({ config: { contacts, console: { url: "https://home.example/" } } });
  const wang = visitor(home.url, await home.pair("小王"));
  const { link, qr } = await wang.ask("POST api/keys", { contact: "小李" });
  const [, code] = /^https:\/\/home\.example\/#pair=(.{32})$/.exec(link)!;
  expect(qr).toHaveLength(qr[0]!.length);
  const phone = visitor(home.url, { origin: "https://home.example" });
  const tries = await Promise.all([1, 2, 3].map(() => phone.call("POST api/pair", { code, label: "<b>phone" })));
  const cookies = tries.flatMap(({ headers }) => headers["set-cookie"] ?? []);
  expect(cookies).toEqual([expect.stringMatching(/^nuan-\d+=.{32}; Max-Age=\d+; HttpOnly; Secure; SameSite=Strict$/)]);
  const [cookie, token] = /^[^=]+=([^;]+)/.exec(cookies[0]!)!;

  const folder = join(home.home, "console-keys");
  const stored = readdirSync(folder).map((name) => name + readFileSync(join(folder, name), "utf8"));
  for (const secret of [code, token])
    expect(JSON.stringify([stored, home.story.lines, home.stderr()])).not.toContain(secret);

  const li = await visitor(home.url, { cookie }).live();
  await li.next("today");
  const { keys } = await wang.ask("GET api/keys");
  expect(keys).toMatchObject([{ isThisOne: true }, { contact: "小李", label: "<b>phone", isInvitation: false }]);
  await wang.ask("POST api/keys/revoke", { id: keys[1]!.id });
  await li.next("revoked");
  await eventually(() => li.hasEnded);

  const headers = await home.pair("小李");
  const again = await visitor(home.url, headers).live();
  const { revision } = await wang.ask("GET api/settings");
  const without = await wang.ask("POST api/settings", { revision, edit: { type: "contact", index: 1, entry: null } });
  await again.next("revoked");
  await eventually(() => readdirSync(folder).length === 1);
  const entry = { name: "小李", channels: [{ via: "webhook" as const, url: "http://127.0.0.1:9/" }] };
  await wang.ask("POST api/settings", { revision: without.revision, edit: { type: "contact", index: null, entry } });
  expect((await visitor(home.url, headers).call("GET api/today")).status).toBe(401);

  const listed = await nuan(["console", "keys", "--home", home.home, "--json"]);
  expect(listed.lines()).toMatchObject([{ contact: "小王", paired: true }]);
  expect(await nuan(["console", "pair", "小张", "--home", home.home])).toMatchObject({ status: 2 });
});

test("a code lasts a quarter of an hour, and a token until it is revoked", async () => {
  const clock = new VirtualClock(Date.UTC(2027, 0, 1));
  const keys = new Keys(scratch(), clock);
  const [early, late] = [await keys.invite("A"), await keys.invite("A")];
  await clock.advanceBy(14 * 60_000);
  const token = (await keys.redeem(early, null))!;
  await clock.advanceBy(2 * 60_000);
  expect(await keys.redeem(late, null)).toBeNull();
  expect(await keys.redeem(token, null)).toBeNull();
  await clock.advanceBy(1e11);
  expect(await keys.find(token)).toMatchObject({ contact: "A" });
});
