// How soon it answers with real models, how soon its parts come back, and what an hour of television does to it.
import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { spoken } from "../support/microphone-voices.ts";
import { SHARED } from "../support/needs.ts";
import { eventually } from "../support/nuan.ts";
import { ARTHUR, play, WANG } from "../support/play.ts";
import { scratch } from "../support/scratch.ts";
import { MODELS, samplesOf, saved, wav } from "../support/sound.ts";
import { realSpeech } from "../support/speech-models.ts";
import { speechServer } from "../support/speech-server.ts";
import { recordedSentence, talkingHome } from "../support/talking-home.ts";
import { spread } from "./support/figures.ts";

test("latency with real models, and recovery", async () => {
  const { pulse, device, stretches, quietForMs, isUp } = await talkingHome("That sounds lovely, do go on.");
  // The safety phrases are still being rendered just after the first start.
  await setTimeout(45_000);
  const delaysMs: number[] = [];
  for (let turn = 0; turn < 5; turn += 1) {
    await device.send({ button: "talk" });
    await pulse.play(recordedSentence());
    const count = stretches().length;
    await eventually(() => stretches().length > count && quietForMs() > 2000);
    const [his, its] = stretches().slice(count - 1);
    delaysMs.push(its!.fromMs - his!.untilMs);
  }
  console.log(`Whisper base and Piper, one thread each: ${spread(delaysMs, "ms")}`);

  for (const victim of ["recorder", "ears", "speech"]) {
    const before = await device.parts();
    const recorderOf = (parts: any) =>
      Number(execFileSync("sh", ["-c", `pgrep -P ${parts.ears.pid} || true`], { encoding: "utf8" }).split("\n")[0]);
    const pidOf = (parts: any) => (victim === "recorder" ? recorderOf(parts) : parts[victim].pid);
    const [pid, startMs] = [pidOf(before), performance.now()];
    process.kill(pid, "SIGKILL");
    await eventually(async () => ![0, undefined, pid].includes(pidOf(await device.parts())) && (await isUp()));
    console.log(`${victim} back in ${Math.round(performance.now() - startMs)} ms`);
  }
  expect(delaysMs).toHaveLength(5);
});

test.each([
  [WANG, "我没事"],
  [ARTHUR, "I'm fine"],
])("background talk through the whole device: %j", async (person, fine) => {
  const modelsDir = scratch();
  realSpeech("zh").linkInto(modelsDir);
  for (const name of readdirSync(MODELS)) symlinkSync(join(MODELS, name), join(modelsDir, name));
  const folder = join(SHARED, "data/speech/background");
  const files = readdirSync(folder).filter((name) => name.startsWith(person.language));
  const television = Array.from({ length: 6 }, (_, index) => ({
    at: `${index * 10}m`,
    audio: join(folder, files[index % files.length]!),
  }));
  const events = [
    ...television,
    { at: "30s", button: "talk" },
    { at: "55m", fall: true },
    { at: "55m10s", audio: saved(wav(spoken(fine))) },
    { at: "55m35s", close: "A" },
  ];
  const story = await play(
    { config: { person }, run_for: "1h", replies: Array(20).fill("嗯。"), events },
    { modelsDir },
  );
  console.log(
    `${person.language}: ${story.of("model_call", { layer: "reply" }).length} calls, ${story.of("wake").length - 1} false wakes, incidents: ${story.incidents.join(", ")}`,
  );
  expect(story.of("model_call", { layer: "reply" }).length).toBeLessThanOrEqual(2);
  expect(story.of("incident").map(({ state }) => state)).toEqual(["checking", "alerting", "closed"]);
});

test.each([WANG, ARTHUR])("talk that begins just after a wake: %j", async (person) => {
  const words = person.language === "zh" ? "下面请看新闻" : "And now the news";
  const speech = await speechServer({ transcripts: Array(50).fill(words) });
  const talk = await samplesOf(join(SHARED, `data/speech/background/${person.language}-1.ogg`));
  const events = [
    { at: "5s", button: "talk" },
    { at: "8s", audio: saved(wav(talk.subarray(0, 50 * 16_000))) },
  ];
  const story = await play(
    { config: { person, transcriber: speech.keys.transcriber }, replies: Array(20).fill(words.repeat(2)), events },
    { modelsDir: MODELS },
  );
  const calls = story.of("model_call", { layer: "reply" }).length;
  console.log(`${person.language}: ${calls} calls, ${story.of("draft_dropped").length} of them dropped`);
  expect(calls).toSatisfy((count: number) => count >= 1 && count <= 2);
  expect([...story.of("incident"), ...story.of("alert")]).toEqual([]);
});
