import { z } from "zod";
import {
  checksum,
  CHECKSUM_HEADER,
  checksumOf,
  heldNights,
  snapshotHead,
  snapshotPage,
  snapshotQuery,
  uploadReceipt,
} from "../../protocol/envelope.ts";
import { LIMITS, ROLES, ROUTES } from "../../protocol/routes.ts";
import { parse, parseJson } from "../bodies.ts";
import { Refusal } from "../refusal.ts";
import type { Snapshots } from "../storage/snapshots.ts";
import { deviceOf, type Route, type TokenCall } from "./route.ts";

const uploadHeaders = z.object({ [CHECKSUM_HEADER]: checksum });

export const snapshotRoutes = (snapshots: Snapshots): Route[] => [
  {
    method: "put",
    path: `/v1${ROUTES.snapshot}`,
    summary: "Store a night's snapshot, which is on disk when this answers",
    roles: ["device"],
    headers: uploadHeaders,
    takes: { content: snapshotHead, maxBytes: LIMITS.snapshotBytes },
    gives: uploadReceipt,
    async answer(call: TokenCall) {
      const { req: request } = call.context;
      const sum = checksumOf(call.body);
      if (sum !== parse(request.header(), uploadHeaders)[CHECKSUM_HEADER]) {
        throw new Refusal(400, "checksum_mismatch", `the body's SHA-256 is not the one in ${CHECKSUM_HEADER}`);
      }
      const { date, rewrite } = parseJson(call.body, snapshotHead);
      if (date !== request.param("date")) throw new Refusal(400, "invalid", "date: it is not the one in the path");
      const night = { device: deviceOf(call), date, checksum: sum, body: call.body.toString() };
      const result = await snapshots.put(night, rewrite);
      if (result === "full") throw new Refusal(409, "full", `a home keeps at most ${LIMITS.snapshotsPerHome} nights`);
      return { result, checksum: sum };
    },
  },
  {
    method: "get",
    path: `/v1${ROUTES.nights}`,
    summary: "The checksum of each night that is held for this home",
    roles: ["device", "reader"],
    gives: heldNights,
    answer: async (call: TokenCall) => ({ nights: await snapshots.checksumsOf(deviceOf(call)) }),
  },
  {
    method: "get",
    path: `/v1${ROUTES.snapshots}`,
    summary: "Snapshots that were stored or replaced after a cursor",
    roles: ROLES,
    query: snapshotQuery,
    gives: snapshotPage,
    answer({ context, holder }: TokenCall) {
      const { device = holder.device, after = 0, limit } = parse(context.req.query(), snapshotQuery);
      if (holder.role !== "fleet" && device !== holder.device) {
        throw new Refusal(403, "forbidden", "this token is another home's");
      }
      return snapshots.page(device, Number(after), limit);
    },
  },
];
