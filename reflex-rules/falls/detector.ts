import { isFall, REACH_MS } from "./rule.ts";
import { MAX_READING_G, type MotionSample } from "./sample.ts";
import { type Slice, Slicer } from "./slices.ts";

/** Postures either side of a longer silence are not compared: anything may have happened in it. */
const MAX_GAP_MS = 1000;
/** Bounces, and a fall in stages (the knees, then the floor), are one fall. */
const SAME_FALL_MS = 5000;

/** Finds falls in the stream of one accelerometer worn on the trunk, about two seconds after the impact. */
export class FallDetector {
  #slicer = new Slicer();
  /** The last few seconds, oldest first. */
  #slices: Slice[] = [];
  /** The newest of those slices, whose sequel is still to be seen. */
  #unjudged: Slice[] = [];
  #lastSampleMs: number | null = null;
  #lastImpactMs = -Infinity;

  /** Returns the sample's time if it settles that there was a fall. */
  push(sample: MotionSample): { ms: number } | null {
    if (!isReading(sample)) return null;
    const { ms } = sample;
    const interrupted = Math.abs(ms - (this.#lastSampleMs ?? ms)) > MAX_GAP_MS;
    const fellBeforeGap = interrupted && this.finish() !== null;
    this.#lastSampleMs = ms;

    const slice = this.#slicer.push(sample);
    if (slice === null) return fellBeforeGap ? { ms } : null;
    this.#keep(slice);
    const fell = this.#judgeUpTo(ms - REACH_MS);
    while ((this.#slices[0]?.ms ?? ms) < ms - 2 * REACH_MS) this.#slices.shift();
    return fell ? { ms } : null;
  }

  /**
   * Judges the last two seconds on what there is, when a recording ends or a sensor dies: a fall can break the sensor.
   * The detector is then ready for a new stream.
   */
  finish(): { ms: number } | null {
    const ms = this.#lastSampleMs;
    const last = this.#slicer.unfinished;
    if (ms === null || last === null) return null;
    this.#keep(last);
    const fell = this.#judgeUpTo(Infinity);
    this.#slicer = new Slicer();
    this.#slices = [];
    this.#lastSampleMs = null;
    return fell ? { ms } : null;
  }

  #keep(slice: Slice): void {
    this.#slices.push(slice);
    this.#unjudged.push(slice);
  }

  #judgeUpTo(ms: number): boolean {
    let fell = false;
    for (let slice = this.#unjudged[0]; slice !== undefined && slice.ms <= ms; slice = this.#unjudged[0]) {
      this.#unjudged.shift();
      if (Math.abs(slice.ms - this.#lastImpactMs) < SAME_FALL_MS || !isFall(this.#slices, slice)) continue;
      this.#lastImpactMs = slice.ms;
      fell = true;
    }
    return fell;
  }
}

/** Every fall in a whole recording. */
export function findFalls(samples: readonly MotionSample[]): { ms: number }[] {
  const detector = new FallDetector();
  const results = samples.map((sample) => detector.push(sample));
  results.push(detector.finish());
  return results.filter((fall) => fall !== null);
}

/** How long after a recording's start each of its falls is found. */
export function fallsAfterMs(samples: readonly MotionSample[]): number[] {
  return findFalls(samples).map(({ ms }) => ms - (samples[0]?.ms ?? 0));
}

function isReading({ ms, x, y, z }: MotionSample): boolean {
  // NaN survives Math.max and fails the comparison.
  return Number.isFinite(ms) && Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= MAX_READING_G;
}
