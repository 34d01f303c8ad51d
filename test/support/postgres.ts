// A throw-away cluster from Debian's binaries, on a loopback port.
import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, beforeAll, describe } from "vitest";
import type { Location } from "../../sync/responder/storage/storage.ts";
import { freePort } from "./free-port.ts";
import { lacks } from "./needs.ts";
import { scratch } from "./scratch.ts";

const START_LIMIT_MS = 120_000;
const START_TRIES = 5;
const VERSIONS = "/usr/lib/postgresql";

/** PostgreSQL refuses to run as root. */
function owner() {
  const id = (flag: string) => Number(execFileSync("id", [flag, "postgres"]));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}

export async function startPostgres() {
  const binaries = readdirSync(VERSIONS).map((version) => join(VERSIONS, version, "bin"));
  const bin = binaries.findLast((path) => existsSync(join(path, "initdb")))!;
  const [folder, user] = [mkdtempSync(join(tmpdir(), "nuan-postgres-")), owner()];
  let port = 0;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(join(bin, program), ["-D", "data", ...args], { ...user, cwd: folder });
  const start = () => run("pg_ctl", "start", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k ''`);
  /** With no checkpoint, as in a crash. */
  const crash = () => run("pg_ctl", "stop", "-m", "immediate");
  await run("initdb", "-U", "nuan", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  // Another test may take a free port before PostgreSQL does.
  for (let triesLeft = START_TRIES; ;) {
    port = await freePort();
    try {
      await start();
      break;
    } catch (error) {
      if (--triesLeft === 0) throw new Error(readFileSync(join(folder, "log"), "utf8"), { cause: error });
    }
  }

  const urlOf = (name: string) => `postgres://nuan@127.0.0.1:${port}/${name}`;
  let count = 0;
  return {
    start,
    crash,
    async newDatabase() {
      const [client, name] = [new pg.Client(urlOf("postgres")), `test_${count++}`];
      await client.connect();
      await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
      return { databaseUrl: urlOf(name) };
    },
    async remove() {
      await crash().catch(() => undefined);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Declares the same tests for each database. */
export function onBothDatabases(declare: (newLocation: () => Promise<Location>) => void) {
  describe("SQLite", () => {
    declare(async () => ({ dataDir: scratch() }));
  });
  describe.skipIf(lacks("postgres"))("PostgreSQL", () => {
    let cluster: Awaited<ReturnType<typeof startPostgres>>;
    beforeAll(async () => {
      cluster = await startPostgres();
    }, START_LIMIT_MS);
    afterAll(() => cluster.remove());
    declare(() => cluster.newDatabase());
  });
}
