import { readFileSync } from "node:fs";
import Papa from "papaparse";

export type Case = Record<"lang" | "expected" | "text", string>;

export const casesOf = (name: string) =>
  Papa.parse<Case>(readFileSync(new URL(`../cases/${name}`, import.meta.url), "utf8"), {
    header: true,
    skipEmptyLines: true,
  }).data;

/** Every other row. The rest were studied while the bars were chosen. */
export const unseenDescriptions = () => casesOf("described.csv").filter((_, index) => index % 2 === 1);

/** Model-labelled, and never trained on. */
export const doseTalk = (language: string, kind: "dose" | "other") =>
  casesOf("dose-talk.csv").flatMap(({ lang, expected, text }) => (lang === language && expected === kind ? text : []));
