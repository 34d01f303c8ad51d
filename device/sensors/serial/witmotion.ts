// WitMotion WT61 and WT901: 55, type, four little-endian int16, then the low byte of the sum of those ten.
import type { Reading, SerialProtocol } from "./protocol.ts";

const START = 0x55;
const FRAME_BYTES = 11;
const ACCELERATION = 0x51;
const COUNTS_PER_G = 2048;

export const witmotion: SerialProtocol = {
  defaultBaud: 115_200,
  deadAfterMs: 5000,
  reopenAfterMs: 4000,
  // Waking for every sample would be most of an idle device's work, and a fall takes two seconds to decide.
  restMs: 50,
  vitalReading: "acceleration",
  maxFrameBytes: FRAME_BYTES,

  cut(bytes) {
    if (bytes[0] !== START) return "invalid";
    if (bytes.length < FRAME_BYTES) return "unfinished";
    const sum = bytes.subarray(0, FRAME_BYTES - 1).reduce((total, byte) => total + byte, 0);
    if (!isKnownType(bytes.readUInt8(1)) || bytes[FRAME_BYTES - 1] !== (sum & 0xff)) return "invalid";
    return { lengthBytes: FRAME_BYTES, reading: read(bytes) };
  },
};

function isKnownType(type: number): boolean {
  return (type >= 0x50 && type <= 0x5a) || type === 0x5f;
}

function read(frame: Buffer): Reading {
  if (frame[1] !== ACCELERATION) return { kind: "other" };
  const g = (offset: number): number => frame.readInt16LE(offset) / COUNTS_PER_G;
  return { kind: "acceleration", x: g(2), y: g(4), z: g(6) };
}
