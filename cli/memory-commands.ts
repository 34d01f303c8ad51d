// The commands for the facts that the device knows about him.
import { type Command, Option } from "commander";
import { home, json, lazily } from "./options.ts";

const from = (): Option => new Option("--from <name>", "the contact who says so").makeOptionMandatory();
type Commands = typeof import("./memory.ts");
const loading = <Name extends keyof Commands>(name: Name): Promise<{ default: Commands[Name] }> =>
  import("./memory.ts").then((commands) => ({ default: commands[name] }));

export function addMemoryCommands(program: Command): void {
  const memory = program.command("memory").description("list, add, correct and forget facts about him");

  memory
    .command("list")
    .description("show the facts, and any that clash; never what he asked to keep private")
    .addOption(home())
    .addOption(json())
    .action(lazily(() => loading("list")));

  memory
    .command("add")
    .description("record a fact")
    .argument("<text>", "such as 'His spare key is with the neighbour at number 12'")
    .addOption(from())
    .addOption(home())
    .action(lazily(() => loading("add")));

  memory
    .command("correct")
    .description("replace a fact")
    .argument("<id>", "from nuan memory list")
    .argument("<text>", "the whole fact, as it should be")
    .addOption(from())
    .addOption(home())
    .action(lazily(() => loading("correct")));

  memory
    .command("forget")
    .description("remove a fact")
    .argument("<id>", "from nuan memory list")
    .addOption(home())
    .action(lazily(() => loading("forget")));
}
