import { InputError } from "../platform/errors.ts";
import { EXIT, print } from "./output.ts";
import { readDeviceName, type StorageFlags, usingStorage } from "./responder-options.ts";

export default function erase(flags: StorageFlags & { device: string; yes?: boolean }): Promise<number> {
  const device = readDeviceName("--device", flags.device);
  if (!flags.yes) throw new InputError(`this removes every snapshot of ${device} for good; add --yes to do it`);
  return usingStorage(flags, "exists", async (storage) => {
    const isKnown = (await storage.tokens.list()).some((token) => token.device === device);
    if (!isKnown) throw new InputError(`--device: no token was ever issued for ${device}`);
    await storage.erase(device);
    print(`Erased the snapshots, heartbeat and watch of ${device}. Its tokens work until they are revoked.`);
    return EXIT.done;
  });
}
