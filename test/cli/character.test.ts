import { generateKeyPairSync } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { eventually, homeWith, nuan, runDevice } from "../support/nuan.ts";
import { scratch } from "../support/scratch.ts";

test("`nuan state` reports damage, and a reset starts from the approved persona", async () => {
  const home = homeWith({});
  writeFileSync(join(home, "state.json"), "{");
  const damaged = await nuan(["state", "--home", home, "--json"]);
  expect([damaged.status, damaged.lines()]).toMatchObject([1, [{ state_file: "corrupt" }]]);

  writeFileSync(join(home, "persona.yaml"), "state: {clarity: {start: 0.8}}");
  expect((await nuan(["persona", "approve", "--home", home, "--by", "小王"])).status).toBe(0);
  expect((await nuan(["state", "reset", "--home", home])).stdout).toContain("state.json.before-reset-1");
  expect(readFileSync(join(home, "state.json.before-reset-1"), "utf8")).toBe("{");
  expect(await nuan(["state", "--home", home])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/drive +clarity/),
  });
});

test("a persona is signed away from the home, approved in it, and shown", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519", {
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const home = homeWith({ persona: { approver_key: publicKey } });
  const [file, key] = [join(home, "persona.yaml"), join(scratch({ key: privateKey }), "key")];
  writeFileSync(file, "purpose: 陪他把日子过好\n");
  const approve = ["persona", "approve", "--home", home, "--by", "小王"];
  const show = ["persona", "show", "--home", home, "--json"];
  expect(await nuan(approve)).toMatchObject({ status: 2, stderr: expect.stringContaining("requires --signature") });
  const waiting = await nuan(show);
  expect([waiting.status, waiting.lines()]).toMatchObject([1, [{ approval: null, change_waiting: true }]]);

  const signed = await nuan(["persona", "sign", file, "--key", key, "--by", "小王"]);
  expect((await nuan([...approve, "--signature", signed.stdout.trim()])).status).toBe(0);
  expect((await nuan(show)).lines()).toMatchObject([{ purpose: "陪他把日子过好", approval: { by: "小王" } }]);
});

test("with a damaged state file a running device reports it and guards him, and takes up a reset", async () => {
  const home = homeWith({});
  const path = join(home, "state.json");
  writeFileSync(path, "{");
  const device = await runDevice(home);
  await eventually(() => device.story.of("fault").some(({ message }) => message.includes("state.json is corrupt")));
  await device.send({ button: "help" });
  await device.sees("incident", { state: "alerting" });
  await device.send({ button: "ok" });
  await device.sees("incident", { state: "cancelled" });
  expect(readFileSync(path, "utf8")).toBe("{");

  expect((await nuan(["state", "reset", "--home", home])).status).toBe(0);
  expect((await nuan(["status", "--home", home, "--json"])).lines()).toMatchObject([{ state_file: "ok" }]);
  // A busy mind may hear this before it has read the new file, so he says it until it tells.
  const isStung = () => JSON.parse(readFileSync(path, "utf8")).feeling === "stung";
  await vi.waitUntil(async () => isStung() || !(await device.send({ say: "你真笨" })), {
    timeout: 60_000,
    interval: 500,
  });
  expect(isStung()).toBe(true);
});
