import { InputError } from "../platform/errors.ts";
import { checksumOf } from "../sync/protocol/envelope.ts";
import { tokenIdOf } from "../sync/protocol/relay.ts";
import { EXIT, print } from "./output.ts";
import { readDeviceName, type StorageFlags, usingStorage } from "./responder-options.ts";

export default async function revoke(
  id: string | undefined,
  flags: StorageFlags & { device?: string },
): Promise<number> {
  if ((id === undefined) === (flags.device === undefined)) throw new InputError("give a token's id, or --device NAME");
  const count = await usingStorage(flags, "exists", ({ tokens }) =>
    id === undefined
      ? tokens.revoke("device", readDeviceName("--device", flags.device ?? ""))
      : tokens.revoke("id", id.startsWith("nuan_") ? tokenIdOf(checksumOf(id)) : id),
  );
  if (count === 0) throw new InputError("there is no such token; `nuan responder tokens` lists them");
  print(`Revoked ${count} ${count === 1 ? "token" : "tokens"}.`);
  return EXIT.done;
}
