import { expect, test } from "vitest";
import { ARTHUR, play } from "../../support/play.ts";
import { linked } from "./linked.ts";

test.each([
  [{ reply: "large", opener: "quick" }, ["quick", "large"]],
  [{ reply: "large" }, ["large", "large"]],
  [{ inner: "small" }, ["its-opener", "stand-in"]],
])("with the responder's models %j, an opener and its reply go to %j", async (models, expected) => {
  const { keys, provider } = await linked({ models });
  const config = { person: ARTHUR, responder: keys({ opener_model: "its-opener" }) };
  await play({ config, run_for: "20s", events: [{ at: "5s", say: "The roses are out" }] });
  const replies = provider.requests.filter(({ headers }) => headers["x-nuan-layer"] === "reply");
  expect(replies.map(({ body }) => body.model)).toEqual(expected);
});
