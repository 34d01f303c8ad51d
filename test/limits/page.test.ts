// In docs/limits.md, a figure is a link to the file that sets it, and the link's title is the constant.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GIB, KIB, MIB } from "./capped.ts";

const DOCS = join(import.meta.dirname, "../../docs");
const UNITS: Record<string, number> = { KiB: KIB, MiB: MIB, GiB: GIB, s: 1000, days: 86_400_000, DAY_MS: 86_400_000 };

const page = readFileSync(join(DOCS, "limits.md"), "utf8");
const figures = Array.from(page.matchAll(/\[([\d,]+) ?(\w*)[^\]]*\]\((\S+) "(\w+)"\)/g), ([, ...parts]) => parts);

/** A product of numbers and powers, such as `8 * 2 ** 20`. */
function valueOf(expression: string) {
  const factors = expression.split(" * ").map((factor) => {
    const [base = NaN, exponent = 1] = factor
      .replace(/(?<=\d)_/g, "")
      .split(" ** ")
      .map(Number);
    return UNITS[factor] ?? base ** exponent;
  });
  return factors.reduce((product, factor) => product * factor);
}

test("every link to the code is a figure that is checked", () => {
  expect(figures.length).toBe(page.match(/\.ts\b/g)?.length);
});

test.each(figures)("%s %s is what %s gives %s", (count, unit, file, name) => {
  const source = readFileSync(join(DOCS, file), "utf8");
  const [, expression = ""] = new RegExp(String.raw`\b${name}(?: =|:) ([\w *]+?) ?[;,}]`).exec(source) ?? [];
  expect(valueOf(expression)).toBe(Number(count.replaceAll(",", "")) * (UNITS[unit] ?? 1));
});
