// The commands for who may open the family's page.
import type { Command } from "commander";
import { home, json, lazily } from "./options.ts";

export function addConsoleCommands(program: Command): void {
  const page = program.command("console").description("let a contact's phone into the family's page, or shut it out");
  page
    .command("pair")
    .description("show a QR code that pairs one phone")
    .argument("<contact>", "whose phone it is")
    .addOption(home())
    .addOption(json())
    .action(lazily(async () => ({ default: (await import("./console.ts")).pair })));
  page
    .command("keys")
    .description("list the paired phones")
    .addOption(home())
    .addOption(json())
    .action(lazily(async () => ({ default: (await import("./console.ts")).list })));
  page
    .command("revoke")
    .description("shut out one phone, or all of a contact's")
    .argument("<key>", "a key's id, or a contact's name")
    .addOption(home())
    .action(lazily(async () => ({ default: (await import("./console.ts")).revoke })));
}
