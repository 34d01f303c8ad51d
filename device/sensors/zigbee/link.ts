import { connect, type MqttClient } from "mqtt";
import { type Clock, sleep } from "../../../platform/clock.ts";
import { codeOf } from "../../../platform/errors.ts";

const RETRY_MS = 1000;
const ATTEMPT_MS = 5000;
/** Pings find a broker that vanished without closing the connection. */
const KEEPALIVE_S = 5;
/** A device's whole state is under a kilobyte. */
export const MAX_PAYLOAD_BYTES = 64 * 2 ** 10;
const NO_ANSWER = "it does not answer";
/** MQTT's codes for a bad user name or password, and for "not authorised". */
const LOGIN_REFUSALS: unknown[] = [4, 5];

export interface MqttMessage {
  topic: string;
  payload: string;
  /** Replayed by the broker on subscription, rather than sent just now. */
  isRetained: boolean;
}

export interface MqttLinkOptions {
  url: string;
  topic: string;
  /** Subscribed first, so that what they retain has arrived by `onUp`. A broker may refuse them. */
  statusTopics: string[];
  clock: Clock;
  onUp(): void;
  /** After every lost connection and failed attempt. `cause` holds nothing of the URL. */
  onDown(cause: string): void;
  onMessage(message: MqttMessage): void;
  /** The message is dropped and the connection kept, since the next may be a call for help. */
  onTooLarge(): void;
}

/** Keeps a subscription alive. Each attempt is a new client with a clean session, so no old press is ever queued. */
export class MqttLink {
  readonly firstAttempt: Promise<void>;
  readonly #options: MqttLinkOptions;
  readonly #stopping = new AbortController();
  readonly #running: Promise<void>;
  #attempted = (): void => undefined;
  #client: MqttClient | undefined;

  constructor(options: MqttLinkOptions) {
    this.#options = options;
    this.firstAttempt = new Promise((resolve) => (this.#attempted = resolve));
    this.#running = this.#run();
  }

  /** Subscribing again makes the broker replay what it retains, and interrupts nothing. */
  askForRetained(): void {
    this.#client?.subscribe(this.#options.topic, () => undefined);
  }

  stop(): Promise<void> {
    this.#stopping.abort();
    return this.#running;
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      // The library's own words for a bad URL may quote it.
      const cause = await this.#connection().catch(() => "its URL is not valid");
      if (!signal.aborted) this.#options.onDown(cause);
      this.#attempted();
      await sleep(this.#options.clock, RETRY_MS, signal);
    }
  }

  /** Lasts as long as one connection, and resolves with why it ended. */
  #connection(): Promise<string> {
    return new Promise((resolve) => {
      const { url, clock } = this.#options;
      const { signal } = this.#stopping;
      const client = connect(url, { reconnectPeriod: 0, resubscribe: false, keepalive: KEEPALIVE_S });
      this.#client = client;
      const isCurrent = (): boolean => client === this.#client;
      const end = (cause: string): void => {
        if (!isCurrent()) return;
        this.#client = undefined;
        deadline.cancel();
        signal.removeEventListener("abort", onStop);
        client.end(true);
        resolve(cause);
      };
      const onStop = (): void => end("stopped");
      let isUp = false;
      const onSubscribed = (): void => {
        if (isUp || !isCurrent()) return;
        isUp = true;
        deadline.cancel();
        this.#options.onUp();
        this.#attempted();
      };
      const deadline = clock.after(ATTEMPT_MS, () => end(NO_ANSWER));
      signal.addEventListener("abort", onStop);
      client.on("error", (error) => end(explain(error)));
      client.on("close", () => end("it closed the connection"));
      client.on("connect", () => {
        this.#subscribe(client).then(onSubscribed, () => end("it did not accept the subscription"));
      });
      client.on("message", (topic, payload, { retain }) => {
        // A message in the same read as the acknowledgement gets here before the subscription's promise settles.
        if (topic === this.#options.topic) onSubscribed();
        if (!isCurrent()) return;
        if (payload.length > MAX_PAYLOAD_BYTES) this.#options.onTooLarge();
        else this.#options.onMessage({ topic, payload: payload.toString(), isRetained: retain });
      });
    });
  }

  async #subscribe(client: MqttClient): Promise<void> {
    await client.subscribeAsync(this.#options.statusTopics).catch(() => undefined);
    await client.subscribeAsync(this.#options.topic);
  }
}

/** Uses only the error's code, never its text. */
function explain(error: Error): string {
  if ("code" in error && LOGIN_REFUSALS.includes(error.code)) return "it refused the user name or password";
  const code = codeOf(error);
  if (code === "ECONNREFUSED") return "nothing is listening at its address, so check that it is running";
  return code ? `the connection failed with ${code}` : NO_ANSWER;
}
