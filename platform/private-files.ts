// What is stored is for its owner alone. The umask sees to new files, and `makePrivate` to those that are there already.
import { chmodSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";

export const PRIVATE_UMASK = 0o077;
/** For what holds nothing of his, and is meant for another user to read. */
export const PUBLIC_UMASK = 0o022;

/**
 * Closes to others the entries of a folder that are ours, and the folder too if it holds nothing else. It follows no
 * link inside the folder. It never throws: a disk that can't be changed is no reason not to run.
 */
export function makePrivate(folder: string, isOurs: (name: string) => boolean, shared: string[] = []): void {
  try {
    const names = readdirSync(folder).filter((name) => !shared.includes(name));
    for (const name of names.filter(isOurs))
      if (tighten(join(folder, name)) === "folder") makePrivate(join(folder, name), () => true);
    if (names.every(isOurs)) tighten(realpathSync(folder));
  } catch {
    // It is gone, or is not ours to read.
  }
}

/** Says what it changed. What is inside a folder that was private all along is out of reach already. */
function tighten(path: string): "file" | "folder" | null {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink() || (stats.mode & PRIVATE_UMASK) === 0) return null;
    chmodSync(path, stats.mode & 0o700);
    return stats.isDirectory() ? "folder" : "file";
  } catch {
    return null;
  }
}
