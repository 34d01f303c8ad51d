// Figures as the benchmarks print them.
import { readFileSync } from "node:fs";

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)]!;
export const median = (values: number[]) => quantile(values, 0.5);

const shown = (value: number) => String(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)));

/** The median, with the least and the most. */
export const spread = (values: number[], unit: string) =>
  `${shown(median(values))} ${unit} (${shown(quantile(values, 0))}–${shown(quantile(values, 1))}, n=${values.length})`;

export const print = (line: string) => void process.stdout.write(`${line}\n`);

/** A miss is published like any other figure, so it fails no test. */
export function against(title: string, value: number, most: number, detail: string) {
  print(`${value <= most ? "holds " : "MISSED"}  ${title}: ${shown(value)}, at most ${most}\n          ${detail}`);
}

/** Linux only, like all that follows. */
const procField = (pid: number, file: string, name: string) =>
  Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/${file}`, "utf8"))![1]);

export const residentMb = (pid: number) => procField(pid, "smaps_rollup", "Rss") / 1024;
export const proportionalMb = (pid: number) => procField(pid, "smaps_rollup", "Pss") / 1024;
export const writtenBytes = (pid: number) => procField(pid, "io", "write_bytes");

export function cpuMs(pid: number) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]!.split(" ").slice(11, 13);
  return 10 * (Number(user) + Number(system));
}

/** This process and all below it. */
export function family(pid: number): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return [pid, ...children.flatMap((child) => family(Number(child)))];
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
