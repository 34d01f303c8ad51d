// The mind's process.
import { randomUUID } from "node:crypto";
import { systemClock } from "../../platform/system-clock.ts";
import { runAsChild } from "../child-process.ts";
import type { FromMind, MindSetup, ToMind } from "../messages/mind.ts";
import { startMind } from "./mind.ts";

runAsChild<MindSetup, ToMind, FromMind>(async (setup, send) => {
  const model = setup.responder
    ? (await import("../../sync/client/openai-model.ts")).openAiModel(setup.responder)
    : null;
  return startMind({ setup: { ...setup, nightSeed: randomUUID() }, clock: systemClock, send, model });
});
