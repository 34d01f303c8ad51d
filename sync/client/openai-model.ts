import OpenAI, { APIError } from "openai";
import { type Clock, sleep, within } from "../../platform/clock.ts";
import { systemClock } from "../../platform/system-clock.ts";
import { type ChatCall, type ChatEnd, type ChatModel, failed, type ResponderSettings } from "./chat-model.ts";
import { connectionProblem } from "./connection.ts";
import { pinnedFetch } from "./pinned-fetch.ts";
import { type Outcome, outcomeOfError, outcomeOfFinish } from "./provider-errors.ts";

/** What follows the finish comes at once or never, and the last clause may be waiting. */
export const TAIL_WAIT_MS = 100;
/** At zero a model says the same thing to him every day, and cannot leave a rut. */
const MIN_TEMPERATURE = 0.1;

/** A chunk as servers really send it: any part may be missing. */
type Chunk = {
  choices?: (Choice | null)[] | null;
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown } | null;
} | null;

interface Choice {
  delta?: { content?: unknown; refusal?: unknown; reasoning?: unknown; reasoning_content?: unknown } | null;
  finish_reason?: string | null;
  error?: object | null;
}

/** A model behind any server that speaks OpenAI's `chat/completions`. */
export function openAiModel(settings: ResponderSettings, clock: Clock = systemClock): ChatModel {
  return {
    clock,
    chat: (call) => chat(settings, call, clock),
    isReachable: (signal) => isReachable(settings.url, signal),
  };
}

async function isReachable(url: string, signal: AbortSignal): Promise<boolean> {
  return URL.canParse(url) && (await connectionProblem(url, signal)) === null;
}

async function chat(settings: ResponderSettings, call: ChatCall, clock: Clock): Promise<ChatEnd> {
  const key = settings.apiKeyEnv ? (process.env[settings.apiKeyEnv] ?? "").trim() : "";
  if (/[^ -~]/.test(key)) return failed("unauthorized", "the key holds a character that no key has");
  if (!URL.canParse(settings.url)) return failed("misconfigured", "the responder's url is not a URL");

  const lastStartMs = clock.monotonicMs() + call.retryWithinMs;
  let outcome = await attempt(settings, key, call, clock);
  // Only an error ahead of the stream asks for a retry, so no text is ever delivered twice.
  if (outcome.retryAfterMs !== undefined && clock.monotonicMs() + outcome.retryAfterMs <= lastStartMs) {
    await sleep(clock, outcome.retryAfterMs, call.signal);
    outcome = await attempt(settings, key, call, clock);
  }

  // The package ends an aborted stream just as it ends one that the server closed.
  if (call.signal.aborted) return { kind: "aborted" };
  const { end } = outcome;
  if (end.kind === "failed" && end.ailment === "unauthorized" && key === "") {
    return failed("unauthorized", "the server wants a key, and api_key_env names no variable that holds one");
  }
  return end;
}

function connect(baseUrl: string, key: string, { layer, model }: ChatCall): OpenAI {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/chat/completions`;
  return new OpenAI({
    baseURL: baseUrl,
    // The package insists on a key, and its headers are never sent.
    apiKey: "unused",
    // Its own retries obey any Retry-After, however long, and ignore an abort meanwhile.
    maxRetries: 0,
    logLevel: "off",
    fetch: pinnedFetch(url, {
      "Content-Type": "application/json",
      "X-Nuan-Layer": layer,
      ...(layer === "reply" && model !== undefined && { "X-Nuan-Opener": "1" }),
      ...(key === "" ? {} : { Authorization: `Bearer ${key}` }),
    }),
  });
}

async function attempt(settings: ResponderSettings, key: string, call: ChatCall, clock: Clock): Promise<Outcome> {
  try {
    const client = connect(settings.url, key, call);
    const chunks = await client.chat.completions.create(
      {
        [settings.maxTokensField]: call.maxTokens,
        ...(call.onUsage && { stream_options: { include_usage: true } }),
        ...responseFormat(settings, call),
        ...settings.extraBody,
        temperature: temperatureOf(settings, call),
        model: call.model ?? settings.model,
        messages: messagesOf(call),
        stream: true,
      },
      { signal: call.signal },
    );
    const stream = chunks[Symbol.asyncIterator]();
    try {
      return await read(stream, call, settings.thinksFirst, clock);
    } finally {
      chunks.controller.abort();
    }
  } catch (error) {
    return outcomeOfError(error, clock.wallMs());
  }
}

function messagesOf({ messages, pictureUrl }: ChatCall): OpenAI.ChatCompletionMessageParam[] {
  const last = messages.at(-1);
  if (pictureUrl === undefined || !last) return messages;
  const picture = { type: "image_url", image_url: { url: pictureUrl } } as const;
  return [...messages.slice(0, -1), { role: "user", content: [{ type: "text", text: last.content }, picture] }];
}

/** Null, from `extra_body`, leaves it to the provider. */
function temperatureOf({ extraBody }: ResponderSettings, call: ChatCall): number | null {
  const { temperature = call.temperature } = extraBody;
  return temperature === null ? null : Math.max(MIN_TEMPERATURE, Number(temperature) || 0);
}

function responseFormat({ jsonMode = "json_object" }: ResponderSettings, { layer, jsonSchema }: ChatCall): object {
  if (!jsonSchema || jsonMode === "none") return {};
  if (jsonMode === "json_object") return { response_format: { type: "json_object" } };
  return { response_format: { type: "json_schema", json_schema: { name: layer, strict: true, schema: jsonSchema } } };
}

async function read(
  stream: AsyncIterator<Chunk>,
  call: ChatCall,
  thinksFirst: boolean,
  clock: Clock,
): Promise<Outcome> {
  // Putting back the tag that the template swallowed lets every reader treat all models alike.
  let opening = thinksFirst ? "<think>" : "";
  for (let next = await stream.next(); !next.done && !call.signal.aborted; next = await stream.next()) {
    const chunk = next.value;
    reportUsage(chunk, call);
    const { delta, finish_reason: finishReason, error } = chunk?.choices?.[0] ?? {};
    if (error) throw new APIError(undefined, error, undefined, undefined);
    if (delta?.refusal) return { end: { kind: "refused" } };
    // A server that sends reasoning apart has taken the closing tag out too.
    if (delta?.reasoning || delta?.reasoning_content) opening = "";
    if (typeof delta?.content === "string" && delta.content !== "") {
      call.onText(opening + delta.content);
      opening = "";
    }
    if (!finishReason) continue;
    await within(clock, TAIL_WAIT_MS, readTail(stream, call), undefined).catch(() => undefined);
    return outcomeOfFinish(finishReason);
  }
  return { end: failed("failing", "the answer ended before it was finished") };
}

/** It may hold the usage, and only an answer that was read to its end leaves its connection for the next turn. */
async function readTail(stream: AsyncIterator<Chunk>, call: ChatCall): Promise<void> {
  for (let next = await stream.next(); !next.done; next = await stream.next()) reportUsage(next.value, call);
}

function reportUsage(chunk: Chunk, { onUsage }: ChatCall): void {
  const { prompt_tokens: input, completion_tokens: output } = chunk?.usage ?? {};
  if (isCount(input) && isCount(output) && input > 0) onUsage?.({ input, output });
}

function isCount(value: unknown): value is number {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
}
