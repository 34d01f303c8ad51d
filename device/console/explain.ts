import { openAiModel } from "../../sync/client/openai-model.ts";
import { explanationFrom } from "../mind/inner/explanation.ts";
import type { Home } from "./home.ts";
import { dispositionOf } from "./mind.ts";
import { Refusal } from "./refusal.ts";

export async function explanationOf(home: Home, question: string | undefined, beforeCall: () => void): Promise<string> {
  const { person, responder } = home.config;
  if (!responder) throw new Refusal("no_model");
  const lines = dispositionOf(home);
  if (lines.length === 0) throw new Refusal("nothing_to_explain");
  beforeCall();
  const answer = await explanationFrom(openAiModel(responder), person, lines, question);
  if (!answer.ok) throw new Refusal("failed", answer.cause);
  return answer.text;
}
