import fc from "fast-check";
import { expect, test } from "vitest";
import { deliveryFor, parseCue, withoutCue } from "../../device/mind/disposition/cues.ts";
import { lineOf } from "../../device/mind/disposition/disposition.ts";
import { loadDisposition, saveDisposition } from "../../device/mind/disposition/file.ts";
import { checkLine } from "../../device/mind/disposition/validator.ts";
import { scratch } from "../support/scratch.ts";
import { mutatedText, runs } from "./fuzz.ts";

const LINES = [
  "提到老伴时慢一点 {when: 老伴; wait: 3s; rate: 0.85; sentences: 1}",
  'Go gently about his wife {"when": "wife or Mary", "pause": 1500, "speed": "90%"}',
  "少说两句｛提到：儿子；句数：两句｝",
  "儿子的事等他自己提",
  "Let him finish",
];
const SPLINTERS = [..."{ } ｛ ｝ ; : = 0 .0 999999 min % wait: rate: when: - * # 1. <!-- --> < \r".split(" "), "- "];
const lines = mutatedText(LINES, SPLINTERS);

test("no damaged cue reaches a prompt, or takes a delivery past the persona's bounds", () => {
  const bounds = { maxWaitMs: 5000, minRate: 0.7, maxRate: 1.2 };
  const property = fc.property(lines, (line) => {
    expect(withoutCue(line)).not.toMatch(/[{｛]/);
    const { waitMs, rate, maxSentences } = deliveryFor([{ cue: parseCue(line) }], "老伴, 儿子, my wife", bounds);
    expect(waitMs >= 0 && waitMs <= bounds.maxWaitMs).toBe(true);
    expect(rate >= bounds.minRate && rate <= bounds.maxRate).toBe(true);
    expect(maxSentences === null || (Number.isInteger(maxSentences) && maxSentences > 0)).toBe(true);
  });
  fc.assert(property, runs(500));
});

test("a cue reads back as it was written, in any order and with any separator", () => {
  const parts = fc
    .record({ waitMs: fc.integer({ min: 1, max: 99_999 }), percent: fc.integer({ min: 1, max: 300 }) })
    .chain((cue) => {
      const written = ["when: 老伴", `wait: ${cue.waitMs / 1000}s`, `rate: ${cue.percent / 100}`, "sentences: 2"];
      return fc.tuple(fc.constant(cue), fc.shuffledSubarray(written, { minLength: written.length }));
    });
  const property = fc.property(parts, fc.constantFrom("; ", ", ", "；", " ", "} {"), ([cue, written], separator) => {
    const expected = { when: ["老伴"], waitMs: cue.waitMs, rate: cue.percent / 100, maxSentences: 2 };
    expect(parseCue(`慢一点 {${written.join(separator)}}`)).toEqual(expected);
  });
  fc.assert(property, runs(200));
});

test("a line that the validator passes comes back from the file as it went in", async () => {
  const home = scratch();
  const valid = lines.map((text) => lineOf(text, 20_000)).filter(({ text }) => !checkLine(text));
  const property = fc.asyncProperty(fc.array(valid, { minLength: 1, maxLength: 5 }), async (disposition) => {
    await saveDisposition(home, disposition);
    expect(loadDisposition(home)).toEqual({ disposition });
  });
  await fc.assert(property, runs(60));
});
