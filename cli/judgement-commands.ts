// The commands by which a contact tells the device how it is doing. Each is an event that `nuan send` takes too.
import { Argument, type Command, Option } from "commander";
import { MARKS, WISHES } from "../device/messages/judgement.ts";
import { home, lazily } from "./options.ts";

const from = (): Option => new Option("--from <name>", "the contact who says so").makeOptionMandatory();

export function addJudgementCommands(program: Command): void {
  program
    .command("rate")
    .description("rate how the device speaks, or wish it otherwise")
    .option("--stars <count>", "from 1 to 5; fewer make a wish a larger step")
    .addOption(new Option("--wish <wish>", "which way it should change").choices(WISHES))
    .addOption(from())
    .addOption(home())
    .action(lazily(async () => ({ default: (await import("./judgement.ts")).rate })));

  program
    .command("mark")
    .description("say whether the device read an episode rightly")
    .addArgument(new Argument("<verdict>").choices(MARKS))
    .option("--episode <number>", "as nuan report lists it; the latest unless given")
    .addOption(from())
    .addOption(home())
    .action(lazily(async () => ({ default: (await import("./judgement.ts")).mark })));

  program
    .command("resume")
    .description("lift a pause on small talk")
    .addOption(from())
    .addOption(home())
    .action(lazily(async () => ({ default: (await import("./judgement.ts")).resume })));
}
