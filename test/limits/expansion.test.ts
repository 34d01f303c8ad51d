// Files that are within their size, and stand for far more.
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { YamlFile } from "../../device/home/yaml-file.ts";
import { readScenario } from "../../device/simulator/scenario.ts";
import { readMotionFile } from "../../device/sensors/motion-file.ts";
import { scratch } from "../support/scratch.ts";
import { capped, MIB, PERSON, SCENARIO } from "./capped.ts";

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

describe("YAML", () => {
  const read = (text: string) => new YamlFile("f", text).parse(z.unknown());

  test.each([
    ["nesting", `x: ${"[1, {a: ".repeat(500_000)}`, "4: nested more than 32 deep"],
    ["an alias inside its anchor", "inner: [{json: &a [*a]}]", "4: nested more than 32 deep"],
    [
      "merges of merges",
      `a0: &a0 {}\n${lines(40, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`)}`,
      /\d+: (too long: the limit is 500000 values|nested more than 32 deep)/,
    ],
    ["tokens", `x: [${"1, ".repeat(MIB)}]`, "4: too long: the limit is 2000000 tokens"],
    ["faults", `x: [${",".repeat(300_000)}]`, "4: not valid YAML"],
    ["keys", lines(50_000, (n) => `k${n}: 1`), "4: k0: unknown key"],
  ])("a scenario is refused for its %s", async (_, text, cause) => {
    const { status, complaints } = await capped("simulate s.yaml", scratch({ "s.yaml": SCENARIO + text }));
    expect(complaints).toMatch(new RegExp(`^nuan: s.yaml:${typeof cause === "string" ? cause : cause.source}`));
    expect(complaints.split("\n").length).toBeLessThanOrEqual(10);
    expect(status).toBe(2);
  });

  test.each([
    ["brackets", (depth: number) => `${"[".repeat(depth)}1${"]".repeat(depth)}`],
    ["indentation", (depth: number) => `${lines(depth, (n) => `${" ".repeat(n)}a:`).trimEnd()} 1`],
  ])("%s may nest 32 deep", (_, nested) => {
    expect(JSON.stringify(read(nested(32))).match(/[[{]/g)).toHaveLength(32);
    expect(() => read(nested(33))).toThrow("nested more than 32 deep");
  });

  test("brackets in a comment or a quotation are not nesting", () => {
    expect(read(`# ${"- ".repeat(40)}\na: "${"[".repeat(40)}"`)).toEqual({ a: "[".repeat(40) });
  });

  test("aliases may stand for 500,000 values, or 16,000,000 characters", () => {
    const values = (more: number) => `[&a [${"0,".repeat(999)}], ${"*a,".repeat(498)} ${"0,".repeat(more)}]`;
    expect(read(values(999))).toHaveLength(499 + 999);
    expect(() => read(values(1000))).toThrow("f:1: too long: the limit is 500000 values");
    const characters = (more: string) => `[&a ${"x".repeat(16_000)}, ${"*a,".repeat(999)} ${more}]`;
    expect(read(characters(""))).toHaveLength(1000);
    expect(() => read(characters("x"))).toThrow("f:1: too long: the limit is 16000000 characters");
  });

  test("a key that is used twice, and an alias with no anchor, are named at their lines", () => {
    expect(() => read("a: 1\nb: 2\na: 3")).toThrow('f:3: not valid YAML: keys must be unique, and "a" is used twice');
    expect(() => read("a: 1\nb: *c")).toThrow("f:2: not valid YAML: no &c comes before this alias");
  });

  test("a scenario may repeat to 200,000 events", async () => {
    const play = (times: number) => {
      const text = `${SCENARIO.replace("1s", "30d")}events:\n  - {at: 0, every: 1s, times: ${times}, say: 好}`;
      return readScenario(join(scratch({ "s.yaml": text }), "s.yaml"), { hasModels: false });
    };
    expect((await play(200_000)).events).toHaveLength(200_000);
    await expect(play(200_001)).rejects.toThrow("s.yaml:5: events[1]: a scenario is limited to 200000 events");
  });
});

describe("motion", () => {
  const packed = (piece: string, count: number) =>
    Buffer.concat([gzipSync("t_ms,ax,ay,az\n"), ...Array(count).fill(gzipSync(Buffer.alloc(MIB, piece)))]);

  test("a small gzip file is refused for its bytes, its lines or their width", async () => {
    const files = { "a.gz": packed("0", 2000), "b.gz": packed("0,0,0,1\n", 60), "c.gz": packed(",", 60) };
    const { status, complaints } = await capped("replay a.gz b.gz c.gz", scratch(files));
    expect(complaints.split("\n")).toEqual([
      "nuan: a.gz: too large: it unpacks to more than the limit of 64 MiB",
      "nuan: b.gz:3000001: too long: the limit is 3000000 lines",
      "nuan: c.gz:2: too wide: the limit is 65536 characters a line",
    ]);
    expect(status).toBe(2);
  });

  test("a line may have 65,536 characters", () => {
    const text = `t_ms,ax,ay,az\n${"0,0,0,1".padEnd(65_536)}\n10,0,0,1`;
    expect(readMotionFile(join(scratch({ "m.csv": text }), "m.csv"))).toHaveLength(2);
  });
});

test.each([
  ["elements", "", "<a/>".repeat(2e6), "it has more than 500000 XML elements"],
  ["shared text", "x".repeat(MIB), '<row><c t="s"><v>0</v></c></row>'.repeat(2000), "its cells hold more than 4000000"],
])("a workbook is refused for its %s", async (_, shared, rows, cause) => {
  const workbook = zipSync({
    "xl/workbook.xml": strToU8('<workbook><sheets><sheet r:id="a"/></sheets></workbook>'),
    "xl/_rels/workbook.xml.rels": strToU8(
      '<r><Relationship Id="a" Target="s.xml"/><Relationship Type="x/sharedStrings" Target="t.xml"/></r>',
    ),
    "xl/t.xml": strToU8(`<sst><si><t>${shared}</t></si></sst>`),
    "xl/s.xml": strToU8(`<worksheet><sheetData>${rows}</sheetData></worksheet>`),
  });
  const folder = scratch({ "nuan.yaml": PERSON, "t.xlsx": workbook });
  const { status, complaints } = await capped("medicines import t.xlsx --home .", folder);
  expect([status, complaints]).toEqual([
    2,
    expect.stringContaining(`t.xlsx: this can't be read as an xlsx workbook: ${cause}`),
  ]);
});
