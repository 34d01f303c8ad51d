// What a WAV's format chunk says, and its sound as mono. Finding the chunks is left to who holds the file or the bytes.

export interface WavFormat {
  channels: number;
  rateHz: number;
  sampleBytes: number;
  readSample: (view: DataView, at: number) => number;
}

export const FORMAT_BYTES = { plain: 16, extensible: 40 };
export const ENCODING = { integer: 1, float: 3, extensible: 0xfffe };
const MIN_RATE_HZ = 4000;
const MAX_RATE_HZ = 768_000;
const MAX_CHANNELS = 64;

/** By encoding, then by bytes a sample. */
const SAMPLE_READERS: Record<number, Record<number, WavFormat["readSample"]>> = {
  [ENCODING.integer]: {
    1: (view, at) => (view.getUint8(at) - 128) / 2 ** 7,
    2: (view, at) => view.getInt16(at, true) / 2 ** 15,
    3: (view, at) => (view.getInt16(at + 1, true) * 256 + view.getUint8(at)) / 2 ** 23,
    4: (view, at) => view.getInt32(at, true) / 2 ** 31,
  },
  [ENCODING.float]: {
    4: (view, at) => inRange(view.getFloat32(at, true)),
    8: (view, at) => inRange(view.getFloat64(at, true)),
  },
};

export function isWav(head: Buffer): boolean {
  return head.toString("latin1", 0, 4) === "RIFF" && head.toString("latin1", 8, 12) === "WAVE";
}

/** Null if the sound is compressed. Throws if the chunk is damaged. */
export function parseFormat(bytes: Buffer): WavFormat | null {
  const isExtensible = bytes.length >= 2 && bytes.readUInt16LE(0) === ENCODING.extensible;
  if (bytes.length < (isExtensible ? FORMAT_BYTES.extensible : FORMAT_BYTES.plain)) {
    throw new Error("the WAV header is cut short");
  }
  const encoding = bytes.readUInt16LE(isExtensible ? 24 : 0);
  const channels = bytes.readUInt16LE(2);
  const rateHz = bytes.readUInt32LE(4);
  const bits = bytes.readUInt16LE(14);
  if (channels < 1 || channels > MAX_CHANNELS) {
    throw new Error(`the WAV header gives ${channels} channels, and the limits are 1 and ${MAX_CHANNELS}`);
  }
  if (rateHz < MIN_RATE_HZ || rateHz > MAX_RATE_HZ) {
    throw new Error(`the WAV header gives ${rateHz} Hz, and the limits are ${MIN_RATE_HZ} and ${MAX_RATE_HZ}`);
  }
  const readers = SAMPLE_READERS[encoding];
  if (!readers) return null;
  const sampleBytes = Math.ceil(bits / 8);
  const readSample = readers[sampleBytes];
  if (!readSample) throw new Error(`the WAV header is damaged: it gives ${bits} bits a sample`);
  return { channels, rateHz, sampleBytes, readSample };
}

/** The mean of the channels, from -1 to 1. Half a frame at the end is left out. */
export function toMono(bytes: Buffer, { channels, sampleBytes, readSample }: WavFormat): Float32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const mono = new Float32Array(Math.floor(bytes.length / (channels * sampleBytes)));
  for (let frame = 0, at = 0; frame < mono.length; frame++) {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++, at += sampleBytes) sum += readSample(view, at);
    mono[frame] = sum / channels;
  }
  return mono;
}

/** One NaN would stay in a model's memory and deafen it for good. */
function inRange(sample: number): number {
  return Number.isNaN(sample) ? 0 : Math.max(-1, Math.min(1, sample));
}
