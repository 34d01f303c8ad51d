// WAV in memory, as the audio routes take and give it.

/** Mono, from -1 to 1. */
export interface Wave {
  samples: Float32Array;
  sampleRateHz: number;
}

const [INTEGER, FLOAT, EXTENSIBLE] = [1, 3, 0xfffe];
const HEADER_BYTES = 44;
export const MIN_RATE_HZ = 8000;
export const MAX_RATE_HZ = 96_000;

export function encodeWav({ samples, sampleRateHz }: Wave): Buffer {
  const bytes = Buffer.alloc(HEADER_BYTES + 2 * samples.length);
  bytes.write("RIFF....WAVEfmt ");
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.writeUInt32LE(16, 16);
  bytes.writeUInt16LE(INTEGER, 20);
  bytes.writeUInt16LE(1, 22);
  bytes.writeUInt32LE(sampleRateHz, 24);
  bytes.writeUInt32LE(2 * sampleRateHz, 28);
  bytes.writeUInt16LE(2, 32);
  bytes.writeUInt16LE(16, 34);
  bytes.write("data", 36);
  bytes.writeUInt32LE(2 * samples.length, 40);
  new Int16Array(bytes.buffer, bytes.byteOffset + HEADER_BYTES, samples.length).set(toIntegers(samples));
  return bytes;
}

export function toIntegers(samples: Float32Array, gain = 1): Int16Array {
  const integers = new Int16Array(samples.length);
  for (let at = 0; at < integers.length; at++)
    integers[at] = Math.max(-32_768, Math.min(32_767, Math.round((samples[at] ?? 0) * gain * 32_768)));
  return integers;
}

export function toFloats(integers: Int16Array): Float32Array {
  const samples = new Float32Array(integers.length);
  for (let at = 0; at < samples.length; at++) samples[at] = (integers[at] ?? 0) / 32_768;
  return samples;
}

/** Null unless it is WAV of 16- to 32-bit integers, or of 32-bit floats. Of several channels, the first is taken. */
export function decodeWav(bytes: Buffer): Wave | null {
  if (bytes.toString("latin1", 0, 4) !== "RIFF" || bytes.toString("latin1", 8, 12) !== "WAVE") return null;
  let format: Buffer | undefined;
  for (let at = 12; at + 8 <= bytes.length;) {
    const id = bytes.toString("latin1", at, at + 4);
    const length = bytes.readUInt32LE(at + 4);
    const start = at + 8;
    if (id === "fmt ") format = bytes.subarray(start, start + length);
    // A server that streams cannot know the length, and writes zero or a huge one.
    if (id === "data") return format ? decodeData(format, bytes.subarray(start, start + (length || Infinity))) : null;
    at = start + length + (length % 2);
  }
  return null;
}

function decodeData(format: Buffer, data: Buffer): Wave | null {
  if (format.length < 16) return null;
  const encoding = format.readUInt16LE(format.readUInt16LE(0) === EXTENSIBLE && format.length >= 26 ? 24 : 0);
  const channels = format.readUInt16LE(2);
  const sampleRateHz = format.readUInt32LE(4);
  const bits = format.readUInt16LE(14);
  const isKnown = encoding === FLOAT ? bits === 32 : encoding === INTEGER && [16, 24, 32].includes(bits);
  if (!isKnown || channels === 0 || sampleRateHz < MIN_RATE_HZ || sampleRateHz > MAX_RATE_HZ) return null;

  const frameBytes = (channels * bits) / 8;
  const samples = new Float32Array(Math.floor(data.length / frameBytes));
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  for (let frame = 0, at = 0; frame < samples.length; frame++, at += frameBytes) {
    // Of a wider integer, the top 16 bits are all that is played.
    samples[frame] =
      encoding === FLOAT
        ? Math.max(-1, Math.min(1, view.getFloat32(at, true) || 0))
        : view.getInt16(at + bits / 8 - 2, true) / 32_768;
  }
  return { samples, sampleRateHz };
}
