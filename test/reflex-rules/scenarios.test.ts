// Days that the device must get right. Each file states what it expects.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Tally } from "../../device/simulator/expectations.ts";
import { readScenario } from "../../device/simulator/scenario.ts";
import { inSimulatedHome } from "../../device/simulator/simulated-home.ts";
import { simulate } from "../../device/simulator/simulation.ts";

const FOLDER = fileURLToPath(new URL("../cases/scenarios/", import.meta.url));
const files = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".yaml"));

test.each(files)("%s", async (file) => {
  const scenario = await readScenario(FOLDER + file, { hasModels: false });
  const tally = new Tally(scenario.expectations);
  await inSimulatedHome(scenario, undefined, (homeDir) =>
    simulate(scenario, { homeDir, modelsDir: undefined, onTrace: (line) => tally.see(line) }),
  );
  expect(scenario.expectations).not.toEqual([]);
  expect(tally.failures()).toEqual([]);
});
