// SIGSTOP: a process that is neither dead nor answering.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { freePort } from "../support/free-port.ts";
import { lacks, SHARED } from "../support/needs.ts";
import { type Life, newLife } from "./support/life.ts";

const CHILDREN = ["mind", "console", ...(lacks("models") ? [] : ["ears", "speech"])];

async function wholeDevice(config = {}) {
  const life = await newLife({ console: { port: await freePort() }, ...config });
  if (!lacks("models")) symlinkSync(join(SHARED, "models"), join(life.home, "models"));
  await life.start();
  return life;
}

const pidsOf = (life: Life): Promise<number[]> =>
  life.until("every child to be well", async () => {
    const parts = await life.device.parts();
    return CHILDREN.every((name) => parts[name].state === "ok") ? CHILDREN.map((name) => parts[name].pid) : undefined;
  });

test("each child is stopped in turn: alerts and doses go on, and each is replaced", async () => {
  const life = await wholeDevice();
  const pids = await pidsOf(life);
  for (const [index, pid] of pids.entries()) {
    process.kill(pid, "SIGSTOP");
    expect(await life.send({ button: "help" })).toBe(true);
    await life.contact.gets("help", index + 1);
    await life.send({ close: "小王" });
  }
  life.setClock("08:00");
  await life.sees("dose", { state: "due" });
  for (const part of CHILDREN) await life.sees("fault", { part, message: "stopped answering" });
  expect((await pidsOf(life)).filter((pid) => pids.includes(pid))).toEqual([]);
  await life.send({ say: "你好" });
  await life.hears(life.reply);
});

test("the whole device is stopped for longer than a child may be silent: it blames none, and alerts on waking", async () => {
  const life = await wholeDevice({ timing: { check_in: "5s" } });
  const pids = await pidsOf(life);
  await life.send({ fall: true });
  process.kill(-life.device.child.pid!, "SIGSTOP");
  await setTimeout(8000);
  process.kill(-life.device.child.pid!, "SIGCONT");
  await life.contact.gets("fall");
  expect(await pidsOf(life)).toEqual(pids);
});
