// The commands for reading what the mind has become.
import type { Command } from "commander";
import { home, json, lazily } from "./options.ts";

export function addMindCommands(program: Command): void {
  program
    .command("pull")
    .description("copy out each night's snapshot")
    .requiredOption("--from <home|url>", "a home's folder, or a responder's address, with the token in NUAN_TOKEN")
    .requiredOption("--out <dir>", "where to write DEVICE/DATE.json")
    .option("--all", "ask the responder for every night, and not only for what is new")
    .action(lazily(() => import("./pull.ts")));

  program
    .command("disposition")
    .description("show the disposition, and how the latest night changed it")
    .addOption(home())
    .addOption(json())
    .action(lazily(() => import("./disposition.ts")));

  program
    .command("explain")
    .description("ask the model to reconstruct why the device behaves as it does")
    .argument("[question]", "such as 'Why do you never mention his son?'")
    .addOption(home())
    .addOption(json())
    .action(lazily(() => import("./explain.ts")));

  program
    .command("report")
    .description("show each day's rates and tokens, and any drift alarm")
    .option("--days <count>", "how many of the latest days", "30")
    .addOption(home())
    .addOption(json())
    .action(lazily(() => import("./report.ts")));
}
