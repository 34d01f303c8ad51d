import type { Clock } from "../../platform/clock.ts";
import { type ChatCall, type ChatEnd, type ChatModel, failed } from "../../sync/client/chat-model.ts";

const NETWORK_DOWN = failed("unreachable", "the network is down");

/** Puts a scenario's network and virtual clock between the mind and a model, scripted or real. */
export function simulatedLink(model: ChatModel, options: { clock: Clock; isNetworkUp: () => boolean }): ChatModel {
  const { clock, isNetworkUp } = options;

  async function relay(call: ChatCall): Promise<ChatEnd> {
    if (!isNetworkUp()) return NETWORK_DOWN;
    // A scripted delay gives the network time to go down in mid-call.
    const end = await model.chat({ ...call, onText: (text) => (isNetworkUp() ? call.onText(text) : undefined) });
    return isNetworkUp() || end.kind === "aborted" ? end : NETWORK_DOWN;
  }

  // A scripted model waits on the virtual clock, so holding that clock for it would wait for ever.
  const takesRealTime = model.clock !== clock;
  return {
    ...model,
    chat: (call) => (takesRealTime ? clock.hold(relay(call)) : relay(call)),
    isReachable: async (signal) =>
      isNetworkUp() && (await clock.hold(model.isReachable?.(signal) ?? Promise.resolve(true))),
  };
}
