// The camera, for `nuan doctor`.
import { type Check, fail, off, ok, type Patient, reported, type Verdict, warn } from "../setup/doctor/finding.ts";
import { READABLE } from "./change.ts";
import { GLANCE } from "./frame.ts";
import { shoot, SHOT_WITHIN_MS } from "./lens.ts";

const MEND = "plug it in, install ffmpeg or rpicam-apps, put this user in the group video, and check camera.source";

export function cameraCheck(patient: Patient): Check {
  return { name: "camera", limitMs: 2 * SHOT_WITHIN_MS, mend: MEND, run: (signal) => examine(patient, signal) };
}

async function examine({ config: { camera }, status, homeDir }: Patient, signal: AbortSignal): Promise<Verdict> {
  if (!camera) return off("none is configured");
  if (status) return reported(status, "camera", MEND);
  const shot = await shoot(camera, { homeDir, size: GLANCE, positionMs: 0, signal });
  if (!("frame" in shot)) return fail(`${shot.state}: ${shot.detail}`, MEND);
  if (shot.frame.gray.some((level) => level >= READABLE.darkest)) return ok("took one small frame, and kept nothing");
  return warn("sees only darkness", "uncover it, or light the room");
}
