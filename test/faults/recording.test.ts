// A motion recording that takes as long to read as the test likes.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connectControl } from "../../device/guardian/control-socket.ts";
import { exampleFall } from "../../reflex-rules/falls/example.ts";
import { contactServer, eventually, homeWith, runDevice } from "../support/nuan.ts";
import { scratch } from "../support/scratch.ts";

const FALL = ["t_ms,ax,ay,az", ...exampleFall().map(({ ms, x, y, z }) => [ms, x, y, z].join())].join("\n");

async function whileReading(text: string) {
  const contact = await contactServer();
  const env = { NODE_OPTIONS: `--require "${join(import.meta.dirname, "support/slow-recording.cjs")}"` };
  const device = await runDevice(homeWith({ contacts: [contact.config] }), { env });
  const file = join(scratch({ "waist.csv": text }), "waist.csv");
  const client = (await connectControl(device.home))!;
  const answer = client.ask({ type: "event", event: { accel: file } }, 60_000).finally(() => client.close());
  await eventually(() => existsSync(`${file}.reading`));
  const finish = () => {
    writeFileSync(`${file}.go`, "");
    return answer;
  };
  return { contact, device, file, finish };
}

test("a press is not kept waiting by a recording, whose fall comes afterwards", async () => {
  const { contact, device, finish } = await whileReading(FALL);
  expect(await device.send({ button: "help" })).toBe(true);
  await contact.gets("help");
  await device.send({ button: "ok" });
  expect(await finish()).toEqual({ type: "handled", stored: true });
  await device.sees("incident", { kind: "fall", state: "checking" });
});

test("a bad recording is refused with its file, line and cause", async () => {
  const { file, finish } = await whileReading("t_ms,ax,ay,az\n0,0,0,1\n10,0,oops,1\n");
  expect(await finish()).toEqual({ type: "refused", reason: `${file}:3: ay is "oops", which is not a plain number` });
});

test("the device stops without waiting for it", async () => {
  const { device } = await whileReading(FALL);
  expect(await device.kill("SIGTERM")).toBe(0);
});
