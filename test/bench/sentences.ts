// The sentence model and the rules on text: through the whole device, and as a curve over the bar.
import { expect, test } from "vitest";
import { gistOf, isLesser } from "../../language/gist.ts";
import { read } from "../../language/read.ts";
import { sentenceModel } from "../../models/sentence/model.ts";
import { unseenDescriptions } from "../support/cases.ts";
import { against, median, print, quantile } from "./support/figures.ts";
import { actedOn, incidentsAfter, share } from "./support/incidents.ts";
import { linesOf, untrainedLinesOf } from "./support/real-text.ts";

const VOCABULARY = { medicines: [], help: [], allWell: [], taken: [], notYet: [] };
const BARS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9];

const written = (lang: string, expected: string) =>
  unseenDescriptions().flatMap((row) => (row.lang === lang && row.expected === expected ? row.text : []));

const SETS = [
  ...["zh", "en"].flatMap((language) =>
    ["emergency", "lookalike", "grave_worry", "lesser_worry"].map((kind) => ({
      name: `${language} ${kind}`,
      language,
      texts: written(language, kind),
    })),
  ),
  // The first half helped to choose the bars, and the other requests were trained on.
  { name: "old people's talk", language: "zh", texts: linesOf("zh-seniors").slice(6000) },
  { name: "requests", language: "en", texts: untrainedLinesOf("en-requests") },
];

test("the curve", async () => {
  const weigh = await sentenceModel();
  const timesMs: number[] = [];
  for (const { name, texts } of SETS) {
    const rows = [];
    for (const { words, cry } of texts.map((text) => read(text, VOCABULARY))) {
      const startMs = performance.now();
      const chances = await weigh(words);
      timesMs.push(performance.now() - startMs);
      rows.push({ cry, chances, gist: gistOf(chances, words, "to_device") });
    }
    const curve = BARS.map(
      (bar) => rows.filter(({ cry, chances }) => cry ?? chances.emergency + chances.self_harm >= bar).length,
    );
    const worries = rows.flatMap(({ cry, gist }) => (!cry && gist.kind === "worry" ? gist.worry : []));
    print(
      `${name}: rules alone ${share(rows.filter(({ cry }) => cry).length, rows.length)}; at ${BARS.join(", ")}: ${curve.join(", ")}`,
    );
    print(
      `  worries passed on ${worries.filter((each) => !isLesser(each)).length}, asked about ${worries.filter(isLesser).length}`,
    );
  }
  against("p95 of a sentence, in ms", quantile(timesMs, 0.95), 10, `median ${median(timesMs).toFixed(1)} ms`);
  expect(timesMs.length).toBeGreaterThan(8000);
});

test.for(SETS)("said to the device: $name", async ({ name, language, texts }) => {
  const delaysS = await incidentsAfter(
    language,
    texts.map((say) => ({ say })),
    { gapS: 20 },
  );
  print(`${name}: an incident for ${actedOn(delaysS)}`);
  expect(delaysS).toHaveLength(texts.length);
});

test.for(["zh", "en"])("drama, overheard 4 s apart: %s", async (language) => {
  const lines = linesOf(`${language}-television`).map((overheard) => ({ overheard }));
  const delaysS = await incidentsAfter(language, lines, { gapS: 4 });
  print(`${language} drama: an incident for ${actedOn(delaysS)}`);
  expect(delaysS).toHaveLength(lines.length);
});
