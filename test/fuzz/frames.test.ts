import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FrameScanner } from "../../device/sensors/serial/frame-scanner.ts";
import { ld2410 } from "../../device/sensors/serial/ld2410.ts";
import { mr60fda1 } from "../../device/sensors/serial/mr60fda1.ts";
import { mr60fda2 } from "../../device/sensors/serial/mr60fda2.ts";
import type { FrameFormat } from "../../device/sensors/serial/protocol.ts";
import { witmotion } from "../../device/sensors/serial/witmotion.ts";
import { ld2410Report, mr60fda1Frame, radarFall, radarFrame, witmotionFrame } from "../support/frames.ts";
import { cuts, mutated, runs, split } from "./fuzz.ts";

function scan(format: FrameFormat, chunks: number[][]) {
  const scanner = new FrameScanner(format);
  return [...chunks.flatMap((chunk) => scanner.push(Uint8Array.from(chunk))), ...scanner.flush()];
}

describe.each([
  ["witmotion", witmotion, [witmotionFrame(0x51, [0x5155, 85, 2048]), witmotionFrame(0x52, [1, 2, 3])]],
  ["mr60fda2", mr60fda2, [radarFall(), radarFrame(0x0e06), radarFrame(0x0a08, [...radarFall(false), 1, 1])]],
  ["mr60fda1", mr60fda1, [mr60fda1Frame(0x83, 1, [1]), mr60fda1Frame(1, 1, [0x53, 0x59, 0x54, 0x43])]],
  ["ld2410", ld2410, [ld2410Report(0), ld2410Report(3)]],
])("%s", (_, format, frames) => {
  const stream = Array.from(Buffer.concat([...frames, ...frames, ...frames]));
  const torn = fc.nat(stream.length).map((end) => stream.slice(0, end));
  const damaged = mutated([stream], fc.oneof(fc.array(fc.nat(255), { maxLength: 3 }), torn));

  test("a damaged stream reads the same however it is split, with a bounded number of looks at each byte", () => {
    const property = fc.property(damaged, cuts, (bytes, sizes) => {
      let looks = 0;
      const counting = { ...format, cut: (held: Buffer) => ((looks += 1), format.cut(held)) };
      expect(scan(counting, split(bytes, sizes))).toEqual(scan(format, [bytes]));
      expect(looks).toBeLessThanOrEqual(4 * bytes.length);
    });
    fc.assert(property, runs(300));
  });

  test("it is back in step once the longest frame that damage could claim has passed", () => {
    const later = scan(format, [stream]);
    const passing = Array.from({ length: Math.ceil(format.maxFrameBytes / stream.length) }, () => stream);
    const property = fc.property(damaged, (bytes) => {
      expect(scan(format, [bytes, ...passing, stream]).slice(-later.length)).toEqual(later);
    });
    fc.assert(property, runs(300));
  });
});

test.each([
  ["mr60fda2", mr60fda2, radarFall(false)],
  ["mr60fda1", mr60fda1, mr60fda1Frame(0x83, 1, [0])],
])("no one wrong byte turns the all-clear of %s into a fall", (_, format, frame) => {
  const readings = [...frame.keys()].flatMap((at) =>
    Array.from({ length: 256 }, (_, byte) => scan(format, [[...frame].with(at, byte)])).flat(),
  );
  expect(readings).toContainEqual({ kind: "fall", isOn: false });
  expect(readings).not.toContainEqual({ kind: "fall", isOn: true });
});
