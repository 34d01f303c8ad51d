// Retakes the pictures in docs/images: npx vitest run --config test/device/console/page/pictures.config.ts
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PHONE, showTab, useBrowser } from "../../../support/browser.ts";
import { startDemo } from "../../../support/console.ts";
import { ROOT } from "../../../support/nuan.ts";

const MAX_BYTES = 250_000;
const visit = useBrowser();

test.each([
  ["en", "I can't get up"],
  ["zh", "我起不来了"],
] as const)("the demo home in %s: all well, a fall, and the mind in the dark", async (language, cry) => {
  const demo = await startDemo(language);
  const page = await visit(demo.url, PHONE);
  const shoot = async () => (await page.screenshot()).toString("base64");
  await page.getByRole("navigation").waitFor();
  const well = await shoot();
  await page.emulateMedia({ colorScheme: "dark" });
  await showTab(page, "mind");
  const mind = await shoot();
  await page.emulateMedia({ colorScheme: "light" });
  await demo.ask("POST api/demo", { action: "fall" });
  await demo.ask("POST api/demo", { action: "say", text: cry });
  await page.locator(".alarm").waitFor();
  const fall = await shoot();

  const sheet = await page
    .context()
    .browser()!
    .newPage({ viewport: { width: 1214, height: 782 } });
  await sheet.setContent(`<body style="display: flex; justify-content: space-between; margin: 0">
    <style>img { border: 1px solid #94857a; border-radius: 28px }</style>
    ${[well, fall, mind].map((shot) => `<img src="data:image/png;base64,${shot}">`).join("")}`);
  const path = join(ROOT, `docs/images/page-${language}.png`);
  await sheet.screenshot({ path, omitBackground: true });
  expect(statSync(path).size).toBeLessThan(MAX_BYTES);
});
