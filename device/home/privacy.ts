import { makePrivate } from "../../platform/private-files.ts";
import { MODELS_FOLDER } from "./home.ts";

/** How the names of a home's own files and folders begin. Logs, locks and damaged copies share their file's. */
const OURS =
  /^(nuan\.(last-good\.)?yaml|(care|mind|gate)\.db|(guardian|persona|state)\.lock|control\.sock|disposition\.md|persona\.(yaml|approved\.json)|state\.created|(state|replies|uplink|enrolled|evaluations)\.json|snapshots|audio-cache|memory-inbox|console-keys)($|[-.~])/;

/** For a home that an earlier release, or a copy, left open to other users. Models are public, and may be shared. */
export function makeHomePrivate(homeDir: string): void {
  makePrivate(homeDir, (name) => OURS.test(name), [MODELS_FOLDER]);
}
