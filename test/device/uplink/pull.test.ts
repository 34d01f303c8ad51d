import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checksumOf } from "../../../sync/protocol/envelope.ts";
import { type Outcome, serve } from "../../support/channel-server.ts";
import { freePort } from "../../support/free-port.ts";
import { modelServer } from "../../support/model-server.ts";
import { eventually, NUAN, nuan } from "../../support/nuan.ts";
import { WANG } from "../../support/play.ts";
import { scratch } from "../../support/scratch.ts";
import { filesIn, linked, snapshotText } from "./linked.ts";

const dateOf = (index: number) => new Date(Date.UTC(2027, 0, 1 + index)).toISOString().slice(0, 10);

function reader(from: string, token: string) {
  const [parent, cache] = [scratch(), scratch()];
  const out = join(parent, "out");
  const pull = (...more: string[]) =>
    nuan(["pull", "--from", from, "--out", out, ...more], { env: { NUAN_TOKEN: token, XDG_CACHE_HOME: cache } });
  return { parent, out, pull };
}

async function fleet() {
  const link = await linked();
  const tokens: Record<string, string> = { "flat-1": link.token, "王家 #2": await link.responder.token("王家 #2") };
  const put = async (device: string, date: string, more = {}) => {
    const body = snapshotText(date, more);
    const headers = { "x-nuan-checksum": checksumOf(body) };
    expect((await link.responder.ask(tokens[device], `PUT /v1/snapshots/${date}`, body, headers)).status).toBeLessThan(
      300,
    );
  };
  return { ...link, put };
}

test("a fleet comes in pages, then only what is new, replaced, deleted or spoilt", async () => {
  const { responder, url, put, line, held } = await fleet();
  for (let index = 0; index < 101; index++) await put("flat-1", dateOf(index), { rewrite: "failed" });
  await put("王家 #2", dateOf(0));
  const { out, pull } = reader(url.replace("/v1", ""), await responder.token(null, "fleet"));
  expect(await pull()).toMatchObject({ status: 0, stdout: expect.stringContaining("102 nights of 2 homes") });
  expect([readdirSync(out).sort(), line.requests.length]).toEqual([["flat-1", "王家 #2"], 2]);
  const writtenMs = () => statSync(join(out, "flat-1", `${dateOf(50)}.json`)).mtimeMs;
  const before = writtenMs();

  await put("flat-1", dateOf(3));
  await put("flat-1", dateOf(200));
  expect((await pull()).stdout).toContain("2 nights of 1 home");
  expect(line.requests.slice(2)).toEqual([expect.stringContaining("after=")]);

  rmSync(join(out, "王家 #2"), { recursive: true });
  writeFileSync(join(out, "flat-1", `${dateOf(7)}.json`), "{");
  writeFileSync(join(out, "flat-1", `${dateOf(8)}.json.${crypto.randomUUID()}.tmp`), "{");
  expect((await pull()).stdout).toContain("2 nights of 2 homes");
  expect(filesIn(join(out, "flat-1"))).toMatchObject(await held());
  expect([readdirSync(join(out, "flat-1")).length, readdirSync(join(out, "王家 #2")).length]).toEqual([102, 1]);
  expect([await pull("--all"), writtenMs()]).toMatchObject([{ status: 0, stdout: "Nothing new.\n" }, before]);
});

test("from simulate, through nuan responder, a reader gets its own home as a local pull gives it", async () => {
  const [data, port, provider] = [scratch(), await freePort(), await modelServer("好的。")];
  const args = ["responder", "--data", data, "--upstream", provider.url, "--port", String(port)];
  const responder = spawn(process.execPath, [NUAN, ...args], { stdio: "ignore" });
  onTestFinished(() => void responder.kill("SIGKILL"));
  const url = `http://localhost:${port}/v1`;
  await eventually(() => fetch(`http://127.0.0.1:${port}/health`).catch(() => false));
  const tokenFor = async (...flags: string[]) =>
    (await nuan(["responder", "token", "--data", data, "--device", ...flags])).stdout.trim();
  const [token, own, other] = await Promise.all([
    tokenFor("flat-1"),
    tokenFor("flat-1", "--reader"),
    tokenFor("flat-2", "--reader"),
  ]);

  const config = { person: WANG, responder: { url, model: "m", api_key_env: "NUAN_API_KEY", snapshots: true } };
  const scenario = JSON.stringify({ config, start: "2027-03-01T10:00:00+08:00", run_for: "2d" });
  const folder = scratch({ "days.json": scenario });
  await nuan(["simulate", "days.json", "--home", "flat-1"], { cwd: folder, env: { NUAN_API_KEY: token } });
  const [remote, local, stranger] = [reader(`${url}/`, own), reader(join(folder, "flat-1"), ""), reader(url, other)];
  const results = await Promise.all([remote, local, stranger].map(({ pull }) => pull()));
  expect(results.map(({ status, stderr }) => [status, stderr])).toEqual(Array(3).fill([0, ""]));
  expect([readdirSync(join(remote.out, "flat-1")).length, readdirSync(stranger.out)]).toEqual([2, []]);
  expect(filesIn(join(remote.out, "flat-1"))).toEqual(filesIn(join(local.out, "flat-1")));
});

test("a night with an unfit name, date or checksum is left out, and is asked for again", async () => {
  const body = snapshotText("2027-01-01");
  const good = { device: "__proto__", date: "2027-01-01", checksum: checksumOf(body), body };
  const names = ["../escaped", "..", "a/../../escaped", "a\\b", "", "\u001b[2J", "长".repeat(200)];
  const bad = [
    ...names.map((device) => ({ ...good, device })),
    { ...good, device: "b", date: "../../escaped" },
    { ...good, device: "c", body: body.replace("慢", "快") },
  ];
  const server = await serve(() => ({ body: { snapshots: [...bad, good], cursor: "9", more: false } }));
  const { parent, out, pull } = reader(server.url, "token");
  const { status, stderr } = await pull();
  expect([status, stderr.trim().split("\n").length, stderr.includes("\u001b")]).toEqual([1, bad.length, false]);
  expect(readdirSync(parent, { recursive: true })).toEqual(["out", "out/__proto__", "out/__proto__/2027-01-01.json"]);
  expect(readFileSync(join(out, "__proto__/2027-01-01.json"), "utf8")).toBe(body);
  await pull();
  expect(server.requests.map(({ path }) => path)).toEqual(["/v1/snapshots", "/v1/snapshots"]);
});

test.each<[string, Outcome, RegExp]>([
  [
    "a refused token",
    { status: 401, body: { error: { message: "bad s3cret-token", type: "", code: "" } } },
    /401.*NUAN_TOKEN/,
  ],
  ["some other server", { body: "<html>" }, /not a responder's answer/],
  ["a redirect", { status: 302, headers: { location: "/elsewhere" } }, /no nuan responder/],
  ["pages without end", { body: { snapshots: [], cursor: "1", more: true } }, /not a responder's answer/],
  [
    "an answer cut off",
    { headers: { "content-length": "99", connection: "close" }, body: "{" },
    /could not be reached/,
  ],
])("%s is exit 1, with the cause", async (_name, outcome, cause) => {
  const { out, pull } = reader((await serve(() => outcome)).url, "s3cret-token");
  const { status, stderr } = await pull();
  expect([status, readdirSync(out), stderr.includes("s3cret")]).toEqual([1, [], false]);
  expect(stderr).toMatch(cause);
});

test("a pause that the responder asks for is waited out", async () => {
  const server = await serve(() => ({ body: { snapshots: [], cursor: "0", more: false } }));
  server.next.push({ status: 429, headers: { "retry-after": "1" } });
  expect([(await reader(server.url, "token").pull()).status, server.requests.length]).toEqual([0, 2]);
});

test("no token, or a bad address, is exit 2 and makes no folder", async () => {
  const server = await serve();
  for (const [from, token, cause] of [
    [server.url, "", "NUAN_TOKEN is not set"],
    ["http://", "token", "--from"],
  ] as const) {
    const { out, pull } = reader(from, token);
    expect([await pull(), existsSync(out)]).toMatchObject([
      { status: 2, stderr: expect.stringContaining(cause) },
      false,
    ]);
  }
  expect(server.requests).toEqual([]);
});

test("a large fleet's folder that was deleted comes back in one pass", async () => {
  const body = snapshotText("2027-01-01");
  const night = { date: "2027-01-01", checksum: checksumOf(body), body };
  const snapshots = Array.from({ length: 60 }, (_, index) => ({ ...night, device: `flat-${index}` }));
  const server = await serve(() => ({ body: { snapshots, cursor: "60", more: false } }));
  const { out, pull } = reader(server.url, "token");
  await pull();
  rmSync(out, { recursive: true });
  await pull();
  expect([readdirSync(out).length, server.requests.length]).toEqual([60, 2]);
});
