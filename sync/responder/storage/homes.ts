import type { Clock } from "../../../platform/clock.ts";
import type { Statement } from "../../../platform/sqlite.ts";
import type { FleetHome, FleetPage, Heartbeat } from "../../protocol/heartbeat.ts";
import { dayOf } from "./spending.ts";
import type { Sql } from "./sql.ts";

/** For a home that set no limit of its own. */
const BEATS_MISSED_WHEN_DARK = 5;

export interface StoredWatch {
  checksum: string;
  darkAfterMs: number;
  /** One for each recipient. */
  sealed: readonly string[];
}

interface HomeRow extends Pick<FleetHome, "device" | "undelivered" | "last_night" | "tokens_today"> {
  heard_ms: number | null;
  heartbeat: string | null;
  dark_after_ms: number | null;
}

export class Homes {
  readonly #sql: Sql;
  readonly #clock: Clock;

  constructor(sql: Sql, clock: Clock) {
    this.#sql = sql;
    this.#clock = clock;
  }

  /** Resolves with the checksum of the home's watch. */
  async hear(device: string, heartbeat: Heartbeat): Promise<string | null> {
    const [home] = await this.#sql.write<{ watch: string | null }>(
      `INSERT INTO homes (device, heard_ms, heartbeat) VALUES ($1, $2, $3)
       ON CONFLICT (device) DO UPDATE SET heard_ms = excluded.heard_ms, heartbeat = excluded.heartbeat RETURNING watch`,
      device,
      Math.floor(this.#clock.wallMs()),
      JSON.stringify(heartbeat),
    );
    return home?.watch ?? null;
  }

  /** Setting or ending a watch is a sign of life too. */
  setWatch(device: string, watch: StoredWatch | null): Promise<void> {
    return this.#sql.commit([
      [
        `INSERT INTO homes (device, heard_ms, watch, dark_after_ms) VALUES ($1, $2, $3, $4) ON CONFLICT (device)
         DO UPDATE SET heard_ms = excluded.heard_ms, watch = excluded.watch, dark_after_ms = excluded.dark_after_ms`,
        device,
        Math.floor(this.#clock.wallMs()),
        watch?.checksum ?? null,
        watch?.darkAfterMs ?? null,
      ],
      ["DELETE FROM recipients WHERE device = $1", device],
      ...(watch?.sealed ?? []).map((sealed, place): Statement => [
        "INSERT INTO recipients VALUES ($1, $2, $3)",
        device,
        place,
        sealed,
      ]),
    ]);
  }

  /** When any home was last heard, and how many had been heard within their limits until then. */
  async lastHeard(): Promise<{ heardMs: number; watchedCount: number }> {
    const [row] = await this.#sql.read<{ heard_ms: number | null; watched: number }>(
      `WITH latest AS (SELECT max(heard_ms) AS heard_ms FROM homes)
       SELECT heard_ms, (SELECT count(*) FROM homes h WHERE h.heard_ms + dark_after_ms > latest.heard_ms) AS watched
       FROM latest`,
    );
    return { heardMs: row?.heard_ms ?? 0, watchedCount: row?.watched ?? 0 };
  }

  /** The homes whose device has a working token. With no device, all of them. */
  async page(device: string | null, after: string, limit: number): Promise<FleetPage> {
    const rows = await this.#sql.read<HomeRow>(
      `SELECT t.device, heard_ms, heartbeat, dark_after_ms, coalesce(s.tokens, 0) AS tokens_today,
         (SELECT max(date) FROM snapshots WHERE device = t.device) AS last_night,
         (SELECT count(*) FROM alarms WHERE device = t.device AND (kind = 'dark' OR attempts > 0)) AS undelivered
       FROM (SELECT DISTINCT device FROM tokens WHERE role = 'device' AND revoked_ms IS NULL AND device > $1
             ${device === null ? "" : "AND device = $4"} ORDER BY device LIMIT $2) t
       LEFT JOIN homes h ON h.device = t.device LEFT JOIN spending s ON s.device = t.device AND s.day = $3
       ORDER BY t.device`,
      after,
      limit + 1,
      dayOf(this.#clock),
      ...(device === null ? [] : [device]),
    );
    return { homes: rows.slice(0, limit).map((row) => describe(row, this.#clock.wallMs())), more: rows.length > limit };
  }
}

function describe(row: HomeRow, wallMs: number): FleetHome {
  const { device, heard_ms: heardMs, heartbeat: stored, dark_after_ms: darkAfterMs, ...counts } = row;
  const beat = stored === null ? undefined : (JSON.parse(stored) as Heartbeat);
  const silentMs = Math.max(0, wallMs - (heardMs ?? wallMs));
  const silentS = Math.floor(silentMs / 1000);
  const unwell = Object.entries(beat?.parts ?? {}).filter(([, state]) => state !== "ok" && state !== "off");

  const condition = (): FleetHome["condition"] => {
    if (beat?.incident) return "incident";
    if (silentMs > (darkAfterMs ?? BEATS_MISSED_WHEN_DARK * 1000 * (beat?.every_s ?? Infinity))) return "dark";
    if (!beat) return "silent";
    return unwell.length > 0 ? "unwell" : "ok";
  };
  return {
    device,
    condition: condition(),
    silent_s: heardMs === null ? null : silentS,
    version: beat?.version ?? null,
    unwell: Object.fromEntries(unwell),
    incident: beat?.incident ? { ...beat.incident, age_s: beat.incident.age_s + silentS } : null,
    is_watched: darkAfterMs !== null,
    ...counts,
  };
}
