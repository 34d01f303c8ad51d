// Promises over real ports and processes.
import { expect, it } from "vitest";
import { modelServer, whole } from "../../../support/model-server.ts";
import { contactServer, eventually, homeWith, runDevice } from "../../../support/nuan.ts";
import { promptOf } from "../lived.ts";
import { act, activities, finish, message, remind, talk } from "./acting.ts";

it("runs no act that ended for length, and tells the next prompt what is open and what is missing", async () => {
  const asks = "下午三点提醒我给儿子打电话";
  const reminding = act(remind("15:00"));
  const server = await modelServer(whole(reminding, "length"), reminding, `${act(finish(1))}都办好了。`, "还没有。");
  const config = { responder: { url: server.url, model: "m" } };
  const story = await talk([[asks], [asks], ["办完了吗"], ["真的吗"]], { config, run_for: "3m" });
  expect(activities(story)).toEqual([
    "- remind refused cut_off",
    "1 remind open",
    "1 finish refused responsibility_pending",
  ]);
  const prompt = promptOf(server.requests[3]!);
  expect(prompt).toContain("#1 今天下午3点“给儿子打电话”的提醒，还记着。");
  expect(prompt).toMatch(/finish #1 → responsibility_pending; 还缺：.*trigger.*delivery/);
  expect(prompt).not.toContain("都办好了");
});

it("retries a message under one id, and gives a reminder with the mind stopped", { timeout: 120_000 }, async () => {
  const soon = () => act(remind(new Date(Date.now() + 6000).toISOString(), "浇花"));
  const [model, contact] = await Promise.all([modelServer(act(message("小王")), soon), contactServer()]);
  contact.answer = () => (contact.letters.length > 1 ? 200 : 500);
  const home = homeWith({ contacts: [contact.config], responder: { url: model.url, model: "m" } });
  const device = await runDevice(home);
  const mindPid: number = await eventually(async () => {
    const { mind } = await device.parts();
    return mind.state === "ok" && mind.pid;
  });

  await device.send({ say: "告诉小王我很好" });
  await device.sees("activity", { id: 1, state: "done" });
  expect(contact.letters.map(({ id, kind }) => [id, kind])).toEqual(
    [0, 1].map(() => [contact.letters[0]!.id, "message"]),
  );

  await device.send({ say: "一会儿提醒我浇花" });
  expect(await device.sees("activity", { tool: "remind" })).toMatchObject({ id: 2, state: "open", reason: null });
  process.kill(mindPid, "SIGSTOP");
  await device.sees("activity", { id: 2, state: "done" });
  expect(device.story.spoken).toContain("王爷爷，您让我提醒您：浇花。");
  await eventually(async () => (await device.parts()).mind.pid !== mindPid);
});
