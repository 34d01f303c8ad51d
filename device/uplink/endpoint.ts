import { type Endpoint, tokenIn } from "../../sync/client/responder-client.ts";
import type { Config } from "../home/config.ts";

export type Responder = NonNullable<Config["responder"]>;

export function endpointOf({ url, apiKeyEnv }: Responder): Endpoint {
  return { url, token: tokenIn(apiKeyEnv) };
}
