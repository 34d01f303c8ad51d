import { loadConfigOrLastGood, requireFolder } from "../device/home/home.ts";
import { changeBetween } from "../device/mind/disposition/change.ts";
import { textsOf } from "../device/mind/disposition/disposition.ts";
import { loadDisposition } from "../device/mind/disposition/file.ts";
import { readSnapshot, snapshotDates, type StoredSnapshot } from "../device/mind/nightly/snapshot.ts";
import { EXIT, print, printable, printError, printJson } from "./output.ts";
import { paint } from "./timeline.ts";

export default function disposition({ home, json }: { home: string; json?: boolean }): number {
  requireFolder(home);
  const medicines = loadConfigOrLastGood(home).config.medicines.map(({ name }) => name);
  const { disposition: inForce, problem } = loadDisposition(home, medicines);
  const lines = textsOf(inForce);
  const [latest, previous] = snapshotDates(home)
    .slice(-2)
    .toReversed()
    .map((date) => readSnapshot(home, date));
  const night = latest && {
    date: latest.date,
    rewrite: latest.rewrite,
    against: previous?.date ?? null,
    ...changeBetween(textsIn(previous), textsIn(latest)),
  };
  const since = latest && changeBetween(textsIn(latest), lines);

  if (json) printJson({ lines, night: night ?? null, since: since ?? null });
  else {
    print(paint("bold", lines.length === 0 ? "The disposition has no lines yet." : "In force"));
    for (const line of lines) print(`  ${printable(line)}`);
    if (night && since) {
      const outcome = [night.rewrite.replace("_", " "), latest.cause ?? []].flat().join(": ");
      printChange(`The night of ${night.date} (${outcome})${night.against ? `, against ${night.against}` : ""}`, night);
      printChange("Since then", since);
    }
  }
  if (problem) printError(problem);
  return problem ? EXIT.foundWrong : EXIT.done;
}

function textsIn(snapshot: StoredSnapshot | undefined): string[] {
  return snapshot?.disposition.map(({ text }) => text) ?? [];
}

function printChange(heading: string, { added, removed }: ReturnType<typeof changeBetween>): void {
  print(`\n${paint("bold", printable(heading))}`);
  for (const line of removed) print(paint("red", `- ${printable(line)}`));
  for (const line of added) print(paint("green", `+ ${printable(line)}`));
  if (added.length + removed.length === 0) print("  no change");
}
