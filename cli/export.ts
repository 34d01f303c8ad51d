import { exportHome } from "../device/setup/export.ts";
import { systemClock } from "../platform/system-clock.ts";
import { EXIT, print, printable, printError } from "./output.ts";

export default async function exportAll({ home, out }: { home: string; out: string }): Promise<number> {
  const { files, gaps, holdsSecrets } = await exportHome(home, out, systemClock);
  print(printable(`Exported to ${out}:`));
  for (const name of new Set(files.map((path) => path.replace(/\/.*/, "/")))) print(`  ${name}`);
  if (holdsSecrets)
    print("It includes what he asked to keep private, marked as such. Give it to him, not to the family.");
  for (const gap of gaps) printError(`left out: ${gap}`);
  return gaps.length > 0 ? EXIT.foundWrong : EXIT.done;
}
