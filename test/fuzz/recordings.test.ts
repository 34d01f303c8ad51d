import { writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readWav, readWavLayout } from "../../device/ears/wav.ts";
import { readMotionFile } from "../../device/sensors/motion-file.ts";
import { MAX_READING_G } from "../../reflex-rules/falls/sample.ts";
import { scratch } from "../support/scratch.ts";
import { tone, wav } from "../support/sound.ts";
import { mutated, mutatedText, readOrRefused, runs } from "./fuzz.ts";

/** Without sox, which takes whatever is not plain WAV. */
async function soundIn(path: string) {
  const file = await open(path);
  try {
    const layout = await readWavLayout(file).catch((error: Error) => {
      if (!error.message.startsWith("the WAV")) throw error;
    });
    const samples: number[] = [];
    if (layout) for await (const block of readWav(file, layout)) samples.push(...block);
    return samples;
  } finally {
    await file.close();
  }
}

test("a damaged WAV is refused in words, or gives finite sound in proportion to its size", async () => {
  const path = join(scratch(), "s.wav");
  const formats = [
    {},
    { bits: 8, rateHz: 8000 },
    { bits: 24, channels: 2, extensible: true },
    { bits: 32, float: true },
  ];
  const originals = formats.map((format) => [...wav(tone(440, 1), format)]);
  const byte = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0xff), fc.nat(255));
  const overwritten = fc
    .tuple(fc.constantFrom(...originals), fc.array(fc.tuple(fc.integer({ min: 12, max: 59 }), byte), { maxLength: 4 }))
    .map(([bytes, changes]) => changes.reduce((changed, [at, value]) => changed.with(at, value), bytes));
  const property = fc.asyncProperty(fc.oneof(overwritten, mutated(originals, fc.array(byte))), async (bytes) => {
    writeFileSync(path, Uint8Array.from(bytes));
    const samples = await soundIn(path);
    expect(samples.filter((sample) => !(Math.abs(sample) < 2))).toEqual([]);
    expect(samples.length).toBeLessThanOrEqual(4 * bytes.length);
  });
  await fc.assert(property, runs(300));
});

test("a damaged motion file is refused, or gives readings in range and in order of time", async () => {
  const path = join(scratch(), "m.csv");
  const rows = (row: (index: number) => string) => Array.from({ length: 20 }, (_, index) => row(index)).join("\n");
  const originals = [
    `t_ms,ax,ay,az\n${rows((index) => `${index * 10},0.01,-0.02,1.0`)}`,
    `time (s);x;y;z\n${rows((index) => `${index / 50};0,1;0;9,8`)}`,
  ];
  const property = fc.asyncProperty(mutatedText(originals, ', ; . " # e e308 - 9 0'.split(" ")), async (text) => {
    writeFileSync(path, text);
    const samples = (await readOrRefused(path, () => readMotionFile(path))) ?? [];
    const times = samples.map(({ ms }) => ms);
    expect(times.filter(Number.isFinite).toSorted((a, b) => a - b)).toEqual(times);
    expect(samples.flatMap(({ x, y, z }) => [x, y, z]).filter((g) => !(Math.abs(g) <= MAX_READING_G))).toEqual([]);
  });
  await fc.assert(property, runs(300));
});
