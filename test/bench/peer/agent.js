// A LiveKit agent on the benchmarks' stand-ins, set to answer as early as it can. It joins no room and needs no server.
import { spawn } from "node:child_process";
import { AudioByteStream, inference, initializeLogger, voice } from "@livekit/agents";
import * as openai from "@livekit/agents-plugin-openai";

const { url, language, waitMs } = JSON.parse(process.argv[2]);
const MICROPHONE_HZ = 16_000;
const FRAME_SAMPLES = 512;

class Microphone extends voice.AudioInput {
  constructor() {
    super();
    const framer = new AudioByteStream(MICROPHONE_HZ, 1, FRAME_SAMPLES);
    const start = (frames) =>
      spawn("arecord").stdout.on("data", (bytes) => {
        for (const frame of framer.write(new Uint8Array(bytes).buffer)) frames.enqueue(frame);
      });
    this.multiStream.addInputStream(new ReadableStream({ start }));
  }
}

/** The player is started once and kept open, which is the quickest that it can be. */
class Loudspeaker extends voice.AudioOutput {
  #player = spawn("aplay");
  #seconds = 0;
  #ending;

  async captureFrame(frame) {
    this.#player.stdin.write(Buffer.from(frame.data.buffer, frame.data.byteOffset, frame.data.byteLength));
    await super.captureFrame(frame);
    if (this.#seconds === 0) this.onPlaybackStarted(Date.now());
    this.#seconds += frame.samplesPerChannel / frame.sampleRate;
  }

  flush() {
    super.flush();
    this.#ending = setTimeout(() => this.#finish(false), this.#seconds * 1000);
  }

  clearBuffer() {
    clearTimeout(this.#ending);
    this.#finish(true);
  }

  #finish(interrupted) {
    if (this.#seconds > 0) this.onPlaybackFinished({ playbackPosition: this.#seconds, interrupted });
    this.#seconds = 0;
  }
}

initializeLogger({ pretty: false, level: "error" });
const keys = { baseURL: url, apiKey: "unused", model: "stand-in" };
const session = new voice.AgentSession({
  // The same pause as Xiaonuan's before it starts to transcribe. The default is 250 ms.
  vad: new inference.VAD({ minSilenceDuration: 160 }),
  stt: new openai.STT({ ...keys, language, useRealtime: false }),
  llm: new openai.LLM(keys),
  tts: new openai.TTS(keys),
  turnHandling: {
    turnDetection: "vad",
    endpointing: { minDelay: waitMs, maxDelay: waitMs },
    interruption: { mode: "vad" },
    preemptiveGeneration: { enabled: true, preemptiveTts: true },
  },
  aecWarmupDuration: null,
  userAwayTimeout: null,
  ttsTextTransforms: null,
});
session.input.audio = new Microphone();
session.output.audio = new Loudspeaker();
await session.start({ agent: new voice.Agent({ instructions: "You keep an old person company." }), record: false });
process.stdout.write("ready\n");
process.stdin.resume().on("end", () => process.exit());
