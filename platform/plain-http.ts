const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\]|0\.0\.0\.0|(.+\.)?localhost\.?)$/;

/** The warning that is due before a secret is sent to this address, if any. It quotes only the host. */
export function plainHttpWarning(address: string, secret: string): string | undefined {
  const { protocol, hostname } = new URL(address);
  if (protocol !== "http:" || LOOPBACK.test(hostname)) return undefined;
  return `${secret} goes to ${hostname} over plain HTTP, unencrypted, so anyone on the way can read it; use https://`;
}
