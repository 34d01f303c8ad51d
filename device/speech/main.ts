// The speech process.
import { systemClock } from "../../platform/system-clock.ts";
import { runAsChild } from "../child-process.ts";
import type { FromSpeech, SpeechSetup, ToSpeech } from "../messages/speech.ts";
import { startSpeech } from "./speech.ts";

runAsChild<SpeechSetup, ToSpeech, FromSpeech>((setup, send) => startSpeech({ setup, clock: systemClock, send }));
