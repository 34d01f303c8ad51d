import { openAiModel } from "../../sync/client/openai-model.ts";
import { ask, causeOf, withoutThinking } from "../mind/ask.ts";
import { explainQuestion } from "../mind/inner/explanation.ts";
import type { Home } from "./home.ts";
import { dispositionOf } from "./mind.ts";
import { Refusal } from "./refusal.ts";

export async function explanationOf(home: Home, question: string | undefined, beforeCall: () => void): Promise<string> {
  const { person, responder } = home.config;
  if (!responder) throw new Refusal("no_model");
  const lines = dispositionOf(home);
  if (lines.length === 0) throw new Refusal("nothing_to_explain");
  beforeCall();
  const { end, text } = await ask(
    openAiModel(responder),
    explainQuestion(person, lines, question?.trim() || undefined),
  );
  if (end.kind !== "whole") throw new Refusal("failed", causeOf(end));
  return withoutThinking(text).trim();
}
