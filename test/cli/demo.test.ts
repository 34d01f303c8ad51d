import { expect, test } from "vitest";
import { startDemo } from "../support/console.ts";
import { modelServer } from "../support/model-server.ts";
import { eventually, nuan } from "../support/nuan.ts";

test("the demo plays three nights, in which one surprise changes a later reply, and with no terminal it ends", async () => {
  const { status, stdout } = await nuan(["demo"], { env: { LANG: "C", NUAN_MODEL_URL: "" } });
  expect(status).toBe(0);
  expect(stdout).toMatch(/\(scripted\)[^]*is taken[^]*EMERGENCY[^]*closed by Tom/);
  expect(stdout).toMatch(/cheer up[^]*is surprised[^]*15:00:03 .*sounds like her.*0\.85/);
  expect(stdout.match(/is rewritten/g)).toHaveLength(3);
  expect(stdout).toMatch(/page is at http:\/\/127\.0\.0\.1:\d+\//);
});

test("started by a script, it serves the page, obeys its input, and ends when that closes", async () => {
  const demo = await startDemo("zh", []);
  await demo.ask("POST api/demo", { action: "skip", to: "tonight" });
  await eventually(async () => (await demo.ask("GET api/mind/nights")).items[0]?.added[0]?.includes("开得怎么样"));
  demo.input.write("/button\n");
  await eventually(async () => (await demo.ask("GET api/today")).verdict === "incident");
  demo.input.end();
  expect((await demo.exited)[0]).toBe(0);
});

test("both of its scenarios meet their own expectations", async () => {
  expect(await nuan(["simulate", "examples/demo-en.yaml", "examples/demo-zh.yaml"])).toMatchObject({
    status: 0,
    stderr: "",
  });
});

test("it talks for real when a model is named", async () => {
  const model = await modelServer("真的回答。");
  const { stdout } = await nuan(["demo", "--language", "zh"], { input: "/quit\n", env: { NUAN_MODEL_URL: model.url } });
  expect(stdout).toContain("真的回答。");
  expect(stdout).not.toContain("scripted");
});
