import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { medicinesSchema } from "../../device/home/medicines.ts";
import { readMedicineFile } from "../support/medicine-table.ts";
import { scratch } from "../support/scratch.ts";
import { mutatedText, readOrRefused, runs, textOf } from "./fuzz.ts";

const SPLINTERS = '每 周 一 十 两 日 次 片 半 点 晚 隔 天 连服 prn q 8 0 99999999999 : . - / h pm 1/0 , ; " ='.split(
  " ",
);

function reader() {
  const path = join(scratch(), "t.csv");
  return (content: string | Buffer) => {
    writeFileSync(path, content);
    return readOrRefused(path, () => readMedicineFile(path).entries);
  };
}

test("a damaged table is refused, or gives what nuan.yaml accepts, and the same as Windows saves it", async () => {
  const read = reader();
  const tables = mutatedText(
    ["zh", "en"].map((language) => textOf(`examples/medicines-${language}.csv`)),
    SPLINTERS,
  );
  const property = fc.asyncProperty(tables, async (table) => {
    const entries = await read(table);
    expect(medicinesSchema.safeParse(entries ?? []).error).toBeUndefined();
    expect(await read(Buffer.from(`\ufeff${table.replace(/\r*\n/g, "\r\n")}`, "utf16le"))).toEqual(entries);
  });
  await fc.assert(property, runs(150));
});

test("no damaged direction adds a time, or drops one", async () => {
  const read = reader();
  const directions = mutatedText(
    [
      "一日两次，每次半片，饭后",
      "每周一、四",
      "隔日一次，连服7天",
      "q12h",
      "twice daily for 2 weeks",
      "1-0-1",
      "1/2 tablet bid",
    ],
    SPLINTERS.filter((splinter) => !/点|:|pm/.test(splinter)),
  );
  const property = fc.asyncProperty(directions, async (frequency) => {
    const entries = await read(Papa.unparse([{ name: "A", time: "08:00, 20:00", start: "2026-03-01", frequency }]));
    if (!entries) return;
    expect(entries).toMatchObject([{ name: "A", at: ["08:00", "20:00"], from: "2026-03-01" }]);
  });
  await fc.assert(property, runs(400));
});

test("every spelling of a time is read as that time", async () => {
  const read = reader();
  const two = (number: number) => String(number).padStart(2, "0");
  const han = (number: number) =>
    [number >= 20 && "二三四五"[Math.floor(number / 10) - 2], number >= 10 && "十", " 一二三四五六七八九"[number % 10]]
      .filter(Boolean)
      .join("")
      .trim();
  const property = fc.asyncProperty(fc.nat(23), fc.nat(59), async (hour, minute) => {
    const [face, twelve] = [`${two(hour)}:${two(minute)}`, hour % 12 || 12];
    const part = ["凌晨", "上午", "下午", "晚上"][Math.floor(hour / 6)];
    const spellings = [
      `${face}:00`,
      `${two(hour)}${two(minute)}`,
      // "12:00 a.m." is noon to some and midnight to others, and is refused.
      ...(twelve === 12 && minute === 0 ? [] : [`${twelve}:${two(minute)} ${hour < 12 ? "a.m." : "PM"}`]),
      ((hour * 60 + minute) / 1440).toFixed(12),
      ...(twelve === 12 ? [] : [`${part}${han(twelve)}点${minute > 0 ? `${han(minute)}分` : ""}`]),
    ];
    const entries = await read(Papa.unparse(spellings.map((time, index) => ({ name: `A${index}`, time }))));
    expect(entries?.map(({ at }) => at)).toEqual(spellings.map(() => [face]));
  });
  await fc.assert(property, runs(60));
});
