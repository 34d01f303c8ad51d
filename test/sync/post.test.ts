import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { readAtMost } from "../../platform/http.ts";
import { post } from "../../sync/client/post.ts";

async function poster(answer: RequestListener) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return async (signal?: AbortSignal) =>
    String(await readAtMost(await post({ url, headers: {}, body: "", signal }), 5));
}

test("a kept connection that the server has dropped is replaced", async () => {
  const used = new Set();
  const ask = await poster(({ socket }, response) =>
    used.has(socket) ? socket.destroy() : response.end(`${used.add(socket).size}`),
  );
  expect([await ask(), await ask()]).toEqual(["1", "2"]);
});

test("hanging up on a kept connection does not send the request again", async () => {
  const hangUp = new AbortController();
  let count = 0;
  const ask = await poster((_, response) => (++count === 2 ? hangUp.abort() : response.end(`${count}`)));
  await ask();
  await expect(ask(hangUp.signal)).rejects.toThrow(/abort/);
  expect(await ask()).toBe("3");
});

test("an answer over the limit is refused", async () => {
  const ask = await poster((_, response) => response.end("123456"));
  await expect(ask()).rejects.toThrow("over 5 bytes");
});
