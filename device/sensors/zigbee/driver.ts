import { type Clock, every, type Timer } from "../../../platform/clock.ts";
import { formatBytes } from "../../../platform/user-files.ts";
import { type Liveness, stepLiveness, watchLiveness } from "../../../reflex-rules/liveness.ts";
import type { Driver, DriverOptions } from "../driver.ts";
import type { SensorSink, ZigbeeSensorConfig } from "../sensor.ts";
import { Battery } from "./battery.ts";
import type { FieldReader } from "./field-reader.ts";
import { MAX_PAYLOAD_BYTES, MqttLink, type MqttMessage } from "./link.ts";
import { type Availability, availabilityOf, bridgeStateTopics, type Fields, fieldsOf, isPress } from "./payloads.ts";
import { RESEND_WINDOW_MS, ResendGuard } from "./resend-guard.ts";
import { readersFor } from "./roles.ts";

const BROKER_DEAD_AFTER_MS = 10_000;
const TICK_MS = 500;

/** A Zigbee2MQTT device. It is online while the broker answers and neither the bridge nor the device is said to be gone. */
export class ZigbeeDriver implements Driver {
  readonly firstAttempt: Promise<void>;
  readonly #config: ZigbeeSensorConfig;
  readonly #clock: Clock;
  readonly #sink: SensorSink;
  readonly #link: MqttLink;
  readonly #ticks: Timer;
  readonly #readers: FieldReader[];
  readonly #battery = new Battery();
  readonly #resends = new ResendGuard();
  #broker: Liveness;
  /** Why the broker cannot be heard, while it cannot. */
  #brokerTrouble: string | undefined = "it does not answer";
  #bridge: Availability | undefined;
  #device: Availability | undefined;
  #reported: Availability | undefined;
  #hasBeenUp = false;
  #hasWarnedOfSize = false;
  #hasLostBroker = false;
  #startedWithoutBroker = false;
  /** A bridge that has just started sends what it remembers of each device, once, as if it were live. */
  #cacheExpectedUntilMs = -Infinity;

  constructor({ config, clock, sink }: DriverOptions<ZigbeeSensorConfig>) {
    this.#config = config;
    this.#clock = clock;
    this.#sink = sink;
    this.#readers = readersFor({ config, clock, sink });
    this.#broker = watchLiveness(BROKER_DEAD_AFTER_MS, clock.monotonicMs());
    this.#link = new MqttLink({
      url: config.url,
      topic: config.topic,
      statusTopics: [`${config.topic}/availability`, ...bridgeStateTopics(config.topic)],
      clock,
      onUp: () => this.#onUp(),
      onDown: (cause) => this.#onDown(cause),
      onMessage: (message) => (message.topic === config.topic ? this.#onDevice(message) : this.#onStatus(message)),
      onTooLarge: () => this.#onTooLarge(),
    });
    this.#ticks = every(clock, TICK_MS, () => this.#judge());
    this.firstAttempt = this.#link.firstAttempt;
  }

  stop(): Promise<void> {
    this.#ticks.cancel();
    for (const reader of this.#readers) reader.stop?.();
    return this.#link.stop();
  }

  #onUp(): void {
    this.#brokerTrouble = undefined;
    if (this.#hasLostBroker) this.#expectResend();
    // After a power cut the bridge may have reached the broker a moment before we did.
    if (this.#hasLostBroker && this.#bridge === "online" && !this.#hasBeenUp) this.#expectCache();
    this.#hasBeenUp = true;
    this.#judge();
  }

  #onDown(cause: string): void {
    this.#judge();
    this.#brokerTrouble = cause;
    this.#hasLostBroker = true;
    this.#startedWithoutBroker ||= this.#broker.verdict === "unknown";
  }

  #onTooLarge(): void {
    if (this.#hasWarnedOfSize) return;
    this.#hasWarnedOfSize = true;
    this.#sink.warn(
      `messages over ${formatBytes(MAX_PAYLOAD_BYTES)} are ignored; check that the topic is the device's own`,
    );
  }

  #onStatus({ topic, payload, isRetained }: MqttMessage): void {
    const availability = availabilityOf(payload);
    if (!availability) return;
    if (topic === `${this.#config.topic}/availability`) {
      this.#device = availability;
    } else {
      this.#bridge = availability;
      if (availability === "online" && !isRetained) {
        this.#expectResend();
        this.#expectCache();
      }
    }
    this.#judge();
  }

  #onDevice({ payload, isRetained }: MqttMessage): void {
    // A replay that was seen before may be older than the live messages since.
    if (isRetained && !this.#resends.noteRetained(payload)) return;
    const fields = fieldsOf(payload);
    if (this.#readers.length > 0) this.#onState(fields, isRetained);
    else if (!isRetained) this.#onButton(payload, isPress(fields));
    const battery = this.#battery.update(fields);
    if (battery) this.#sink.report({ state: battery });
  }

  #onState(fields: Fields, isRetained: boolean): void {
    const mayBeOld = isRetained || this.#clock.monotonicMs() < this.#cacheExpectedUntilMs;
    for (const reader of this.#readers) reader.read(fields, mayBeOld);
    if (isRetained) return;
    this.#cacheExpectedUntilMs = -Infinity;
    // Knowing what is retained now is what tells, after an outage, a missed change from a stale replay.
    this.#link.askForRetained();
  }

  #onButton(payload: string, hasPress: boolean): void {
    const isInDoubt = this.#resends.mayBeResent(payload, this.#clock.monotonicMs());
    if (!hasPress) return;
    // A live message does not say whether it was also retained, and only a retained one can be resent.
    this.#link.askForRetained();
    if (!isInDoubt) {
      // Only a press proves the whole chain: the bridge repeats every other field from its cache.
      this.#bridge = this.#device = "online";
      this.#judge();
    }
    // A false call for help costs a phone call. A false "ok" would end a real emergency.
    if (!isInDoubt || this.#config.role === "help_button") this.#sink.report({ state: "press" });
  }

  #expectResend(): void {
    this.#resends.noteReconnection(this.#clock.monotonicMs(), this.#startedWithoutBroker && this.#bridge === "online");
  }

  #expectCache(): void {
    this.#cacheExpectedUntilMs = this.#clock.monotonicMs() + RESEND_WINDOW_MS;
  }

  #judge(): void {
    const isConnected = this.#brokerTrouble === undefined;
    const event = { kind: isConnected ? "life" : "tick", monotonicMs: this.#clock.monotonicMs() } as const;
    this.#broker = stepLiveness(this.#broker, event).state;
    const cause = this.#outage();
    // During a short loss of the broker, the last verdict stands.
    if (!cause && !isConnected) return;
    const availability = cause ? "offline" : "online";
    if (availability === this.#reported) return;
    this.#reported = availability;
    this.#sink.report(cause ? { state: "offline", cause } : { state: "online" });
  }

  #outage(): string | undefined {
    if (this.#broker.verdict === "offline") {
      return `no MQTT broker for ${BROKER_DEAD_AFTER_MS / 1000} s: ${this.#brokerTrouble}`;
    }
    if (this.#brokerTrouble !== undefined) return undefined;
    if (this.#bridge === "offline") return "the Zigbee2MQTT bridge is offline; check that it is running";
    if (this.#device === "offline") return "Zigbee2MQTT has lost the device; check its battery and its distance";
    return undefined;
  }
}
