import { statSync } from "node:fs";
import { SerialPort } from "serialport";
import { type Clock, every, type Timer } from "../../../platform/clock.ts";
import { messageOf } from "../../../platform/errors.ts";

const RETRY_MS = 1000;

export interface SerialLinkOptions {
  path: string;
  baud: number;
  /** Sent each time the port opens. */
  greeting?: Buffer;
  /** How long bytes may gather between one read and the next. */
  restMs?: number;
  clock: Clock;
  onBytes(bytes: Buffer): void;
  /** Later bytes do not continue the earlier ones. */
  onBreak(): void;
}

/** Keeps one serial port open, whatever is unplugged and however often. */
export class SerialLink {
  readonly firstAttempt: Promise<void>;
  readonly #options: SerialLinkOptions;
  readonly #retries: Timer;
  #port: SerialPort | undefined;
  #deviceFile: string | undefined;
  #opening: Promise<void> | undefined;
  #trouble: string | undefined;
  #hasRead = false;

  constructor(options: SerialLinkOptions) {
    this.#options = options;
    this.#trouble = `${options.path} is taking a long time to open`;
    this.#retries = every(options.clock, RETRY_MS, () => this.#check());
    this.firstAttempt = this.reopen();
  }

  /** Why the port is not open, if it is not. */
  get trouble(): string | undefined {
    return this.#trouble;
  }

  write(bytes: Buffer): void {
    this.#port?.write(bytes);
  }

  /** Never rejects. */
  reopen(): Promise<void> {
    this.#opening ??= this.#options.clock.hold(
      this.#close()
        .then(() => this.#open())
        .finally(() => (this.#opening = undefined)),
    );
    return this.#opening;
  }

  async stop(): Promise<void> {
    this.#retries.cancel();
    await this.#opening;
    await this.#close();
  }

  #check(): void {
    // `serialport` can miss an unplug, but the device file goes, or is made anew. Opening discards unread bytes,
    // so a port that is merely quiet is left alone.
    const isLost = !this.#port?.isOpen || (!this.#hasRead && identify(this.#options.path) !== this.#deviceFile);
    this.#hasRead = false;
    if (isLost) void this.reopen();
  }

  async #open(): Promise<void> {
    const { path, baud, greeting, restMs } = this.#options;
    this.#deviceFile = identify(path);
    try {
      this.#listen(await openPort(path, baud, restMs));
      this.#trouble = undefined;
      if (greeting) this.write(greeting);
    } catch (error) {
      this.#trouble = explainOpenFailure(path, messageOf(error));
    }
  }

  #listen(port: SerialPort): void {
    this.#port = port;
    port.on("data", (bytes: Buffer) => {
      if (port !== this.#port) return;
      this.#hasRead = true;
      this.#options.onBytes(bytes);
    });
    const onLost = (): void => {
      if (port === this.#port) this.#trouble = `${this.#options.path} was disconnected`;
    };
    port.on("close", onLost).on("error", onLost);
  }

  async #close(): Promise<void> {
    const port = this.#port;
    if (!port) return;
    this.#port = undefined;
    this.#options.onBreak();
    // The only likely error is that an unplug has closed it already.
    await new Promise((resolve) => port.close(resolve));
  }
}

function openPort(path: string, baudRate: number, restMs: number | undefined): Promise<SerialPort> {
  return new Promise((resolve, reject) => {
    const port: SerialPort = new SerialPort({ path, baudRate }, (error) => (error ? reject(error) : resolve(port)));
    const read = port._read.bind(port);
    // Pausing the stream would not stop its reads. The bytes come in real time, so no injected clock applies.
    if (restMs) port._read = (bytes) => void setTimeout(read, restMs, bytes);
  });
}

/** A replugged device often gets its old name and number, but not its old time. */
function identify(path: string): string | undefined {
  try {
    const { rdev, ino, ctimeMs } = statSync(path);
    return `${rdev}:${ino}:${ctimeMs}`;
  } catch {
    return undefined;
  }
}

/** The native binding gives no error code, only the system's words. */
export function explainOpenFailure(path: string, message: string): string {
  if (/no such (file|device)/i.test(message)) return `there is no such port as ${path}; check the cable and the path`;
  if (/permission denied|not permitted/i.test(message)) {
    return `no permission to open ${path}; add this user to the port's group, usually dialout`;
  }
  if (/cannot lock|busy/i.test(message)) return `${path} is in use by another program or sensor`;
  if (/inappropriate ioctl|is a directory/i.test(message)) return `${path} is not a serial port`;
  return `${path} did not open: ${message}`;
}
