// The sentence model's dose head alone, as a curve over the bar.
import { expect, test } from "vitest";
import { wordsOf } from "../../language/normalise.ts";
import { sentenceModel } from "../../models/sentence/model.ts";
import { doseTalk } from "../support/cases.ts";
import { print } from "./support/figures.ts";
import { linesOf, untrainedLinesOf } from "./support/real-text.ts";

const BARS = [0.1, 0.2, 0.35, 0.5, 0.8];
// The lines before these helped to choose the head and its bars.
const TALK = { zh: linesOf("zh-seniors").slice(6000), en: linesOf("en-television").slice(3000) };

const SETS = [
  ...(["zh", "en"] as const).flatMap((language) => [
    { name: `${language} doses`, texts: doseTalk(language, "dose") },
    {
      name: `${language} doses, between lines of real talk`,
      texts: doseTalk(language, "dose").map((text, index) =>
        TALK[language]
          .slice(3 * index, 3 * index + 3)
          .toSpliced(2, 0, text)
          .join(" "),
      ),
    },
    { name: `${language} lookalikes`, texts: doseTalk(language, "other") },
  ]),
  { name: "zh-seniors", texts: TALK.zh },
  { name: "en-television", texts: TALK.en },
  ...["zh-television", "en-requests", "en-comments"].map((name) => ({ name, texts: untrainedLinesOf(name) })),
];

test.for(SETS)("$name", async ({ name, texts }) => {
  const weigh = await sentenceModel();
  const chances: number[] = [];
  for (const text of texts) chances.push((await weigh(wordsOf(text))).dose);
  const curve = BARS.map((bar) => chances.filter((chance) => chance >= bar).length);
  print(`${name}: of ${texts.length}, at ${BARS.join(", ")}: ${curve.join(", ")}`);
  expect(chances.length).toBeGreaterThan(0);
});
