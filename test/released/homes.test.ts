// Each archive here was written by a release, and never changes. `NUAN_RELEASE=1` adds one for the present version.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { create, extract } from "tar";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { startConsoleHome } from "../support/console.ts";
import { freePort } from "../support/free-port.ts";
import { modelServer } from "../support/model-server.ts";
import { contactServer, eventually, nuan, ROOT } from "../support/nuan.ts";
import { contactsNamed, play, WANG } from "../support/play.ts";
import { runResponder, upload } from "../support/responder-process.ts";
import { scratch } from "../support/scratch.ts";

const HERE = import.meta.dirname;
const LIFE = join(HERE, "life.yaml");
const LINES = ["儿子的事等他自己提", "少说两句"];
const NIGHTS = ["2026-03-02.json", "2026-03-03.json"];

const succeeding = async (args: string[], env = {}) => {
  const result = await nuan(args, { env });
  expect(result.status, result.stderr).toBe(0);
  return result;
};
const serving = (data: string) => runResponder(["--data", data, "--upstream", "http://127.0.0.1:9/v1", "--port", "0"]);
const runningIn = (home: string, contacts: object[]) =>
  startConsoleHome({
    homeFor(port) {
      const keys = { person: WANG, contacts, console: { port, url: `http://127.0.0.1:${port}/` } };
      writeFileSync(join(home, "nuan.yaml"), JSON.stringify(keys));
      return home;
    },
  });

test.runIf(process.env.NUAN_RELEASE)("writes this version's archive", async () => {
  const cwd = scratch({ "device/nuan.yaml": "" });
  await succeeding(["simulate", LIFE, "--home", join(cwd, "simulated")]);
  await succeeding(["backup", "--home", join(cwd, "simulated"), "--out", join(cwd, "backup.tar.gz")]);

  const data = ["--data", join(cwd, "responder")];
  const token = (await succeeding(["responder", "token", ...data, "--device", "王家"])).stdout.trim();
  const responder = await serving(data[1]!);
  const night = JSON.parse(readFileSync(join(cwd, "simulated/snapshots", NIGHTS[0]!), "utf8"));
  await upload(responder.origin, token, night.date, night);
  await responder.kill("SIGTERM");

  // A real device, cut off while nobody could be reached.
  const device = await runningIn(join(cwd, "device"), [
    { name: "小王", via: "webhook", url: `http://127.0.0.1:${await freePort()}/` },
  ]);
  const phone = { authorization: `Bearer ${(await device.pair("小王")).cookie.split("=")[1]}` };
  await device.send({ button: "help" });
  const { id: alertId } = await device.sees("alert", { state: "failed" });
  const { mind } = await device.parts();
  device.child.kill("SIGSTOP");
  process.kill(mind.pid, "SIGKILL");
  await device.kill();

  writeFileSync(join(cwd, "keys.json"), JSON.stringify({ token, phone, alertId }));
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  await create({ cwd, file: join(HERE, `${version}.tar.gz`), gzip: true, portable: true }, readdirSync(cwd));
  expect(readdirSync(HERE)).toContain(`${version}.tar.gz`);
});

describe.each(readdirSync(HERE).filter((name) => name.endsWith(".tar.gz")))("what %s stored", (archive) => {
  async function unpacked() {
    const cwd = scratch();
    await extract({ cwd, file: join(HERE, archive) });
    return { at: (name: string) => join(cwd, name), ...JSON.parse(readFileSync(join(cwd, "keys.json"), "utf8")) };
  }

  test("a home goes on from where it stopped", async () => {
    const homeDir = (await unpacked()).at("simulated");
    const model = await modelServer("在三楼。");
    const responder = { url: model.url, model: "m" };
    const config = { ...parse(readFileSync(LIFE, "utf8")).config, contacts: contactsNamed("小王"), responder };
    const events = [
      { at: "1m", say: "我的备用钥匙在哪儿" },
      { at: "2m", say: "我今天吃药了吗" },
      { at: "7h", fall: true },
    ];
    const story = await play({ config, start: "2026-03-03T08:25:00+08:00", run_for: "7h1s", events }, { homeDir });

    expect([...story.of("fault"), ...story.of("dose")]).toEqual([]);
    expect(story.of("alert", { state: "delivered" }).map(({ kind }) => kind)).toContain("battery");
    const prompt = JSON.stringify(model.requests[0]!.body.messages);
    for (const kept of [...LINES, "兰花开了", "三楼张阿姨家"]) expect(prompt).toContain(kept);
    expect(story.of("speak", { by: "reply" })[0]!.rate).toBeLessThan(1);
    expect(story.spoken.join()).toMatch(/8点0?1分.*降压药|降压药.*8点0?1分/);
    expect(story.of("activity")).toMatchObject([{ id: 1, state: "done", t: expect.stringContaining("T15:00") }]);
    expect(story.of("incident")).toMatchObject([{ id: 2, state: "checking" }]);
  });

  test.each(["simulated", "backup.tar.gz"])("the commands read the past of %s", async (name) => {
    const { at } = await unpacked();
    const home = ["--home", at(name === "simulated" ? name : "restored")];
    if (name !== "simulated") await succeeding(["restore", at(name), ...home]);
    const json = async (...args: string[]) => (await nuan([...args, ...home, "--json"])).lines();

    expect((await json("status"))[0]!.state_file).toBe("ok");
    expect((await json("report"))[0]!.total.turns).toBe(6);
    expect((await succeeding(["gate", ...home])).stdout).toMatch(/interrupt/);
    expect((await succeeding(["medicines", "history", ...home])).stdout.match(/已服/g)).toHaveLength(3);
    await succeeding(["pull", "--from", home[1]!, "--out", at("nights")]);
    expect(readdirSync(at("nights"), { recursive: true }).join()).toMatch(new RegExp(NIGHTS.join(".*")));
    await succeeding(["export", ...home, "--out", at("export")]);
    expect(readFileSync(at("export/mind.json"), "utf8")).toContain("摔倒");
  });

  test("a device delivers the alert that it owed, and knows its phone", async () => {
    const [{ at, alertId, phone }, contact] = [await unpacked(), await contactServer()];
    const device = await runningIn(at("device"), [contact.config]);
    await eventually(() => contact.letters.some(({ id, kind }) => id === alertId && kind === "help"));
    const statusWith = async (headers: Record<string, string>) =>
      (await fetch(`${device.url}api/today`, { headers })).status;
    expect([await statusWith(phone), await statusWith({})]).toEqual([200, 401]);
  });

  test("a responder knows its token, and hands over its night", async () => {
    const { at, token } = await unpacked();
    const { url } = await serving(at("responder"));
    await succeeding(["pull", "--from", url, "--out", at("nights")], {
      NUAN_TOKEN: token,
      XDG_CACHE_HOME: at("cache"),
    });
    const { disposition } = JSON.parse(readFileSync(at(`nights/王家/${NIGHTS[0]}`), "utf8"));
    expect(disposition).toMatchObject(LINES.map((text) => ({ text })));
  });
});
