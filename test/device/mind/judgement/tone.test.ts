import { writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { stanceOf, weightsOf } from "../../../../device/mind/judgement/tone-model.ts";
import { evidenceIn, wordingOf } from "../../../../device/mind/judgement/tone.ts";
import { fitted, sourceOf } from "./tone-fit.ts";
import { DIALOGUES, isReadRightly, readingOf, shareOf, TUNING } from "./trials.ts";

it("reads as weights freshly fitted to the tuning lines do", { timeout: 180_000 }, () => {
  const weights = fitted(TUNING);
  const file = new URL("../../../../device/mind/judgement/tone-weights.ts", import.meta.url);
  if (process.env.NUAN_REFIT) return writeFileSync(file, sourceOf(weights));
  const agreed = shareOf(TUNING, (each) => {
    const { signs, stated } = evidenceIn(each.text, each.device);
    return stanceOf(weights, signs, stated !== null) === readingOf(each);
  });
  expect(agreed).toBeGreaterThan(0.99);
});

it("names his manner in the tuning lines, and seldom in those that have none", () => {
  const neutral = TUNING.filter(({ expected }) => expected === "none");
  expect(shareOf(TUNING, isReadRightly)).toBeGreaterThan(0.93);
  expect(shareOf(neutral, isReadRightly)).toBeGreaterThan(0.97);
});

it("fits to no exchange that it is scored on", () => {
  const tuned = new Set(TUNING.map(({ device, text }) => `${device}|${text}`));
  const leaked = DIALOGUES.filter(({ half, device, text }) => half === "scoring" && tuned.has(`${device}|${text}`));
  expect(leaked.length).toBe(0);
});

it("asks more of an implied manner than of a stated one", () => {
  const weights = weightsOf({ anxious: "+0.5 a b -0.2 c", resisting: "", confirming: "", agreeing: "", none: "" });
  const read = (signs: string, isStated = false) => stanceOf(weights, signs.split(" "), isStated);
  expect([read("a"), read("a", true), read("a b"), read("a c constructor")]).toEqual([
    "none",
    "anxious",
    "anxious",
    "none",
  ]);
});

it.for([
  ["Shall we go out?", "No, not today", "resisting"],
  ["Did you go out?", "No, not today", null],
  ["The bus is at ten.", "At ten?", "confirming"],
  ["出去走走吧。", "今天不出去了", "resisting"],
  ["出去走走吧。", "好，这就去", null],
  ["", "", null],
  ["", "嗯", null],
] as const)("after %j, adapts to %j as %s", ([device, text, tone]) => {
  expect(wordingOf(text, device).adaptTo).toBe(tone);
});

it("takes no strain from a manner that is only implied", () => {
  expect(wordingOf("Not in this cold", "How about a walk?")).toMatchObject({ tone: "resisting", strain: 0 });
});
