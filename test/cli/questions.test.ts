// The commands that ask, on a real terminal.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { findProgram, lacks } from "../support/needs.ts";
import { NUAN } from "../support/nuan.ts";
import { scratch } from "../support/scratch.ts";

const [ENTER, DOWN, UP, CLEAR, CANCEL] = ["\r", "\u001b[B", "\u001b[A", "\u0015", "\u0003"];

/** Types each answer once its question has appeared, and gives the exit status. */
async function converse(folder: string, args: string, dialogue: [question: string, keys: string][]) {
  const command = `stty cols 200 rows 50; "$NODE" "$NUAN" ${args}; echo status=$?\n`;
  const script = join(scratch({ "run.sh": command }), "run.sh");
  const env = { ...process.env, NODE: process.execPath, NUAN };
  const child = spawn(findProgram("socat")!, ["-", `exec:sh ${script},pty,setsid,ctty,stderr`], { cwd: folder, env });
  onTestFinished(() => void child.kill());
  const closed = once(child, "close");
  let screen = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (screen += stripVTControlCharacters(text)));
  for (const [question, keys] of dialogue) {
    await expect.poll(() => screen).toContain(question);
    screen = screen.slice(screen.indexOf(question) + question.length);
    child.stdin.write(keys);
  }
  await closed;
  return Number(/status=(\d+)/.exec(screen)?.[1]);
}

const configIn = (folder: string) => parse(readFileSync(join(folder, "nuan.yaml"), "utf8"));
const PERSON = "person: {name: Tom, language: en, timezone: UTC}\n";

describe.skipIf(lacks("socat"))("on a terminal", () => {
  test("init asks for his day, and will not take a dinner at 6:00", async () => {
    const folder = scratch();
    const flags =
      "--name Tom --language en --address a --phone 1 --access a --contact Ann --sensor a=ld2410,path=/dev/x";
    const status = await converse(folder, `init --home . ${flags} --microphone a --speaker a --emergency-number 999`, [
      ["time zone", `Europe/London${ENTER}`],
      ["breakfast?", `8:15${ENTER}`],
      ["Lunch?", ENTER],
      ["Dinner?", `6:00${ENTER}`],
      ["24-hour clock", `${CLEAR}17:30${ENTER}`],
      ["go to bed?", ENTER],
      ["ping monitor", ENTER],
      ["Save this home?", ENTER],
    ]);
    expect(status).toBe(0);
    expect(configIn(folder).person.day).toEqual({ breakfast: "8:15", lunch: "12:00", dinner: "17:30", bed: "21:30" });
  });

  test("import settles every unclear row in one try", async () => {
    const table = `name,directions
A,One twice a day
B,1 tablet prn pain
C,One daily for 5 days
D,1-2 tablets at night
E,"One at night, tastes awful"
F,stopped
G,One weekly`;
    const folder = scratch({ "nuan.yaml": PERSON, "t.csv": table });
    const status = await converse(folder, "medicines import t.csv --home .", [
      ["breakfast?", `08:00${ENTER}`],
      ["Lunch?", ENTER],
      ["Dinner?", ENTER],
      ["go to bed?", ENTER],
      ["hours between doses", `6${ENTER}`],
      ["doses in 24 hours", `3${ENTER}`],
      ["date of the first dose?", `2026-03-01${ENTER}`],
      ["Change directions: 1-2", ENTER],
      ["What should it say?", `${CLEAR}2 tablets at night${ENTER}`],
      ['Keep "tastes awful"', DOWN + DOWN + ENTER],
      ["Change directions: stopped", UP + UP + ENTER],
      ["which days", `Sunday${ENTER}`],
      ["Save it?", "y"],
    ]);
    expect(status).toBe(0);
    expect(configIn(folder)).toMatchObject({
      person: { day: { breakfast: "08:00", bed: "21:30" } },
      medicines: [
        { name: "A", at: ["08:00", "18:00"] },
        { name: "B", as_needed: true, min_gap: "6h", max_per_day: 3 },
        { name: "C", at: ["08:00"], from: "2026-03-01", until: "2026-03-05" },
        { name: "D", dose: "2 tablets", at: ["21:30"] },
        { name: "E", at: ["21:30"], note: "tastes awful" },
        { name: "G", at: ["08:00"], weekdays: ["sun"] },
      ],
    });
  });

  test.each([
    ["is told to stop", UP + ENTER, 2],
    ["is interrupted", CANCEL, 1],
  ])("an import that %s saves nothing", async (_, keys, status) => {
    const folder = scratch({ "nuan.yaml": PERSON, "t.csv": "name,time\nA,08:00\nB,8" });
    expect(await converse(folder, "medicines import t.csv --home .", [["Stop, and save nothing", keys]])).toBe(status);
    expect(configIn(folder).medicines).toBeUndefined();
  });
});
