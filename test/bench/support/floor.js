// The least that any device must do between a button's message and an alert: one fsync, and one POST.
import { fsyncSync, openSync, writeSync } from "node:fs";
import { request } from "node:http";
import { connectAsync } from "mqtt";

const [brokerUrl, topic, path, contactUrl] = process.argv.slice(2);
const file = openSync(path, "a");
const client = await connectAsync(brokerUrl);
client.on("message", (_, payload) => {
  writeSync(file, payload);
  fsyncSync(file);
  request(contactUrl, { method: "POST", agent: false }, (response) => response.resume()).end('{"kind":"floor"}');
});
await client.subscribeAsync(topic, { qos: 1 });
