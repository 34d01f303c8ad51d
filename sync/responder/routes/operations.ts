// For whoever runs the responder. None says anything of a home, and none needs the database to let a caller in.
import { z } from "zod";
import type { Metrics } from "../metrics.ts";
import type { Storage } from "../storage/storage.ts";
import type { Route } from "./route.ts";

export const operationRoutes = (storage: Storage, metrics: Metrics, describe: () => object): Route[] => [
  {
    method: "get",
    path: "/health",
    summary: "200 while this replica can reach its database, and otherwise 503",
    roles: "anyone",
    gives: z.object({ status: z.literal("ok") }),
    answer: () => storage.ping().then(() => ({ status: "ok" })),
  },
  {
    method: "get",
    path: "/metrics",
    summary: "This replica's metrics, for Prometheus",
    roles: "anyone",
    gives: "text/plain",
    answer: async () =>
      new Response(await metrics.registry.metrics(), { headers: { "content-type": metrics.registry.contentType } }),
  },
  {
    method: "get",
    path: "/openapi.json",
    summary: "This document",
    roles: "anyone",
    gives: "application/json",
    answer: describe,
  },
];
