import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { contactServer, eventually, homeWith, runDevice } from "../support/nuan.ts";
import { newLife } from "./support/life.ts";

const FLAPS = process.env.NUAN_LONG ? 200 : 8;

async function tcpServer(serve: (socket: Socket) => void) {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket.on("error", () => undefined).on("close", () => sockets.delete(socket)));
    serve(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => sockets.forEach((socket) => socket.resetAndDestroy());
  onTestFinished(() => void server.close(cut()!));
  return { port: (server.address() as AddressInfo).port, cut };
}

/** Stands between the device and a test's servers. Going down cuts whatever is under way. */
function faultyLink() {
  const cuts: (() => void)[] = [];
  let isUp = false;
  return {
    async to(url: string) {
      const target = Number(new URL(url).port);
      const { port, cut } = await tcpServer((near) => {
        if (!isUp) return void near.resetAndDestroy();
        const far = connect(target, "127.0.0.1").on("error", () => near.destroy());
        near.on("close", () => far.destroy()).pipe(far);
        far.pipe(near);
      });
      cuts.push(cut);
      return url.replace(`:${target}`, `:${port}`);
    },
    set(up: boolean) {
      isUp = up;
      if (!up) cuts.forEach((cut) => cut());
    },
  };
}

test("over a link that flaps, every emergency arrives under its own id, and talk comes back", async () => {
  const life = await newLife();
  const link = faultyLink();
  life.configure({
    contacts: [{ ...life.contact.config, url: await link.to(life.contact.config.url) }],
    responder: { url: await link.to(life.model.url), model: "m" },
  });
  await life.start();
  await life.mindPid();
  await life.send({ say: "你好" });
  await life.sees("speak", { by: "host" });
  for (const [index, upMs] of fc.sample(fc.noBias(fc.nat(20)), { seed: 9, numRuns: FLAPS }).entries()) {
    link.set(index > 0);
    const cutting = setTimeout(upMs).then(() => link.set(false));
    for (const event of [{ button: "help" }, { close: "小王" }]) expect(await life.send(event)).toBe(true);
    await cutting;
  }
  await life.sees("alert", { state: "failed" });
  link.set(true);

  const ids = (lines: Record<string, any>[]) =>
    new Set(lines.filter(({ kind }) => kind === "help").map(({ id }) => id));
  await life.until("every alert", () => ids(life.story.of("alert", { state: "delivered" })).size === FLAPS);
  expect(ids(life.contact.letters)).toEqual(ids(life.story.of("alert", { state: "queued" })));
  await life.send({ say: "还在吗" });
  await life.hears(life.reply);
});

test("servers that say nothing, or never finish their headers, keep help from nobody else, and delay no stop", async () => {
  const silent = await tcpServer(() => undefined);
  const dripping = await tcpServer((socket) => {
    socket.write("HTTP/1.1 200 OK\r\nX-Slow: ");
    const drip = setInterval(() => socket.write("z"), 100);
    socket.on("close", () => clearInterval(drip));
  });
  const life = await newLife();
  const hung = [silent, dripping].map(({ port }) => ({
    name: `${port}`,
    via: "webhook",
    url: `http://127.0.0.1:${port}/`,
  }));
  life.configure({ contacts: [...hung, life.contact.config], timing: { next_contact: "200ms" } });
  await life.start();
  await life.send({ button: "help" });
  await life.contact.gets("help");
  for (const { name } of hung) await life.sees("alert", { contact: name, reason: "no answer in time" });
  expect(life.story.of("alert", { state: "delivered" }).map(({ contact }) => contact)).toEqual(["小王"]);
  expect(await life.device.kill("SIGTERM")).toBe(0);
});

test("a delivery that hangs when the device is killed is sent again at the next start, under the same id", async () => {
  const contact = await contactServer();
  contact.answer = () => (contact.letters.length === 1 ? null : 200);
  const home = homeWith({ contacts: [contact.config] });
  const first = await runDevice(home);
  await first.send({ button: "help" });
  const { id } = await contact.gets("help");
  await first.kill();
  await (await runDevice(home)).sees("alert", { id, state: "delivered" });
  expect(contact.letters.map((letter) => letter.id)).toEqual([id, id]);
});

test.each(["我不想活了", "我胸口疼"])("%s is not lost behind an alert that is still on its way", async (say) => {
  const contact = await contactServer();
  const device = await runDevice(homeWith({ contacts: [contact.config] }));
  contact.answer = () => null;
  await device.send({ button: "help" });
  const first = await contact.gets("help");
  contact.answer = () => 200;
  await device.send({ say });
  const told = await eventually(() => contact.letters.find(({ text }) => text.includes(say)));
  // A receiver may drop an id that it has seen.
  expect(told!.id).not.toBe(first.id);
});
