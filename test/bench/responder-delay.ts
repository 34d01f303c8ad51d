// What the responder adds to the first token, against calling the same stand-in directly in the same run.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { systemClock } from "../../platform/system-clock.ts";
import { openSql, Storage } from "../../sync/responder/storage/storage.ts";
import { content, DONE, finish, modelServer } from "../support/model-server.ts";
import { onBothDatabases } from "../support/postgres.ts";
import { flagsFor, runResponder, usageOf } from "../support/responder-process.ts";
import { quantile } from "./support/figures.ts";

const STREAMS = 50;
const MOST_ADDED_MS = 10;
const [WARM_ROUNDS, ROUNDS] = [4, Number(process.env.NUAN_ROUNDS ?? 12)];
const [FIRST_TOKEN_MS, TOKEN_MS, TOKENS] = [100, 30, 15];
const BODY = JSON.stringify({ model: "m", stream: true, messages: [{ role: "user", content: "暖".repeat(1500) }] });

async function firstTokenMs(url: string, token: string, agent: Agent) {
  const startMs = performance.now();
  const call = request(`${url}/chat/completions`, {
    method: "POST",
    agent,
    headers: { authorization: `Bearer ${token}` },
  });
  const [response] = await once(call.end(BODY), "response");
  const ended = once(response, "end");
  const [first] = await once(response, "data");
  const tookMs = performance.now() - startMs;
  await ended;
  expect(String(first)).toContain(content("暖"));
  return tookMs;
}

onBothDatabases((newLocation) => {
  test.each([
    ["begun over 250 ms", 250],
    ["begun in the same instant", 0],
  ])("50 streams at once, %s", async (name, spreadMs) => {
    const upstream = await modelServer(({ response }) => {
      void (async () => {
        await setTimeout(FIRST_TOKEN_MS);
        for (let count = 0; count < TOKENS; count++) await setTimeout(TOKEN_MS, response.write(content("暖")));
        response.end(finish() + DONE);
      })();
      return { ending: "hang" };
    });
    const location = await newLocation();
    const storage = new Storage(await openSql(location, systemClock), systemClock);
    const devices = await storage.tokens.issue(
      Array.from({ length: STREAMS }, (_, index) => ({ device: `home-${index}`, role: "device" })),
    );
    await storage.close();
    const responder = await runResponder([...flagsFor(location), "--upstream", upstream.url, "--port", "0"]);

    const agent = new Agent({ keepAlive: true });
    const [direct, through] = [[] as number[], [] as number[]];
    let warmCpuMs = 0;
    for (let round = -WARM_ROUNDS; round < ROUNDS; round++) {
      if (round === 0) warmCpuMs = (await usageOf(responder)).cpuMs;
      for (const [url, samples] of [
        [upstream.url, direct],
        [responder.url, through],
      ] as const) {
        const calls = devices.map(async ({ token }, index) => {
          if (spreadMs > 0) await setTimeout((spreadMs * index) / STREAMS);
          return firstTokenMs(url, token, agent);
        });
        const times = await Promise.all(calls);
        if (round >= 0) samples.push(...times);
      }
    }
    agent.destroy();
    const figures = [0.5, 0.95].map((share) => {
      const [directMs, throughMs] = [quantile(direct, share), quantile(through, share)];
      return `p${share * 100} ${directMs.toFixed(1)} → ${throughMs.toFixed(1)} ms (adds ${(throughMs - directMs).toFixed(1)})`;
    });
    const cpuMs = ((await usageOf(responder)).cpuMs - warmCpuMs) / through.length;
    console.log(
      `${flagsFor(location)[0]}, ${name}: ${figures.join(", ")}; ${cpuMs.toFixed(2)} ms of processor a stream`,
    );
    expect(quantile(through, 0.95) - quantile(direct, 0.95)).toBeLessThanOrEqual(MOST_ADDED_MS);
  });
});
