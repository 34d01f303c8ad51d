import { z } from "zod";
import { exchange } from "../platform/channels/http.ts";
import { InputError, messageOf } from "../platform/errors.ts";
import { CONDITIONS, type FleetHome, type FleetPage, fleetPage } from "../sync/protocol/heartbeat.ts";
import { LIMITS, refusal, ROUTES, routeUrl } from "../sync/protocol/routes.ts";
import { EXIT, print, printable, printJson } from "./output.ts";
import { keyIn, type StorageFlags, usingStorage, webAddress } from "./responder-options.ts";

const PAGE_LIMIT_MS = 30_000;

type PageReader = (after: string) => Promise<FleetPage>;

/** Exits 1 if any home needs looking at. One that has never sent a heartbeat may simply not have opted in. */
export default async function fleet(flags: StorageFlags & { from?: string; json?: boolean }): Promise<number> {
  const { from, data, database } = flags;
  if (!from && !data && !database)
    throw new InputError("say which responder, with --from URL, --data DIR or --database URL");
  const homes = from
    ? await readAll(overHttp(from))
    : await usingStorage(flags, "exists", (storage) =>
        readAll((after) => storage.homes.page(null, after, LIMITS.homesPerPage)),
      );
  homes.sort(worstFirst);
  if (flags.json) homes.forEach((home) => printJson(home));
  else printTable(homes);
  return homes.every(({ condition }) => condition === "ok" || condition === "silent") ? EXIT.done : EXIT.foundWrong;
}

async function readAll(read: PageReader): Promise<FleetHome[]> {
  const homes: FleetHome[] = [];
  for (;;) {
    const after = homes.at(-1)?.device ?? "";
    const page = await read(after);
    homes.push(...page.homes);
    if (!page.more || (homes.at(-1)?.device ?? "") === after) return homes;
  }
}

function overHttp(from: string): PageReader {
  const url = routeUrl(webAddress("--from", from).href, ROUTES.fleet);
  const token = keyIn("NUAN_TOKEN");
  if (!token) throw new InputError("put the fleet's token, or a reader's, in NUAN_TOKEN");
  return async (after) => {
    if (after) url.searchParams.set("after", after);
    const request = { url: url.href, headers: { authorization: `Bearer ${token}` } };
    const answer = exchange(request, z.union([fleetPage, refusal]), AbortSignal.timeout(PAGE_LIMIT_MS));
    const { response, body } = await answer.catch((error: unknown) => {
      throw new Error(`${url.origin} could not be reached: ${messageOf(error)}`);
    });
    if (body && "homes" in body) return body;
    throw new Error(
      `${url.origin} answered HTTP ${response.statusCode}: ${body?.error.message ?? "it is no responder"}`,
    );
  };
}

function worstFirst(one: FleetHome, other: FleetHome): number {
  const badness = ({ condition, incident, silent_s: silentS, unwell }: FleetHome): number =>
    incident?.age_s ?? (condition === "dark" ? (silentS ?? 0) : Object.keys(unwell).length);
  return CONDITIONS.indexOf(one.condition) - CONDITIONS.indexOf(other.condition) || badness(other) - badness(one);
}

function printTable(homes: readonly FleetHome[]): void {
  if (homes.length === 0) return print("No device has a token yet.");
  // The name comes last, since a Chinese one is wider than its length.
  const row = (...[condition = "", heard = "", version = "", night = "", name = ""]: string[]): void =>
    print(printable([condition.padEnd(9), heard.padEnd(9), version.padEnd(8), night.padEnd(10), name].join("  ")));
  row("CONDITION", "HEARD", "VERSION", "LAST NIGHT", "HOME");
  for (const home of homes) {
    const { condition, silent_s: silentS, version, last_night: night, device } = home;
    const heard = silentS === null ? "never" : `${span(silentS)} ago`;
    row(condition, heard, version ?? "-", night ?? "-", [device, ...troublesOf(home)].join(" · "));
  }
  const counts = CONDITIONS.map((kind) => [homes.filter(({ condition }) => condition === kind).length, kind]);
  print(`\n${counts.flatMap(([count, kind]) => (count ? `${count} ${kind}` : [])).join(", ")}`);
}

function troublesOf({
  condition,
  incident,
  unwell,
  concerns,
  undelivered,
  is_watched: isWatched,
}: FleetHome): string[] {
  return [
    ...(incident ? [`${incident.kind} ${incident.state}, open for ${span(incident.age_s)}`] : []),
    ...Object.entries(unwell).map(([part, state]) => `${part} ${state}`),
    ...concerns
      .filter((kind) => !["incident", "part", "sensor_offline"].includes(kind))
      .map((kind) => kind.replaceAll("_", " ")),
    ...(undelivered > 0 ? [`${undelivered} not yet told`] : []),
    ...(condition === "dark" && !isWatched ? ["not watched, so nobody is told"] : []),
  ];
}

function span(seconds: number): string {
  if (seconds < 120) return `${Math.floor(seconds)}s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)}m`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}
