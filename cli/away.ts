import { InputError } from "../platform/errors.ts";
import { EXIT, print } from "./output.ts";
import send from "./send.ts";

export default async function away(mode: "on" | "off", options: { home: string; until?: string }): Promise<number> {
  const { until } = options;
  if (mode === "off" && until !== undefined) throw new InputError("--until goes with nuan away on, not off");
  const status = await send(JSON.stringify({ away: until === undefined ? mode : { until } }), options);
  if (status !== EXIT.done) return status;
  const end = until === undefined ? "" : `, or at the end of ${until}`;
  print(
    mode === "on"
      ? `Away mode is on. Doses and routine check-ins are paused; buttons, falls and smoke are not. It ends when he is back${end}.`
      : "Away mode is off. If his medicines have changed, edit them in nuan.yaml now.",
  );
  return status;
}
