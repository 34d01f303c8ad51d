import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ROOT } from "../../../support/nuan.ts";

const BUILT = join(ROOT, "dist/device/console/page");

test("the whole page, charts included, is at most 150 kB gzipped", () => {
  const files = readdirSync(BUILT, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const sizes = files.map(({ parentPath, name }) => gzipSync(readFileSync(join(parentPath, name))).length);
  expect(files.map(({ name }) => name)).toContain("index.html");
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(150_000);
});
