// Reads what `strace -f -y -xx` wrote.
import { readFileSync } from "node:fs";

export interface Syscall {
  name: string;
  /** The file behind its first argument. */
  path: string | undefined;
  text: string;
  /** Line numbers, which order the calls of all threads. A call that never returned has no end. */
  began: number;
  ended: number;
}

const unescape = (line: string) =>
  line.replace(/(\\x[\da-f]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll("\\x", ""), "hex").toString());

export function readSyscalls(logPath: string): Syscall[] {
  const calls: Syscall[] = [];
  const latestOfThread = new Map<string, Syscall>();
  for (const [at, line] of readFileSync(logPath, "utf8").split("\n").entries()) {
    const [, thread = "", name, rest = ""] = /^(\d+) +(?:(\w+)\(|<\.\.\. \w+ resumed>)(.*)/.exec(line) ?? [];
    if (name) {
      const text = unescape(rest);
      calls.push({ name, path: /^\d+<(.*?)>/.exec(text)?.[1], text, began: at, ended: Infinity });
      latestOfThread.set(thread, calls.at(-1)!);
    }
    if (/\) += \d+/.test(rest)) latestOfThread.get(thread)!.ended = at;
  }
  return calls;
}
