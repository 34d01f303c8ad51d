import { gunzipSync } from "node:zlib";
import { codeOf, InputError, messageOf } from "../../platform/errors.ts";
import { decodeText, formatBytes, readUserFile } from "../../platform/user-files.ts";
import { MAX_READING_G, type MotionSample } from "../../reflex-rules/falls/sample.ts";
import { G_PER_MS2 } from "./motion-header.ts";
import { type MotionTable, parseMotionTable } from "./motion-table.ts";

/** Packed or unpacked. About six hours at 100 Hz. */
export const MAX_MOTION_BYTES = 64 * 2 ** 20;
const MIN_RATE_HZ = 25;
const MAX_RATE_HZ = 200;
/** Sensors' clocks are not exact. */
const RATE_TOLERANCE = 0.1;
const GRAVITY_TOLERANCE_G = 0.25;
/** Rate and gravity are measured over runs of this many samples, which evens out jitter, bursts and footsteps. */
const RUN_SAMPLES = 50;
/** A short recording is cut finer, so that its fall, or a gap, spoils only a minority of the runs. */
const MIN_RUNS = 9;

/** Reads a CSV or gzipped CSV of `t_ms,ax,ay,az` into ms and g, or throws an InputError. See docs/falls.md. */
export function readMotionFile(path: string): MotionSample[] {
  const table = parseMotionTable(decodeText(unpack(readUserFile(path, MAX_MOTION_BYTES), path), path), path);
  if (table.samples.length < 2) throw InputError.at(path, table.lines[0] ?? 1, "there are fewer than two samples");
  const msPerUnit = timeScale(table, path);
  const gPerUnit = axisScale(table, path);
  // In place, since a second copy of a long recording is hundreds of megabytes.
  for (const [index, sample] of table.samples.entries()) {
    sample.x *= gPerUnit;
    sample.y *= gPerUnit;
    sample.z *= gPerUnit;
    // 1.1 s is 1100.0000000000002 ms in floating point.
    if (msPerUnit !== 1) sample.ms = Math.round(sample.ms * msPerUnit * 1000) / 1000;
    const largestG = Math.max(Math.abs(sample.x), Math.abs(sample.y), Math.abs(sample.z));
    if (largestG > MAX_READING_G) {
      const cause = `${rounded(largestG)} g is not a reading of a worn sensor; the limit is ${MAX_READING_G} g`;
      throw InputError.at(path, table.lines[index], cause);
    }
  }
  return table.samples;
}

/** Goes by the content, not the name: browsers unpack a download and leave it called `.gz`. */
function unpack(bytes: Buffer, path: string): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_MOTION_BYTES });
  } catch (error) {
    const cause =
      codeOf(error) === "ERR_BUFFER_TOO_LARGE"
        ? `too large: it unpacks to more than the limit of ${formatBytes(MAX_MOTION_BYTES)}`
        : `the gzip data is damaged or cut short (${messageOf(error)})`;
    throw InputError.at(path, undefined, cause);
  }
}

/** Without a unit in the header, time is in ms or seconds: at most one of them gives a rate in range. */
function timeScale({ samples, lines, columns }: MotionTable, path: string): number {
  const step = medianOverRuns(samples, (run) => ((run.at(-1)?.ms ?? 0) - (run[0]?.ms ?? 0)) / (run.length - 1));
  if (step === 0) throw InputError.at(path, lines[1], "time stands still");
  const rateHz = (scale: number): number => 1000 / (step * scale);
  const fits = (scale: number): boolean =>
    rateHz(scale) >= MIN_RATE_HZ * (1 - RATE_TOLERANCE) && rateHz(scale) <= MAX_RATE_HZ * (1 + RATE_TOLERANCE);
  const declared = columns.t_ms.scale;
  const scale = declared ?? (fits(1000) ? 1000 : 1);
  if (fits(scale)) return scale;
  const hint = fits(1000) ? "; if time is in seconds, call the column t_s" : "";
  const cause = `the sample rate is ${rounded(rateHz(scale))} Hz, and must be ${MIN_RATE_HZ} to ${MAX_RATE_HZ} Hz`;
  throw InputError.at(path, lines[1], cause + hint);
}

/** Gravity is the yardstick: whatever he does, the average reading is about 1 g long. */
function axisScale({ samples, lines, columns }: MotionTable, path: string): number {
  const gravity = medianOverRuns(samples, (run) => {
    const mean = (axis: "x" | "y" | "z"): number => run.reduce((sum, sample) => sum + sample[axis], 0) / run.length;
    return Math.hypot(mean("x"), mean("y"), mean("z"));
  });
  const declared = new Set([columns.ax, columns.ay, columns.az].flatMap(({ scale }) => scale ?? []));
  if (declared.size > 1) throw InputError.at(path, lines[0], "the header gives the three axes different units");
  const fits = (scale: number): boolean => Math.abs(gravity * scale - 1) <= GRAVITY_TOLERANCE_G;
  const scale = (declared.size > 0 ? [...declared] : [1, G_PER_MS2]).find(fits);
  if (scale !== undefined) return scale;

  let cause = "convert milli-g or raw counts to g";
  if (fits(1) || fits(G_PER_MS2)) cause = "the unit in the header is not the unit of the numbers";
  else if (gravity < 1) cause = "the readings must include gravity";
  throw InputError.at(path, lines[0], `gravity reads ${rounded(gravity)}, and should be 1 g or 9.8 m/s²: ${cause}`);
}

function medianOverRuns(samples: MotionSample[], measure: (run: MotionSample[]) => number): number {
  const size = Math.max(2, Math.min(RUN_SAMPLES, Math.floor(samples.length / MIN_RUNS)));
  const count = Math.floor(samples.length / size);
  const measures = Array.from({ length: count }, (_, run) => measure(samples.slice(run * size, (run + 1) * size)));
  return measures.sort((a, b) => a - b)[Math.floor(count / 2)] ?? NaN;
}

const rounded = (value: number): number => Number(value.toPrecision(3));
