// The trace: one line for each thing that the device does.
import { offsetMs } from "../../reflex-rules/calendar.ts";
import type { DoseEffect, Effect } from "../../reflex-rules/effects.ts";
import { MINUTE_MS } from "../../platform/time.ts";
import { clockFace } from "../home/catalogue/formats.ts";
import type { MindTraceEntry } from "../messages/mind.ts";

export type TraceEntry =
  | { type: "ready" }
  | { type: "wake"; phrase: string }
  | Extract<Effect, { type: "incident" | "drill" | "fault" }>
  | { type: "away"; state: "on" | "off" }
  | { type: "reconfigured" }
  | {
      type: "alert";
      id: string;
      kind: string;
      contact: string;
      state: "queued" | "delivered" | "failed";
      via?: string;
      drill?: true;
      text?: string;
      reason?: string;
    }
  | (Omit<DoseEffect, "dueWallMs"> & { due: string })
  | { type: "speak"; text: string; rate: number; by: "reflex" | "reply" | "host"; gain_db?: number; scripted?: true }
  | MindTraceEntry
  /** He went on speaking, so the answer that was begun early is thrown away. */
  | { type: "draft_dropped" }
  | { type: "sensor"; id: string; state: string }
  /** A scenario's own event, so that its trace reads whole. */
  | { type: "input"; event: string; value: unknown };

export type TraceLine = TraceEntry & { t: string; ms: number };
export type Trace = (entry: TraceEntry) => void;

/** ISO 8601 in the home's zone, with milliseconds only if there are any. */
export function isoTime(wallMs: number, timezone: string): string {
  const minutes = Math.round(offsetMs(wallMs, timezone) / MINUTE_MS);
  const local = new Date(wallMs + minutes * MINUTE_MS).toISOString().replace(/(\.000)?Z$/, "");
  return `${local}${minutes < 0 ? "-" : "+"}${clockFace(Math.abs(minutes))}`;
}

export function stamp(entry: TraceEntry, wallMs: number, elapsedMs: number, timezone: string): TraceLine {
  return Object.assign({ type: entry.type, t: isoTime(wallMs, timezone), ms: Math.round(elapsedMs) }, entry);
}
