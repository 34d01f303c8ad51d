import { join } from "node:path";
import { expect, test } from "vitest";
import { readGrants } from "../../cli/responder-csv.ts";
import { modelServer } from "../support/model-server.ts";
import { nuan } from "../support/nuan.ts";
import { BEAT, CHAT, runResponder, upload } from "../support/responder-process.ts";
import { ask } from "../support/responder.ts";
import { scratch } from "../support/scratch.ts";

const grantsIn = (content: string | Buffer) => readGrants(join(scratch({ "a.csv": content }), "a.csv"), "device");

test("an operator's day: serve, issue, look over the fleet, revoke, erase and stop", async () => {
  const [folder, upstream] = [scratch({ "homes.csv": "device\n王家\n李家\n" }), await modelServer("好")];
  const data = ["--data", join(folder, "data")];
  const [responder, single, bulk, fleet] = await Promise.all([
    runResponder([...data, "--upstream", upstream.url, "--port", "0"], { NUAN_UPSTREAM_KEY: "sk-1" }),
    nuan(["responder", "token", ...data, "--device", "flat 3.b"]),
    nuan(["responder", "token", ...data, "--csv", join(folder, "homes.csv"), "--json"]),
    nuan(["responder", "token", ...data, "--fleet"]),
  ]);
  expect(single.stdout).toMatch(/^nuan_\w+\n$/);
  const [{ origin }, token] = [responder, single.stdout.trim()];
  expect((await ask(origin, token, "POST /v1/chat/completions", CHAT)).text).toContain("好");
  expect(upstream.requests[0]!.headers.authorization).toBe("Bearer sk-1");
  await ask(origin, token, "POST /v1/heartbeat", BEAT);
  const wang = bulk.lines()[0]!.token;
  await ask(origin, wang, "POST /v1/heartbeat", { ...BEAT, incident: { kind: "fall", state: "alerting", age_s: 200 } });
  await upload(origin, wang, "2026-03-01");

  const listed = await nuan(["fleet", "--from", responder.url], { env: { NUAN_TOKEN: fleet.stdout } });
  expect(listed.stdout).toMatch(/incident .*2026-03-01 {2}王家 · fall alerting.*\nsilent .*李家\nok .*flat 3.b/);
  expect(listed.status).toBe(1);
  await Promise.all([
    nuan(["responder", "revoke", ...data, token]),
    nuan(["responder", "erase", ...data, "--device", "王家", "--yes"]),
  ]);
  expect((await ask(origin, token, "GET /v1/identity")).status).toBe(401);
  expect((await ask(origin, wang, "GET /v1/nights")).json).toEqual({ nights: {} });
  const tokens = await nuan(["responder", "tokens", ...data, "--json"]);
  expect(tokens.lines().filter(({ revoked }) => revoked)).toMatchObject([{ device: "flat 3.b" }]);
  expect(await responder.kill("SIGTERM")).toBe(0);
  expect(responder.output()).toBe(`Listening on ${responder.url}\n`);
});

test.each([
  ["responder token --data d --device ../up", "--device: a device's name becomes a folder's"],
  ["responder token --device a", "--data DIR or --database URL"],
  ["responder --data d --upstream nowhere --port 0", "--upstream: expected a URL"],
  ["fleet --data d", "d: this is not a responder's folder"],
])("`nuan %s` is refused", async (line, cause) => {
  const outcome = await nuan(line.split(" "), { cwd: scratch() });
  expect(outcome).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test.each([
  "device,role\n王家,\nb,reader\n",
  '\uFEFFName;Device;Role\r\n\r\n"Wang; Sr"; 王家 ;Device\r\nB;b;READER\r\n;;\r\n',
  Buffer.from("\uFEFF设备\t角色\r王家\rb\treader", "utf16le"),
  "sep=,\ndevice,role\n王家,\nb,reader\n",
])("a table gives the same homes however it was saved: %#", (content) => {
  expect(grantsIn(content)).toEqual([
    { device: "王家", role: "device" },
    { device: "b", role: "reader" },
  ]);
});

test.each([
  ["a\nb\n", ':1: no column is headed "device"'],
  ["device\na\n\na\n", ":4: a is on line 2 too"],
  ["device\n3/502\n", ":2: a device's name becomes"],
  ["device\na,b\n", ":2: this row has more cells"],
  ["device,role\na,fleet\n", ":2: a role is device or reader"],
  ['device\n"a\n', ":2: a quotation mark"],
])("the table %j is refused at its line", (content, cause) => {
  expect(() => grantsIn(content)).toThrow(cause);
});

test("a title above a table of homes is skipped", () => {
  expect(grantsIn("东区名单;\n\nｄｅｖｉｃｅ;role\n王家;ｒｅａｄｅｒ\n")).toEqual([{ device: "王家", role: "reader" }]);
});
