import { type Command, Option } from "commander";
import { home, json, lazily } from "./options.ts";

const sheet = (): Option => new Option("--sheet <file>", "also write a CSV sheet, for people to mark");

export function addEvaluateCommands(program: Command): void {
  const evaluate = program
    .command("evaluate")
    .description("have judges mark the device's talk five ways, or compare two personas, prompts or models");
  evaluate
    .command("suite", { isDefault: true })
    .description("play suites or scenarios, and judge them (the default)")
    .argument("<files...>", "suites or scenarios, in YAML or JSON")
    .addOption(home())
    .option("--side <file>", "what to change of the home's persona, prompt or model")
    .option("--against <file>", "a second side, to compare with the first")
    .addOption(sheet())
    .option("--dry-run", "only say about how many calls it would make")
    .addOption(json())
    .action(lazily(() => import("./evaluate-suite.ts")));
  evaluate
    .command("turns")
    .description("judge some of today's turns, if the home has agreed")
    .addOption(home())
    .addOption(sheet())
    .addOption(json())
    .action(lazily(() => import("./evaluate-turns.ts")));
  evaluate
    .command("marks")
    .description("enter a sheet that a person has filled in")
    .argument("<sheet>", "as CSV, text or .xlsx")
    .requiredOption("--by <name>", "who filled it in")
    .addOption(home())
    .addOption(json())
    .action(lazily(() => import("./evaluate-marks.ts")));
}
