// Serial sensors that go away, or won't be quiet, on real ports.
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exampleFall } from "../../reflex-rules/falls/example.ts";
import { atRest, radarFall, radarPresence, witmotionSamples } from "../support/frames.ts";
import { lacks } from "../support/needs.ts";
import { SerialPair } from "../support/serial-pair.ts";
import { newLife } from "./support/life.ts";

const BURST = 400;
const PAGE_BYTES = 4096;

async function homeWithSensor(kind: string) {
  const port = await SerialPair.open();
  const life = await newLife({ sensors: [{ id: "s", kind, path: port.path }], timing: { check_in: "300ms" } });
  await life.start();
  return { life, port };
}

describe.skipIf(lacks("socat"))("a sensor", () => {
  test("that is unplugged in mid-frame is a notice, and sees a fall once it is back", async () => {
    const { life, port } = await homeWithSensor("witmotion");
    await port.write(witmotionSamples(atRest(100)).subarray(0, -4));
    await port.unplug();
    await life.contact.gets("sensor");
    expect((await life.device.parts())["sensor:s"].state).toBe("offline");
    await port.replug();
    await life.until("it to be back", async () => {
      await port.write(witmotionSamples(atRest(5)));
      return life.story.of("sensor", { state: "online" })[0];
    });
    await port.write(witmotionSamples(exampleFall()));
    await life.contact.gets("fall");
  });

  test("that sends noise raises nothing, and its next true fall is seen", async () => {
    const { life, port } = await homeWithSensor("mr60fda2");
    await port.write(createHash("shake256", { outputLength: 200_000 }).digest(), radarPresence());
    await life.sees("sensor", { state: "present" });
    expect(life.story.incidents).toEqual([]);
    await port.write(radarFall());
    await life.contact.gets("fall");
  });

  test.each([
    ["presence", radarPresence],
    ["a fall", radarFall],
  ])("that turns %s on and off without end is no flood, and a press is still stored", async (_, frame) => {
    const { life, port } = await homeWithSensor("mr60fda2");
    await port.write(...Array.from({ length: BURST }, (_frame, index) => frame(index % 2 === 0)), radarFall());
    await life.sees("incident");
    expect(await life.send({ button: "help" })).toBe(true);
    await life.sees("alert", { state: "delivered" });
    // A commit for each frame would be a page for each, and a queue in front of the press.
    expect(statSync(join(life.home, "care.db-wal")).size / PAGE_BYTES).toBeLessThan(BURST / 2);
    expect(new Set(life.story.of("incident").map(({ id }) => id)).size).toBe(1);
    expect(life.contact.letters.length).toBeLessThanOrEqual(2);
  });
});
