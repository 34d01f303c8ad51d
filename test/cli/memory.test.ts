import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { eventually, homeWith, nuan, runDevice } from "../support/nuan.ts";
import { contactsNamed } from "../support/play.ts";

const BIRTHDAY = "他儿子的生日是五月三号";

function family() {
  const home = homeWith({ contacts: contactsNamed("小王", "小李") });
  const memory = (...args: string[]) => nuan(["memory", ...args, "--home", home]);
  return { home, memory, listed: async () => (await memory("list", "--json")).lines()[0]! };
}

it("adds, corrects and forgets facts while the device is stopped, and says what is wrong with bad input", async () => {
  const { memory, listed } = family();
  const id = (await memory("add", BIRTHDAY, "--from", "小王")).stdout.split(" ")[0]!;
  expect((await memory("add", "儿子生日是5月4日", "--from", "小李")).stdout).toContain("Which is right?");
  expect((await memory("correct", id, "他儿子的生日是五月四号", "--from", "小王")).stdout).toContain(
    `in place of “${BIRTHDAY}”`,
  );
  const { facts, questions } = await listed();
  expect([facts.length, questions]).toEqual([2, []]);
  expect((await memory("forget", facts[0].id)).stdout).toContain("Forgotten");

  const refused = await Promise.all([
    memory("forget", id),
    memory("add", BIRTHDAY, "--from", "老王"),
    memory("add", "长".repeat(501), "--from", "小王"),
  ]);
  expect(refused).toMatchObject(
    [/no fact has the id/, /no contact is called/, /500/].map((cause) => ({
      status: 2,
      stderr: expect.stringMatching(cause),
    })),
  );
  expect((await listed()).facts).toMatchObject([{ from: "小李" }]);
});

it("keeps a fact that was sent to a hung mind, through a kill straight after", async () => {
  const { home, listed } = family();
  const device = await runDevice(home);
  const pid = await eventually(async () => (await device.parts()).mind.pid);
  process.kill(pid, "SIGSTOP");
  const { status } = await nuan(["send", "--home", home, JSON.stringify({ fact: { from: "小王", text: BIRTHDAY } })]);
  process.kill(pid, "SIGKILL");
  await device.kill();
  expect(status).toBe(0);

  await runDevice(home);
  await eventually(() => readdirSync(join(home, "memory-inbox")).length === 0);
  expect((await listed()).facts).toMatchObject([{ text: BIRTHDAY, source: "family", from: "小王" }]);
});
