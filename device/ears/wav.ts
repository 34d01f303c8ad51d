import type { FileHandle } from "node:fs/promises";
import { SAMPLE_RATE_HZ } from "../../models/sound.ts";
import { FORMAT_BYTES, isWav, parseFormat, toMono, type WavFormat } from "../../platform/wav-format.ts";
import { Resampler } from "./resampler.ts";

export interface WavLayout extends WavFormat {
  startByte: number;
  endByte: number;
}

/** Real files have a handful. Without a limit, a huge file of zeros would be walked eight bytes at a time. */
const MAX_CHUNKS = 1000;
const READ_BYTES = 2 ** 16;
const CHUNK_HEADER_BYTES = 8;

/** Where and how the file keeps its sound. Null if it is not WAV, or is compressed. Throws if it is damaged. */
export async function readWavLayout(file: FileHandle): Promise<WavLayout | null> {
  const head = await readAt(file, 0, 12);
  if (!isWav(head)) return null;
  const { size: fileBytes } = await file.stat();
  let format: WavFormat | null = null;
  for (let at = head.length, count = 0; count < MAX_CHUNKS; count++) {
    const chunk = await readChunk(file, at);
    if (!chunk) break;
    if (chunk.id === "fmt ") {
      format = parseFormat(await readAt(file, chunk.startByte, Math.min(chunk.bytes, FORMAT_BYTES.extensible)));
      if (!format) return null;
    } else if (chunk.id === "data") {
      if (!format) throw new Error("the WAV header is damaged: the sound comes before its format");
      // A recorder that streams, or dies, leaves a wrong length. It is believed only if another chunk follows.
      const next = await readChunk(file, chunk.nextByte);
      const isFollowed = next && /^[ -~]{4}$/.test(next.id) && next.startByte + next.bytes <= fileBytes;
      const isBelieved = isFollowed || chunk.nextByte === fileBytes;
      return { ...format, startByte: chunk.startByte, endByte: isBelieved ? chunk.startByte + chunk.bytes : fileBytes };
    }
    at = chunk.nextByte;
  }
  throw new Error("the WAV file is damaged or cut short: it has no data chunk");
}

/** The sound as 16 kHz mono. */
export async function* readWav(file: FileHandle, layout: WavLayout): AsyncGenerator<Float32Array, void> {
  const { channels, rateHz, sampleBytes, startByte, endByte } = layout;
  const frameBytes = channels * sampleBytes;
  const stepBytes = Math.ceil(READ_BYTES / frameBytes) * frameBytes;
  const resampler = rateHz === SAMPLE_RATE_HZ ? null : new Resampler(rateHz, SAMPLE_RATE_HZ);
  for (let at = startByte; at < endByte; at += stepBytes) {
    const mono = toMono(await readAt(file, at, Math.min(stepBytes, endByte - at)), layout);
    yield resampler?.push(mono) ?? mono;
  }
  if (resampler) yield resampler.finish();
}

async function readChunk(
  file: FileHandle,
  at: number,
): Promise<{ id: string; bytes: number; startByte: number; nextByte: number } | null> {
  const header = await readAt(file, at, CHUNK_HEADER_BYTES);
  if (header.length < CHUNK_HEADER_BYTES) return null;
  const bytes = header.readUInt32LE(4);
  const startByte = at + CHUNK_HEADER_BYTES;
  // A chunk of odd length is followed by a byte of padding.
  return { id: header.toString("latin1", 0, 4), bytes, startByte, nextByte: startByte + bytes + (bytes % 2) };
}

async function readAt(file: FileHandle, at: number, count: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(count), 0, count, at);
  return buffer.subarray(0, bytesRead);
}
