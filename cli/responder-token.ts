import Papa from "papaparse";
import { InputError } from "../platform/errors.ts";
import type { Grant } from "../sync/responder/storage/tokens.ts";
import { EXIT, print, printJson } from "./output.ts";
import { readGrants } from "./responder-csv.ts";
import { readDeviceName, type StorageFlags, usingStorage } from "./responder-options.ts";

interface Flags extends StorageFlags {
  device?: string;
  reader?: boolean;
  fleet?: boolean;
  csv?: string;
  json?: boolean;
}

export default async function issue(flags: Flags): Promise<number> {
  const grants = grantsOf(flags);
  const issued = await usingStorage(flags, "creates", (storage) => storage.tokens.issue(grants));
  if (flags.json) issued.forEach((one) => printJson(one));
  else if (flags.csv === undefined) issued.forEach(({ token }) => print(token));
  else print(Papa.unparse(issued, { columns: ["device", "role", "token"], newline: "\n", escapeFormulae: true }));
  return EXIT.done;
}

function grantsOf({ device, reader, fleet, csv }: Flags): Grant[] {
  const role = reader ? "reader" : "device";
  if (fleet) return [{ device: null, role: "fleet" }];
  if (csv !== undefined) return readGrants(csv, role);
  if (device === undefined) throw new InputError("say whose token it is, with --device NAME, --fleet or --csv FILE");
  return [{ device: readDeviceName("--device", device), role }];
}
