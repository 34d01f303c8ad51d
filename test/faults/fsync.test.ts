// A killed process leaves its writes with the kernel, and a power cut does not. So here the system calls are watched.
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { lacks } from "../support/needs.ts";
import { scratch } from "../support/scratch.ts";
import { act, newLife } from "./support/life.ts";
import { readSyscalls, type Syscall } from "./support/syscalls.ts";

const STRACE = "strace -f --seccomp-bpf -y -xx -s 8192";
const slowSyncs = (ms: number) => `-e inject=fsync,fdatasync:delay_enter=${ms * 1000}`;

describe.skipIf(lacks("strace"))("with strace", () => {
  // An emergency rightly waits only a second for the disk, and a busy machine's may take longer.
  test("each acknowledgement follows the fsync of what it acknowledges", { retry: 1 }, async () => {
    const life = await newLife();
    const log = join(scratch(), "calls");
    // Slow syncs, so that an acknowledgement that did not wait for one would overtake it.
    await life.start(`${STRACE} -o ${log} -e 'trace=/write|send|sync|rename' ${slowSyncs(30)}`);
    await life.mindPid();
    life.reply = act("remind", { at: `${life.date}T15:00`, what: "浇花" });
    await life.send({ say: "下午三点提醒我浇花" });
    await life.hears("提醒您：浇花");
    life.setClock("08:00");
    await life.sees("dose", { state: "due" });
    const events = [{ say: "吃了" }, { fact: { from: "小王", text: "钥匙在抽屉里" } }, { button: "help" }];
    for (const event of events) expect(await life.nuanSend(event)).toBe(0);
    const { id } = await life.contact.gets("help");
    await life.device.parts();
    await life.kill();

    const calls = readSyscalls(log);
    const isFile = ({ path }: Syscall) => path?.startsWith(realpathSync(life.home)) === true;
    const written = (words: string) => calls.find((call) => isFile(call) && call.text.includes(words))!;
    const told = (words: string) => calls.filter((call) => !isFile(call) && call.text.includes(words));
    const syncedAt = (path: string | undefined, after: Syscall) =>
      calls.find((call) => /sync/.test(call.name) && call.path === path && call.began > after.ended)?.ended ?? Infinity;
    const committedAt = (words: string) => syncedAt(written(words).path, written(words));

    const fact = written("钥匙在抽屉里");
    const renamed = calls.find(({ name, text }) => name.startsWith("rename") && text.includes(fact.path!))!;
    const [doseStored, factStored, helpStored] = told('"stored":true').slice(-events.length);
    const follows = (later: Syscall | undefined, at: number) => later !== undefined && later.began > at;
    const order = {
      "a promise's read-back": follows(told('"type":"speak"').find(saying("浇花")), committedAt('"what":"浇花"')),
      "a promise's receipt": follows(told("isOnDisk")[0], committedAt('"what":"浇花"')),
      "a dose's prompt": follows(told('"type":"speak"').find(saying("降压药")), committedAt('"state":"due"')),
      "send, for a dose": follows(doseStored, committedAt('"state":"taken"')),
      "a fact's new name": follows(renamed, committedAt("钥匙在抽屉里")),
      "send, for a fact": follows(factStored, syncedAt(dirname(fact.path!), renamed)),
      "send, for an incident": follows(helpStored, committedAt('"state":"alerting"')),
      "an alert on the wire": follows(told(id).find(saying('"urgency"')), committedAt(id)),
    };
    expect(Object.entries(order).flatMap(([what, isInOrder]) => (isInOrder ? [] : what))).toEqual([]);
  });

  test("a disk that stalls holds up no alert, and nothing is acknowledged", async () => {
    const life = await newLife();
    await life.start();
    await life.nudge();
    await life.kill();
    await life.start(`${STRACE} -o /dev/null -P ${life.home}/care.db-wal -e trace=/sync ${slowSyncs(600_000)}`);
    expect(await life.nuanSend({ button: "help" })).toBe(1);
    await life.contact.gets("help");
    expect((await life.contact.gets("fault")).text).toContain("存储");
  });
});

const saying = (words: string) => (call: Syscall) => call.text.includes(words);
