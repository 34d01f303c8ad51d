// No label comes from a request, so their number is bounded and none names a home.
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";

export class Metrics {
  readonly registry = new Registry();

  readonly requests = this.#counter("requests_total", "Requests answered", "route", "status");
  readonly providerCalls = this.#counter("provider_calls_total", "Calls to a provider", "provider", "outcome");
  readonly modelTokens = this.#counter("model_tokens_total", "Tokens spent", "layer", "source");
  readonly alarms = this.#counter("alarms_total", "Attempts to tell a family", "kind", "outcome");

  readonly providerWait = new Histogram({
    name: "nuan_provider_wait_seconds",
    help: "Time until a provider began to answer",
    labelNames: ["provider"],
    buckets: [0.1, 0.25, 0.5, 1, 2, 4, 8, 30],
    registers: [this.registry],
  });

  readonly listening = new Gauge({
    name: "nuan_listening_seconds",
    help: "How long this replica has been able to hear every heartbeat",
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  #counter<Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> {
    return new Counter({ name: `nuan_${name}`, help, labelNames, registers: [this.registry] });
  }
}
