import { expect, it } from "vitest";
import { choiceIn } from "../../../../device/mind/activities/words/answers.ts";
import { isPlainRequest } from "../../../../device/mind/activities/words/requests.ts";
import { actCases } from "./cases.ts";

it("gives each labelled act its verdict", async () => {
  const cases = await actCases();
  const wrong = cases.flatMap(({ row, verdict, check }) => {
    const outcome = check();
    return outcome.verdict === verdict
      ? []
      : `${row} → ${outcome.verdict} ${"reason" in outcome ? outcome.reason : ""}`;
  });
  expect(cases.length).toBeGreaterThan(90);
  expect(wrong).toEqual([]);
});

it.each([
  ["第二个", 1],
  ["the second one, please", 1],
  ["前面那个吧", 0],
  ["不是小王，是小李", 1],
  ["都不是", "none"],
  ["No, never mind.", "none"],
  ["嗯", undefined],
  ["第二天再说", undefined],
])("reads %s as an answer to a choice of two", (answer, expected) => {
  const options = ["小王", "小李"].map((name, slots) => ({
    slots,
    isNamedIn: (words: string) => words.includes(name),
  }));
  const choice = choiceIn(answer, options);
  expect(typeof choice === "object" ? choice.slots : choice).toBe(expected);
});

it("knows a plain request from talk that only sounds like one", () => {
  const requests = ["三点提醒我", "告诉我儿子我很好", "给小王发个消息", "Remind me to eat", "Please tell Ann I'm home"];
  const talk = [
    "你提醒我了",
    "别告诉我儿子",
    "告诉我几点了",
    "You remind me of my wife",
    "Tell me a story",
    "Don't tell Ann",
  ];
  expect([...requests, ...talk].filter(isPlainRequest)).toEqual(requests);
});
