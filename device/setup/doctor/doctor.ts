// Examines a home, running or stopped. It sends no alert, and opens no port that a running device has.
import { join } from "node:path";
import { type Clock, sleep, within } from "../../../platform/clock.ts";
import { messageOf } from "../../../platform/errors.ts";
import { cameraCheck } from "../../camera/check.ts";
import { connectControl } from "../../guardian/control-socket.ts";
import { isWell, type Status, statusWithout } from "../../guardian/status.ts";
import { type LoadedConfig, loadConfigOrLastGood, MODELS_FOLDER, requireFolder } from "../../home/home.ts";
import { stateFileCondition } from "../../mind/state/file.ts";
import { shellWord } from "../shell-word.ts";
import { type Check, describePart, fail, type Finding, ok, type Patient, type Verdict, warn } from "./finding.ts";
import { machineChecks } from "./machine.ts";
import { outsideChecks } from "./outside.ts";
import { sensorChecks } from "./sensors.ts";
import { soundChecks } from "./sound.ts";
import { uplinkChecks } from "./uplink.ts";

const ANSWER_WITHIN_MS = 30_000;
const START_WITHIN_MS = 60_000;
const POLL_MS = 250;

export interface DoctorOptions {
  homeDir: string;
  modelsDir: string | undefined;
  /** The device has just been started, and is given time to come up. */
  isStarting: boolean;
  clock: Clock;
}

export async function* examine({ homeDir, modelsDir, isStarting, clock }: DoctorOptions): AsyncGenerator<Finding> {
  requireFolder(homeDir);
  const loaded = loadConfigOrLastGood(homeDir);
  const waitUntilMs = clock.monotonicMs() + (isStarting ? START_WITHIN_MS : 0);
  let status = await askStatus(homeDir, loaded);
  while (!hasComeUp(status) && clock.monotonicMs() < waitUntilMs) {
    await sleep(clock, POLL_MS);
    status = await askStatus(homeDir, loaded);
  }
  const patient: Patient = {
    homeDir,
    homeFlag: `--home ${shellWord(homeDir)}`,
    modelsDir: modelsDir ?? join(homeDir, MODELS_FOLDER),
    config: loaded.config,
    status,
    clock,
  };

  const mendConfig = "correct it; the last good one is in use meanwhile";
  yield { check: "config", ...(loaded.problem === null ? ok("valid") : fail(loaded.problem, mendConfig)) };
  yield { check: "device", ...judgeDevice(patient, isStarting) };
  if (status?.parts.guardian?.state === "unresponsive") return;
  const others = [
    ...sensorChecks(patient),
    cameraCheck(patient),
    ...machineChecks(patient),
    ...outsideChecks(patient),
    ...uplinkChecks(patient),
  ];
  const underWay = others.map((check) => runCheck(check, clock));
  for (const check of soundChecks(patient)) yield await runCheck(check, clock);
  for (const finding of underWay) yield await finding;
}

/** Never rejects, and never outlasts the check's limit. */
export async function runCheck({ name, limitMs, mend, run }: Check, clock: Clock): Promise<Finding> {
  const over = new AbortController();
  const verdict = Promise.resolve(over.signal)
    .then(run)
    .catch((error: unknown) => fail(messageOf(error), mend));
  const late = fail(`no answer within ${limitMs / 1000} s`, mend);
  return { check: name, ...(await within(clock, limitMs, verdict, late).finally(() => over.abort())) };
}

async function askStatus(homeDir: string, loaded: LoadedConfig): Promise<Status | null> {
  const guardian = await connectControl(homeDir);
  if (!guardian) return null;
  const response = await guardian.ask({ type: "status" }, ANSWER_WITHIN_MS);
  guardian.close();
  return response?.type === "status" ? response.status : statusWithout("unresponsive", loaded, homeDir);
}

function hasComeUp(status: Status | null): boolean {
  return status !== null && Object.values(status.parts).every(({ state }) => state !== "starting");
}

function judgeDevice({ status, homeDir, homeFlag }: Patient, shouldRun: boolean): Verdict {
  if (!status) return (shouldRun ? fail : warn)("stopped, so nobody is guarded", `start it: nuan run ${homeFlag}`);
  for (const name of ["guardian", "mind"]) {
    const part = status.parts[name] ?? { state: "unknown" };
    if (!isWell(part))
      return fail(`the ${name} is ${describePart(part)}`, "read its log (journalctl -u nuan), and restart it");
  }
  const condition = stateFileCondition(homeDir);
  if (condition === "corrupt" || condition === "out_of_range")
    return fail(`state.json is ${condition.replaceAll("_", " ")}`, `run nuan state reset ${homeFlag}`);
  return status.away ? warn("running in away mode", `when he is back, run nuan away off ${homeFlag}`) : ok("running");
}
