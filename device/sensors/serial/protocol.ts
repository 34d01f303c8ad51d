export interface Flag {
  kind: "fall" | "presence";
  isOn: boolean;
}

/** What one sound frame says. */
export type Reading =
  | { kind: "acceleration"; x: number; y: number; z: number }
  | Flag
  /** The sensor is set up so that it cannot do its job. */
  | { kind: "warning"; message: string }
  | { kind: "other" };

export interface Frame {
  lengthBytes: number;
  reading: Reading;
}

export interface FrameFormat {
  maxFrameBytes: number;
  /** Judges the frame that would start at the first byte. There is always at least one byte. */
  cut(bytes: Buffer): Frame | "unfinished" | "invalid";
}

/** All that the serial driver needs to know about one kind of sensor. */
export interface SerialProtocol extends FrameFormat {
  defaultBaud: number;
  deadAfterMs: number;
  /** Shorter than `deadAfterMs`, so that a stuck port gets a fresh start before the family is told. */
  reopenAfterMs: number;
  /** Set if the sensor is useless without this reading. Otherwise any sound frame shows life. */
  restMs?: number;
  vitalReading?: Reading["kind"];
  /** A harmless question, which tells a quiet sensor from a dead one. */
  probe?: { afterMs: number; bytes: Buffer };
  /** Sent each time the port opens. */
  greeting?: Buffer;
  /** A question that is asked however much the sensor says. */
  poll?: { everyMs: number; bytes: Buffer };
  /** How many readings in a row make a change, if one is not to be trusted. */
  agreeingFrames?: number;
}

/** Whether the bytes agree with a frame's head, as far as both go. */
export function couldStartWith(bytes: Buffer, head: Buffer): boolean {
  return head.every((byte, index) => index >= bytes.length || bytes[index] === byte);
}
