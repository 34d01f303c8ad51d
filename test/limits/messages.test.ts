import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf } from "../../device/guardian/control-socket.ts";
import { PATIENTLY, watch } from "../device/sensors/recording-sink.ts";
import { Broker } from "../support/broker.ts";
import { lacks } from "../support/needs.ts";
import { runDevice } from "../support/nuan.ts";
import { scratch } from "../support/scratch.ts";
import { capped, KIB, MIB, padded, PERSON } from "./capped.ts";

const LINE = 65_536;

test("each event past a limit is refused alone, and a call for help after them is heard", async () => {
  const motion = Array.from({ length: 360_001 }, (_, index) => `${index * 10},0,0,1`).join("\n");
  const device = await runDevice(scratch({ "nuan.yaml": PERSON, "m.csv": motion }));
  const events = [
    padded('{"battery": 90}', LINE),
    padded('{"battery": 90}', LINE + 1),
    "x".repeat(64 * MIB),
    JSON.stringify({ overheard: "啊".repeat(2000) }),
    JSON.stringify({ overheard: "啊".repeat(2001) }),
    `{"button": ${"[".repeat(30_000)}${"]".repeat(30_000)}}`,
    '{"accel": "m.csv"}',
    '{"button": "help"}',
  ];
  const { status, complaints } = await capped("send --home .", device.home, events.join("\n"));
  expect(complaints.split("\n")).toEqual([
    "nuan: standard input:2: a line is limited to 65536 characters",
    "nuan: standard input:3: a line is limited to 65536 characters",
    "nuan: standard input:5: overheard: the limit is 2000 characters",
    "nuan: standard input:6: button: expected one of help, ok, talk",
    "nuan: standard input:7: m.csv: too long for a running device: the limit is 360000 samples; use nuan replay",
  ]);
  expect(status).toBe(2);
  await device.sees("incident", { kind: "help" });
  expect(await device.send({ say: "x".repeat(MIB) })).toBe(false);
  expect(await device.send({ button: "ok" })).toBe(true);
});

test("which lines are too long does not depend on how they arrive", async () => {
  const lengths = fc.array(fc.constantFrom(0, 1, LINE, LINE + 1, 3 * LINE), { maxLength: 4 });
  const property = fc.asyncProperty(lengths, fc.integer({ min: 1000, max: 4 * LINE }), async (sent, size) => {
    const text = sent.map((length) => `${"x".repeat(length)}\n`).join("");
    const chunks = (text.match(new RegExp(`.{1,${size}}`, "gs")) ?? []).map((chunk) => Buffer.from(chunk));
    const got: (number | null)[] = [];
    for await (const line of linesOf(Readable.from(chunks))) got.push(typeof line === "string" ? line.length : null);
    expect(got).toEqual(sent.map((length) => (length > LINE ? null : length)));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.skipIf(lacks("mosquitto"))(
  "an MQTT payload past 64 KiB is ignored with one warning, and the next is read",
  async () => {
    const [broker, topic] = [await Broker.start(), "zigbee2mqtt/pendant"];
    const { sink } = await watch({ id: "pendant", kind: "zigbee2mqtt", role: "help_button", url: broker.url, topic });
    for (const bytes of [64 * KIB + 1, 8 * MIB, 64 * KIB])
      await broker.publish(topic, padded('{"action": "single"}', bytes));
    await broker.publish(topic, { battery_low: true });
    await expect.poll(() => sink.states, PATIENTLY).toEqual(["online", "press", "battery_low"]);
    expect(sink.warnings).toEqual([expect.stringContaining("messages over 64 KiB are ignored")]);
  },
);
