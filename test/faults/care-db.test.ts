// The guardian's own record, damaged in each way that it can be.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sqlite3 from "sqlite3";
import { describe, expect, test } from "vitest";
import { contactServer, eventually, homeWith, medicineDueNow, nuan, runDevice } from "../support/nuan.ts";

describe("a button press reaches a contact, who also hears of the fault, when care.db is", () => {
  async function usedHome() {
    const contact = await contactServer();
    const home = homeWith({ contacts: [contact.config], medicines: [medicineDueNow()] });
    const device = await runDevice(home);
    await device.send({ say: "吃了" });
    await device.kill("SIGTERM");
    return { contact, home, care: join(home, "care.db") };
  }

  async function press(home: string, contact: Awaited<ReturnType<typeof contactServer>>, before?: string) {
    const device = await runDevice(home, { before });
    const { status } = await nuan(["send", "--home", home, '{"button":"help"}']);
    await contact.gets("help");
    expect((await contact.gets("fault")).text).toContain("存储");
    return { device, status };
  }

  const edit = (path: string, change: (bytes: Buffer) => unknown) => {
    const bytes = readFileSync(path);
    change(bytes);
    writeFileSync(path, bytes);
    return bytes;
  };
  const execute = (database: sqlite3.Database, sql: string) =>
    new Promise((resolve, reject) => database.exec(sql, (error) => (error ? reject(error) : resolve(null))));

  test.each([
    ["garbage", (bytes: Buffer) => bytes.fill(0x5a)],
    ["damaged inside", (bytes: Buffer) => bytes.fill(0x5a, 4096)],
  ])("%s; the file is kept, and the dose comes only as a question", async (_, damage) => {
    const { contact, home, care } = await usedHome();
    const damaged = edit(care, damage);
    const { device, status } = await press(home, contact);
    expect(status).toBe(0);
    expect(
      readFileSync(
        join(
          home,
          readdirSync(home).find((name) => /^care\.db\.damaged-\d+$/.test(name))!,
        ),
      ),
    ).toEqual(damaged);
    expect(device.story.spoken[0]).toContain("吃过了吗");
  });

  test("sound to SQLite, but with a damaged value", async () => {
    const { contact, home, care } = await usedHome();
    const database = new sqlite3.Database(care);
    await execute(database, `UPDATE rules SET state = '{"courses": 7}'`);
    database.close();
    expect((await press(home, contact)).status).toBe(0);
  });

  test("read-only; what it holds still counts", async () => {
    const { contact, home, care } = await usedHome();
    // Permissions mean nothing to root, but SQLite never writes to a file with this write version.
    edit(care, (bytes) => bytes.writeUInt8(3, 18));
    const { device, status } = await press(home, contact);
    expect([status, device.story.doses, (await device.parts()).storage.state]).toEqual([1, [], "failing"]);
  });

  test("from a later release; it is left untouched", async () => {
    const { contact, home, care } = await usedHome();
    const newer = edit(care, (bytes) => bytes.writeUInt32BE(99, 60));
    await press(home, contact);
    expect(readFileSync(care)).toEqual(newer);
  });

  test("on a disk that takes no more; what it holds still counts", async () => {
    const { contact, home } = await usedHome();
    const { device, status } = await press(home, contact, "ulimit -f 0");
    expect([status, device.story.doses]).toEqual([1, []]);
  });

  test("locked by another program; and all is stored once it lets go", async () => {
    const { contact, home, care } = await usedHome();
    const other = new sqlite3.Database(care);
    await execute(other, "BEGIN IMMEDIATE");
    const { device } = await press(home, contact);
    other.close();
    await eventually(() => device.send({ battery: 90 }));
    await device.kill();
    await runDevice(home);
    expect((await nuan(["status", "--home", home, "--json"])).lines()).toMatchObject([
      { incident: { state: "alerting" } },
    ]);
  });
});

test("a record that can't be read at start is not lost: its emergency and its doses are taken up when it can be", async () => {
  const contact = await contactServer();
  const home = homeWith({
    contacts: [contact.config],
    medicines: [medicineDueNow()],
    timing: { all_contacts: "2s", check_in: "1s" },
  });
  const first = await runDevice(home);
  for (const event of [{ say: "吃了" }, { button: "help" }]) await first.send(event);
  await first.kill();
  const other = new sqlite3.Database(join(home, "care.db"));
  await new Promise((resolve) => other.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE", resolve));

  const second = await runDevice(home);
  await second.sees("fault", { part: "storage" });
  other.close();
  await eventually(() => second.send({ battery: 90 }));
  await second.sees("alert", { kind: "help", state: "delivered" });
  await second.send({ close: "小王" });
  await second.send({ say: "我吃药了吗" });
  expect(await eventually(() => second.story.spoken.find((text) => text.includes("记录")))).toMatch(/^记录里，降压药/);
});
