// Most of the day the room holds only its own hiss, and running the voice network on that is most of the ears' work.
import type { VoiceMeter } from "../../models/silero.ts";
import { FRAME_MS } from "./frames.ts";

/** The network runs on for this long after any sound, since it follows a word better than it catches one. */
const AWAKE_FRAMES = 1024 / FRAME_MS;
const ROOM_MEMORY_FRAMES = 4096 / FRAME_MS;
/** 3 dB over the room's quietest frame. */
const STIRS_AT_POWER_RATIO = 2;
/** Far under what counts as speech. In a room so loud that a voice hardly shows, a hint of one keeps it awake. */
const STIRS_AT_PROBABILITY = 0.1;
/** -50 dB of full scale. A louder room could hide a voice, so the network never rests in it. */
const MAX_QUIET_POWER = 1e-5;

/** The same meter, but at rest while the room is quiet and nothing rises above its own level. */
export function dozing(meter: VoiceMeter): VoiceMeter {
  const powers = new Float64Array(ROOM_MEMORY_FRAMES).fill(Infinity);
  let frameCount = 0;
  let awakeFrames = AWAKE_FRAMES;
  let skipped: Float32Array | null = null;
  return async (frame) => {
    const power = (powers[frameCount++ % powers.length] = powerOf(frame));
    if (power > MAX_QUIET_POWER || power > STIRS_AT_POWER_RATIO * least(powers)) awakeFrames = AWAKE_FRAMES;
    if (awakeFrames === 0) {
      skipped = frame;
      return 0;
    }
    // The word may have begun, too faintly to stir it, in the frame before.
    if (skipped) await meter(skipped);
    skipped = null;
    const voice = await meter(frame);
    awakeFrames = voice >= STIRS_AT_PROBABILITY ? AWAKE_FRAMES : awakeFrames - 1;
    return voice;
  };
}

/** Of the change from sample to sample, which leaves out rumble: that swells and fades with no voice near. */
function powerOf(samples: Float32Array): number {
  let squares = 0;
  for (let at = 1; at < samples.length; at++) squares += ((samples[at] ?? 0) - (samples[at - 1] ?? 0)) ** 2;
  return squares / samples.length;
}

function least(values: Float64Array): number {
  let found = Infinity;
  for (const value of values) if (value < found) found = value;
  return found;
}
