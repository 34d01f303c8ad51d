// The microphone, the speaker, and how much of the one the other hears.
import { SAMPLE_RATE_HZ, SAMPLES_PER_MS } from "../../../models/sound.ts";
import { openRecorder } from "../../ears/recorder.ts";
import { SystemPlayer } from "../../guardian/player.ts";
import type { SpeakerConfig } from "../../home/config.ts";
import type { MicrophoneConfig } from "../../home/hearing-config.ts";
import { type Check, fail, off, ok, type Patient, reported, skipped, type Verdict, warn } from "./finding.ts";

const LIMIT_MS = 15_000;
const LISTEN_MS = 1000;
const CHIME_MS = 1500;
/** An echo canceller needs a moment to learn the room. */
const ADAPT_MS = 700;
const CHIME_HZ = [523, 659, 784, 1047];
const ECHO_OVER_ROOM_DB = 10;
const FAINTEST_ECHO_DB = -50;

const MEND_MICROPHONE = "plug it in, unmute it (alsamixer), and set microphone.device to one that arecord -L lists";
const MEND_SPEAKER = "plug it in, install alsa-utils, and set speaker.device to one that aplay -L lists";

/** To be run one after another: they share the sound card, and the room. */
export function soundChecks(patient: Patient): Check[] {
  const check = (name: string, mend: string, run: typeof checkEcho): Check => ({
    name,
    limitMs: LIMIT_MS,
    mend,
    run: (signal) => run(patient, signal),
  });
  return [
    check("microphone", MEND_MICROPHONE, checkMicrophone),
    check("speaker", MEND_SPEAKER, checkSpeaker),
    check("echo", "mend the microphone and the speaker first; the card must record and play at once", checkEcho),
  ];
}

async function checkMicrophone({ config: { microphone }, status }: Patient, signal: AbortSignal): Promise<Verdict> {
  if (!microphone) return off("none is configured, so a cry for help will not be heard");
  if (status) return reported(status, "microphone", MEND_MICROPHONE);
  const levelDb = await listening(microphone, signal, (hear) => hear(LISTEN_MS));
  if (levelDb > -Infinity) return ok(`hears the room at ${Math.round(levelDb)} dBFS`);
  return fail("gives only digital silence", `${MEND_MICROPHONE}; if it has a noise gate, talk during this check`);
}

async function checkSpeaker(patient: Patient, signal: AbortSignal): Promise<Verdict> {
  const { config, status } = patient;
  if (!config.speaker) return off("none is configured, so he will hear no reminder and no question");
  if (status) return reported(status, "speaker", MEND_SPEAKER);
  await playChime(config.speaker, patient, signal);
  return ok("played a chime; if you did not hear it, turn it up with alsamixer");
}

async function checkEcho(patient: Patient, signal: AbortSignal): Promise<Verdict> {
  const { microphone, speaker } = patient.config;
  if (!microphone || !speaker) return off("needs a microphone and a speaker");
  if (patient.status) return skipped("measured only while the device is stopped");
  const { roomDb, chimeDb } = await listening(microphone, signal, async (hear) => {
    const quietDb = await hear(LISTEN_MS);
    const hearing = hear(ADAPT_MS).then(() => hear(CHIME_MS - ADAPT_MS));
    const [playingDb] = await Promise.all([hearing, playChime(speaker, patient, signal)]);
    return { roomDb: quietDb, chimeDb: playingDb };
  });
  const isHeard = chimeDb > Math.max(roomDb + ECHO_OVER_ROOM_DB, FAINTEST_ECHO_DB);
  const heard = `the microphone hears the speaker at ${Math.round(chimeDb)} dBFS`;
  if (microphone.echo_cancelled) {
    return isHeard
      ? fail(`${heard}, so it would take its own voice for his`, "set microphone.echo_cancelled to false")
      : ok("the speaker is not heard in the microphone");
  }
  if (isHeard) return ok(`${heard}, as expected with no echo canceller`);
  const mend = "turn both up; if you heard the chime and this is a speakerphone, set microphone.echo_cancelled to true";
  return warn("the microphone does not hear the speaker", mend);
}

/** `hear` resolves with the level, in dBFS, of the next so much sound. The recorder is free again afterwards. */
async function listening<T>(
  config: MicrophoneConfig,
  signal: AbortSignal,
  work: (hear: (lengthMs: number) => Promise<number>) => Promise<T>,
): Promise<T> {
  const recorder = await openRecorder(config);
  let onSound: ((samples: Float32Array) => void) | undefined;
  let stop: (() => Promise<void>) | undefined;
  const ended = new Promise<never>((_, reject) => {
    stop = recorder({ sound: (samples) => onSound?.(samples), end: (cause) => reject(new Error(cause)) });
    signal.addEventListener("abort", () => reject(new Error("gave no sound")));
  });
  const hear = (lengthMs: number): Promise<number> =>
    new Promise((resolve) => {
      let [energy, count] = [0, 0];
      onSound = (samples) => {
        for (const sample of samples) energy += sample * sample;
        count += samples.length;
        if (count >= lengthMs * SAMPLES_PER_MS) resolve(10 * Math.log10(energy / count));
      };
    });
  return Promise.race([work(hear), ended]).finally(() => stop?.());
}

/** Several notes, since a noise filter would take out one steady tone and pass for an echo canceller. */
function playChime(speaker: SpeakerConfig, { clock }: Patient, signal: AbortSignal): Promise<void> {
  const noteLength = (CHIME_MS * SAMPLES_PER_MS) / CHIME_HZ.length;
  const samples = Int16Array.from({ length: CHIME_MS * SAMPLES_PER_MS }, (_, at) => {
    const hz = CHIME_HZ[Math.floor(at / noteLength)] ?? 0;
    const swell = Math.sin((Math.PI * (at % noteLength)) / noteLength);
    return 2 ** 14 * speaker.volume * swell * Math.sin((2 * Math.PI * hz * at) / SAMPLE_RATE_HZ);
  });
  return new Promise((resolve, reject) => {
    const stop = new SystemPlayer(clock).play(speaker, { samples, sampleRateHz: SAMPLE_RATE_HZ }, (problem) =>
      problem === null ? resolve() : reject(new Error(problem)),
    );
    signal.addEventListener("abort", stop);
  });
}
