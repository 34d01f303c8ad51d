// Every command and flag. Each command's file is loaded only when it is run, so the guardian carries none of the others.
import { setFlagsFromString } from "node:v8";
import { Argument, Command } from "commander";
import { packageVersion } from "../platform/version.ts";
import { addCharacterCommands } from "./character-commands.ts";
import { addConsoleCommands } from "./console-commands.ts";
import { addGateCommands } from "./gate-commands.ts";
import { addMemoryCommands } from "./memory-commands.ts";
import { addJudgementCommands } from "./judgement-commands.ts";
import { addMindCommands } from "./mind-commands.ts";
import { addSpeechCommands } from "./speech-commands.ts";
import { addHearingCommands } from "./hearing-commands.ts";
import { addEvaluateCommands } from "./evaluate-commands.ts";
import { addExperimentCommands } from "./experiment-commands.ts";
import { addMedicineCommands } from "./medicine-commands.ts";
import { addResponderCommands } from "./responder-commands.ts";
import { addSetupCommands } from "./setup-commands.ts";
import { collect, home, json, language, lazily, models } from "./options.ts";

export const program = new Command("nuan")
  .description("Xiaonuan: a voice companion for an old person who lives alone")
  .version(packageVersion())
  .showHelpAfterError("Run it with --help to see what it takes.")
  .exitOverride();

program
  .command("run")
  .description("run the device, and print its trace")
  .addOption(home())
  .addOption(json())
  .addOption(models())
  .option("--no-words", "leave what is said and written out of the trace, as a service log should")
  // The guardian does little work, for months, on a small computer. Set before its modules load, this saves 19 MB.
  .hook("preAction", () => setFlagsFromString("--optimize-for-size"))
  .action(lazily(() => import("./run.ts")));

program
  .command("send")
  .description("hand an event to the running device")
  .argument("[event]", `JSON, such as '{"button":"help"}'; without it, one event a line from standard input`)
  .addOption(home())
  .option("--test", "mark whatever it sends the family as a test, and record nothing of it")
  .action(lazily(() => import("./send.ts")));

program
  .command("status")
  .description("show how each part of the device is")
  .addOption(home())
  .addOption(json())
  .action(lazily(() => import("./status.ts")));

program
  .command("check")
  .description("validate a home without running it")
  .addOption(home())
  .addOption(json())
  .addOption(models())
  .action(lazily(() => import("./check.ts")));

program
  .command("drill")
  .description("send a marked test from the real button to every contact, by every channel")
  .addOption(home())
  .option("--press", "stand in for the button, in a home that has none")
  .option("--stop", "end the drill that is under way")
  .action(lazily(() => import("./drill.ts")));

program
  .command("away")
  .description("pause doses and routine check-ins while he is not at home")
  .addArgument(new Argument("<mode>").choices(["on", "off"]))
  .option("--until <date>", "the last day of it, such as 2027-03-10")
  .addOption(home())
  .action(lazily(() => import("./away.ts")));

program
  .command("simulate")
  .description("play scenarios on a virtual clock")
  .argument("<files...>", "scenarios, in YAML or JSON")
  .option("--home <dir>", "play in this folder and keep it")
  .addOption(json())
  .addOption(models())
  // With memory to spare, V8 lets garbage reach several times the live heap, so a long run would seem to grow.
  .hook("preAction", () => setFlagsFromString("--heap-growing-percent=25"))
  .action(lazily(() => import("./simulate.ts")));

program
  .command("replay")
  .description("run recordings of motion or sound through the detectors")
  .argument("<files...>", "motion as .csv or .csv.gz; sound as WAV, or anything that sox reads")
  .option("--phrase <text>", "listen for this in place of the default phrases; may be repeated", collect)
  .addOption(language().default("zh"))
  .addOption(json())
  .addOption(models())
  .action(lazily(() => import("./replay.ts")));

program
  .command("demo")
  .description("play a short day, then leave a demo home running to try")
  .addOption(language())
  .option("--stay", "leave the demo home running even with no terminal and no visitor")
  .option("--port <port>", "serve the family's page here, and stay (default: 8300, or any that is free)")
  .action(lazily(() => import("./demo.ts")));
addCharacterCommands(program);
addConsoleCommands(program);
addGateCommands(program);
addMindCommands(program);
addMemoryCommands(program);
addJudgementCommands(program);
addSpeechCommands(program);
addHearingCommands(program);
addExperimentCommands(program);
addEvaluateCommands(program);
addMedicineCommands(program);
addSetupCommands(program);
addResponderCommands(program);
