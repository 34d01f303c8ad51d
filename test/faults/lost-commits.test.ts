// Damage that SQLite takes for commits that never happened.
import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nuan } from "../support/nuan.ts";
import { newLife } from "./support/life.ts";

/** He takes his dose, and the device is killed. `logBytes` is how long the log was before the dose fell due. */
async function afterADose(signal: NodeJS.Signals = "SIGKILL") {
  const life = await newLife();
  const [care, log, mark] = ["", "-wal", "-mark"].map((suffix) => join(life.home, `care.db${suffix}`));
  await life.start();
  await life.nudge();
  const logBytes = statSync(log!).size;
  life.setClock("08:00");
  await life.sees("dose", { state: "due" });
  expect(await life.send({ say: "吃了" })).toBe(true);
  await life.device.kill(signal);

  /** Resolves with what the next run says, reports and sends. */
  async function restart() {
    life.setClock("08:01");
    await life.start();
    // Whatever a start brings has been traced before this is.
    for (const away of ["on", "off"]) await life.send({ away });
    await life.device.sees("away", { state: "on" });
    const { story } = life.device;
    return {
      spoken: story.spoken.join(),
      faults: story.of("fault", { part: "storage" }).map(({ message }) => message),
      notices: story.of("alert", { state: "queued" }).map(({ kind }) => kind),
    };
  }
  return { life, care: care!, log: log!, mark: mark!, logBytes, restart };
}
type Home = Awaited<ReturnType<typeof afterADose>>;

const flip = (path: string, offset: number) => {
  const bytes = readFileSync(path);
  bytes[offset]! ^= 1;
  writeFileSync(path, bytes);
};

test.each<[string, NodeJS.Signals, (home: Home) => void]>([
  ["the log is cut short", "SIGKILL", ({ log, logBytes }) => truncateSync(log, logBytes + 100)],
  ["a bit of the log flips", "SIGKILL", ({ log, logBytes }) => flip(log, logBytes + 100)],
  ["the log is deleted", "SIGKILL", ({ log }) => rmSync(log)],
  ["care.db is emptied", "SIGTERM", ({ care }) => truncateSync(care)],
  ["care.db is emptied beside its log", "SIGKILL", ({ care }) => truncateSync(care)],
  [
    "care.db and its mark are emptied",
    "SIGTERM",
    ({ care, mark }) => [care, mark].forEach((path) => truncateSync(path)),
  ],
  ["care.db is deleted", "SIGTERM", ({ care }) => rmSync(care)],
])("when %s, the family hears once, and the dose comes as a question", async (_, signal, damage) => {
  const home = await afterADose(signal);
  damage(home);
  expect(await home.restart()).toEqual({
    spoken: expect.stringContaining("吃过了吗"),
    faults: [expect.stringContaining("care.db")],
    notices: ["fault"],
  });
  expect((await home.life.contact.gets("fault")).text).toContain("核实今天的药");
  await home.life.kill();
  expect((await home.restart()).faults).toEqual([]);
});

test.each<[string, (home: Home) => unknown]>([
  ["a plain kill", () => undefined],
  ["a power cut that tore an unfinished commit", ({ log }) => writeFileSync(log, Buffer.alloc(999, 7), { flag: "a" })],
  ["a power cut that lost the mark", ({ mark }) => truncateSync(mark)],
  ["a power cut that tore the mark", ({ mark }) => truncateSync(mark, 20)],
  ["an erase", ({ life }) => nuan(["erase", "--home", life.home, "--yes"], { env: life.clock.env })],
])("%s raises no alarm", async (_, happen) => {
  const home = await afterADose();
  await happen(home);
  expect(await home.restart()).toEqual({ spoken: "", faults: [], notices: [] });
});

test.each<[string, (home: Home) => void]>([
  ["a log cut short", ({ log, logBytes }) => truncateSync(log, logBytes)],
  ["an emptied care.db", ({ care }) => truncateSync(care)],
])("an erase does not hide %s", async (_, damage) => {
  const home = await afterADose();
  damage(home);
  await nuan(["erase", "--home", home.life.home, "--yes"], { env: home.life.clock.env });
  expect((await home.restart()).spoken).toContain("吃过了吗");
});

test("a first start that was cut off before its first save raises no alarm", async () => {
  const life = await newLife();
  writeFileSync(join(life.home, "care.db"), "");
  await life.start();
  expect(await life.nudge()).toBe(true);
  expect([...life.story.of("fault", { part: "storage" }), ...life.story.of("alert")]).toEqual([]);
});
