import { EXIT, print, printable, printJson } from "./output.ts";
import { type StorageFlags, usingStorage } from "./responder-options.ts";

const instant = (wallMs: number): string => new Date(wallMs).toISOString();

export default async function list(flags: StorageFlags & { json?: boolean }): Promise<number> {
  const tokens = await usingStorage(flags, "exists", (storage) => storage.tokens.list());
  if (!flags.json)
    print(
      tokens.length === 0 ? "No token has been issued." : "ID                ROLE    ISSUED      REVOKED     DEVICE",
    );
  for (const { id, role, device, issued_ms: issuedMs, revoked_ms: revokedMs } of tokens) {
    const [issued, revoked] = [instant(issuedMs), revokedMs === null ? null : instant(revokedMs)];
    const days = [issued, revoked ?? "-"].map((time) => time.slice(0, 10).padEnd(10));
    if (flags.json) printJson({ id, role, device, issued, revoked });
    else print([id, role.padEnd(6), ...days, printable(device ?? "(all)")].join("  "));
  }
  return EXIT.done;
}
