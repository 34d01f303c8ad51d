import { expect, test } from "vitest";
import { readDisposition } from "../../device/mind/disposition/file.ts";
import { act, type Life, newLife } from "./support/life.ts";
import { smallDisk } from "./support/small-disk.ts";

const fact = { fact: { from: "小王", text: "钥匙在抽屉里" } };
const pidsOf = async (life: Life) => [life.device.child.pid!, await life.mindPid()];

test("a disk that fills: he is guarded and told the truth, and all is stored once there is room", async () => {
  const disk = smallDisk();
  const life = await newLife({}, disk.folder);
  await life.start();
  disk.fill(await pidsOf(life));

  life.reply = act("remind", { at: `${life.date}T15:00`, what: "浇花" });
  await life.send({ say: "下午三点提醒我浇花" });
  await life.hears("一停电就会忘");
  life.setClock("08:00");
  await life.sees("dose", { state: "due" });
  for (const event of [{ say: "吃了" }, fact, { button: "help" }]) expect(await life.nuanSend(event)).toBe(1);
  await life.contact.gets("help");
  expect((await life.contact.gets("fault")).text).toContain("存储");

  disk.free(await pidsOf(life));
  expect([await life.nudge(), await life.send(fact)]).toEqual([true, true]);
  await life.kill();
  await life.start();
  expect(await life.nudge()).toBe(true);
  expect(await life.rules()).toMatchObject({
    incidents: [{ phase: { name: "alerting" } }],
    courses: [{ doses: [{ status: "taken" }] }],
    promises: { open: [{ what: "浇花" }] },
  });
});

test("a start after a kill, on a full disk: no dose is asked for again, and a night changes nothing", async () => {
  const disk = smallDisk();
  const life = await newLife({}, disk.folder);
  life.setClock("08:00");
  await life.start();
  await life.mindPid();
  expect(await life.send({ say: "吃了" })).toBe(true);
  await life.kill();
  const disposition = readDisposition(life.home);
  disk.fill([]);

  life.setClock("08:20");
  await life.start(disk.whileFull);
  await life.mindPid();
  await life.send({ button: "help" });
  await life.contact.gets("help");
  await life.send({ close: "小王" });
  expect(life.device.story.spoken.filter((text) => text.includes("该吃"))).toEqual([]);
  life.setClock("04:30", { daysLater: 1 });
  await life.sees("fault", { part: "mind" });
  await life.send({ say: "你好" });
  await life.hears(life.reply);
  expect(readDisposition(life.home)).toEqual(disposition);
});
