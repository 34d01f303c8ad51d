// Model-labelled directions. `expected` is each entry's amount, times and limits, or "refused".
import { expect, test } from "vitest";
import { columnsOf } from "../../../device/prescriptions/columns.ts";
import type { Entry } from "../../../device/prescriptions/entries.ts";
import { readMedicines } from "../../../device/prescriptions/medicine-table.ts";
import { casesOf } from "../../support/cases.ts";
import { HIS_DAY } from "../../support/medicine-table.ts";

const COLUMNS = ["Directions", "Dosage", "Notes"];
const CASES = casesOf("directions.csv");
const PLAIN = CASES.filter(({ expected }) => expected !== "refused");

function summary({ dose, at = [], as_needed, ...rest }: Entry) {
  const limits = Object.entries(rest)
    .filter(([key]) => !["name", "note", "for"].includes(key))
    .map(([key, value]) => `${key}=${JSON.stringify(value).replace(/["[\]]/g, "")}`);
  return [dose && `<${dose}>`, ...at, as_needed && "as_needed", ...limits].filter(Boolean).join(" ");
}

function read(row: Record<string, string>, day: object = HIS_DAY) {
  const texts = ["X", ...Object.values(row)];
  const cells = columnsOf(["Medicine", ...Object.keys(row)])!.map((column, index) => ({
    ...column,
    text: texts[index]!,
  }));
  const table = { path: "t", dateSystem: 1900 as const, asides: [], rows: [{ number: 2, cells }] };
  const { entries, problems } = readMedicines(table, { day, medicines: [] });
  return problems.size > 0 ? "refused" : entries.map(summary).join(" + ");
}

test.each(COLUMNS)("each is read, or refused, under %s", (column) => {
  expect(CASES.map((each) => ({ ...each, expected: read({ [column]: each.text }) }))).toEqual(CASES);
});

test.each(COLUMNS)("under %s, no time or start date makes a refused one daily", (column) => {
  const saved = CASES.filter(({ expected }) => expected === "refused").filter(({ text }) =>
    ["09:00", "21:00"].some((Time) => read({ [column]: text, Time, Start: "2026-03-01" }) !== "refused"),
  );
  expect(saved).toEqual([]);
});

test("with its times in a column, each reads the same without his day", () => {
  const timed = PLAIN.filter(({ expected }) => !expected.includes("as_needed"));
  const timesOf = (expected: string) =>
    expected
      .match(/\d\d:\d\d/g)!
      .sort()
      .join(", ");
  const again = timed.map((each) => ({
    ...each,
    expected: read({ Notes: each.text, Time: timesOf(each.expected) }, {}),
  }));
  expect(again).toEqual(timed);
});

test("with no times and no day, none is given a time that its words do not state", () => {
  const timed = PLAIN.filter(({ text }) => /\d\d:\d\d/.test(read({ Directions: text }, {})));
  expect(timed.filter(({ text }) => !/\d ?[ap]\.?m|o'clock|noon|点|\d时|at \d|\d:\d\d/i.test(text))).toEqual([]);
  expect(timed.length).toBeGreaterThan(10);
});

test("words that change the schedule are never lost beside a plain direction", () => {
  const riders = {
    en: [
      "then stop",
      "only when dizzy",
      "except when out",
      "for 3 days",
      "once a month",
      "on dialysis days",
      "stat",
      "weekly",
    ],
    zh: ["然后停药", "仅头晕时", "外出除外", "连服3天", "每月一次", "透析当天", "临时一次", "每周一次"],
  };
  const daily = PLAIN.filter(({ expected }) => !/as_needed|weekdays/.test(expected));
  // Each direction meets two of the riders, in turn.
  const texts = daily.flatMap(({ lang, text }, index) =>
    riders[lang as "en" | "zh"]
      .filter((_, place) => (index + place) % 4 === 0)
      .flatMap((rider) => [`${text} ${rider}`, `${rider}, ${text}`]),
  );
  expect(texts.filter((text) => read({ Directions: text }) !== "refused")).toEqual([]);
});
