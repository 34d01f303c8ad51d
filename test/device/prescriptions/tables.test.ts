import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readMedicineText as read } from "../../support/medicine-table.ts";
import { InputError } from "../../../platform/errors.ts";

const TWICE = [{ name: "降压药", dose: "1片", at: ["08:00", "20:00"] }];
const PLAIN = "药名,剂量,时间\n降压药,1片,08:00 20:00\n";

describe("text tables", () => {
  test.each<[string, string | Uint8Array]>([
    ["UTF-16", Buffer.from(`\uFEFF${PLAIN}`, "utf16le")],
    ["GB18030", Buffer.from("d2a9c3fb2cbcc1c1bf2ccab1bce40abdb5d1b9d2a92c31c6ac2c30383a30302032303a30300a", "hex")],
    ["semicolons, and headings in any order and case", "TIME;Medicine Name;dose\r\n08:00, 20:00;降压药;1片"],
    ["tabs", "藥名\t劑量\t服藥時間\n降压药\t1片\t08:00,20:00"],
    ["spaces before quotes", 'name, dose, times\n降压药, 1片, "08:00, 20:00"'],
    [
      "a title, empty rows and footers",
      `爸爸的药, 三月\n\n${PLAIN},,\n合计,1\n注：有问题打电话\nPrinted 2026-03-01 10:00`,
    ],
    ["one row a dose", "序号,药名,剂量,时间,频次\n1,降压药,1片,20:00,一日两次\n2,降压药,1片,08:00,一日两次"],
    ["a repeated heading and row", PLAIN + PLAIN],
    ["a column for each time", "药名,早 08:00,中午 12:00,晚上8点\n降压药,1片,-,1片"],
    ["ticks", "Medicine,Dose,Morning (8am),12:00,Bedtime 20:00\n降压药,1片,✓,,✓"],
    ["times under parts of the day", "药名,数量,单位,早,中,晚\n降压药,1,片,08:00,,20:00"],
    ["numbered times", "Name,Drug,Dose,Time 1,Time 2\nWang,降压药,1片,08:00,20:00"],
  ])("reads %s", (_, content) => expect(read(content).entries).toStrictEqual(TWICE));

  test("keeps different amounts apart, under one spelling of the name", () => {
    expect(read("name,dose (mg),time\nWarfarin,3,08:00\nwarfarin.,2,20:00").entries).toEqual([
      { name: "Warfarin", dose: "3 mg", at: ["08:00"] },
      { name: "Warfarin", dose: "2 mg", at: ["20:00"] },
    ]);
  });

  test("takes a stock from any one of a medicine's rows, and refuses two counts", () => {
    const table = "name,time,stock\nA,08:00,\nA,20:00,56";
    expect(read(table).entries).toEqual([{ name: "A", at: ["08:00", "20:00"], stock: 56 }]);
    expect(() => read(`${table}\nA,12:00,30`)).toThrow(/as 56 and as 30/);
  });

  test("reports all text that is in no entry", () => {
    expect(read("三月\n药名,时间,规格,备注\n甲,08:00,5mg,白色\n注：别忘了").remarks).toEqual([
      { row: 1, text: "三月" },
      { row: 3, text: "甲: 规格: 5mg" },
      { row: 4, text: "注：别忘了" },
    ]);
  });

  test("names every unclear row by its line", () => {
    expect(() => read('name,time,notes\nA,8,"two\nlines"\n\nB,08:00\nC,qd')).toThrow(
      /t:2: row 2 \(A\).*\n.*t:6: row 6 \(C\)/,
    );
  });

  test.each<[string, RegExp]>([
    [`${PLAIN}阿司匹林`, /:3: .*no clock time/],
    [`${PLAIN},1片,12:00`, /:3: .*no medicine's name/],
    [`${PLAIN}降压药,2片,08:00`, /:3: .*may be the same dose/],
    [`${PLAIN}甲,1片,08:00,20:00`, /:3: .*under no heading/],
    [`${PLAIN}注：降压药已停`, /:3: .*may change/],
    [`${PLAIN}"甲,1片,08:00`, /:3: a quotation mark/],
    ["药名,早,晚\n甲,1片,1片", /no clock time is given for "早"/],
    ["药名,时间,状态\n甲,08:00,停用", /does not take it/],
    ["姓名,药名,时间\n爸,甲,08:00\n妈,乙,08:00", /several people/],
    [`${PLAIN}Old medicines:\n甲,1片,09:00`, /:3: /],
    [`${PLAIN}Total Zinc,1片,`, /:3: .*no clock time/],
    [`每周一次的药\n${PLAIN}`, /:1: .*may change/],
    ["药名,时间,每周次数\n甲,08:00,1", /not a known heading/],
    ["name,time,stopped\nA,08:00,yes", /not a known heading/],
    ["name,time,M,T,W\nA,08:00,x,,x", /not a known heading/],
    ["name,time,Mon,Tue\nA,08:00,,", /no day is marked/],
    ["药名,时间\n", /no medicine/],
    ["甲,1片,08:00", /no headings/],
  ])("refuses %j", (content, cause) => expect(() => read(content)).toThrow(cause));

  test("any mixture of a prescription's words is read or refused, and never crashes", () => {
    const words =
      "每 周 一 十 两 日 次 片 半 点 早 晚 差 分 隔 天 连服 prn q 8 0 99999999999 : . - / h am 08:00 1/0 ,".split(" ");
    const cell = fc.array(fc.constantFrom(...words), { maxLength: 5 }).map((parts) => `"${parts.join("")}"`);
    fc.assert(
      fc.property(cell, cell, (dose, frequency) => {
        let outcome: unknown;
        try {
          outcome = read(`name,time,start,dose,frequency\nA,08:00,2026-03-01,${dose},${frequency}`).entries.length;
        } catch (error) {
          outcome = error instanceof InputError ? 1 : error;
        }
        expect(outcome).toBe(1);
      }),
      { seed: 5, numRuns: 300 },
    );
  });
});

describe("xlsx", () => {
  const [TIME, DATE, STRUCK] = [1, 2, 3];
  const text = (value: string, style = 0) => `<c t="inlineStr" s="${style}"><is><t>${value}</t></is></c>`;
  const number = (value: number, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
  const HEAD = `<c t="s"><v>0</v></c>${text("时间")}${text("开始日期")}`;
  const workbook = (rows: string[], { properties = "", after = "" } = {}) =>
    zipSync({
      "xl/workbook.xml": strToU8(
        `<workbook><workbookPr ${properties}/><sheets><sheet name="药" r:id="a"/></sheets></workbook>`,
      ),
      "xl/_rels/workbook.xml.rels": strToU8(
        `<Relationships><Relationship Id="a" Target="/xl/worksheets/s.xml"/><Relationship Type="x/styles" Target="styles.xml"/><Relationship Type="x/sharedStrings" Target="words.xml"/></Relationships>`,
      ),
      "xl/words.xml": strToU8("<sst><si><r><t>药</t></r><r><t>名</t></r><rPh><t>yao</t></rPh></si></sst>"),
      "xl/styles.xml": strToU8(
        `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="yyyy&quot;年&quot;m"/></numFmts><fonts><font/><font><strike/></font></fonts><cellXfs><xf/><xf numFmtId="20"/><xf numFmtId="164"/><xf fontId="1"/></cellXfs></styleSheet>`,
      ),
      "xl/worksheets/s.xml": strToU8(
        `<worksheet><sheetData>${[HEAD, ...rows].map((row) => `<row>${row}</row>`).join("")}</sheetData>${after}</worksheet>`,
      ),
    });

  test.each([
    ["", "2027-05-01"],
    ['date1904="1"', "2031-05-02"],
  ])("reads times and dates with the properties %j", (properties, from) => {
    const rows = [
      text("甲") + number(0.333333333333333, TIME) + number(46508, DATE),
      text("乙") + number(46508.3333333333),
    ];
    expect(read(workbook(rows, { properties })).entries).toEqual(
      ["甲", "乙"].map((name) => ({ name, at: ["08:00"], from })),
    );
  });

  test("gives a merged name to each of its rows", () => {
    const after = '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>';
    const rows = [text("甲") + text("08:00"), `<c/>${text("20:00")}`];
    expect(read(workbook(rows, { after })).entries).toEqual([{ name: "甲", at: ["08:00", "20:00"] }]);
  });

  test.each<[string, () => Uint8Array, RegExp]>([
    ["a bare 8 in a time cell", () => workbook([text("甲") + number(8, TIME)]), /row 2.*could be morning/],
    ["a row that is struck through", () => workbook([text("甲", STRUCK) + text("08:00")]), /struck through/],
    ["an archive that unpacks too large", () => workbook([], { after: " ".repeat(9 * 2 ** 20) }), /more than 8 MiB/],
    ["half a file", () => workbook([]).slice(0, 300), /can't be read as an xlsx/],
    ["the old format", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), /old \.xls/],
  ])("refuses %s", (_, content, cause) => expect(() => read(content())).toThrow(cause));
});
