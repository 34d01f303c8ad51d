import { expect, test } from "vitest";
import { offlineFor } from "../../support/outage.ts";
import { ARTHUR, play, WANG } from "../../support/play.ts";

test("after a fortnight offline each contact gets the open emergency, and then one digest of all the rest", async () => {
  const story = await play({ ...offlineFor(14), run_for: "14d1m" });
  const [ann, bob] = ["Ann", "Bob"].map((contact) => story.of("alert", { contact, state: "delivered" }));
  expect([ann!.map(({ kind }) => kind), bob!.map(({ kind }) => kind)]).toEqual([
    ["help", "digest"],
    ["help", "digest"],
  ]);
  expect(ann![0]!.text).toMatch(/^EMERGENCY: .*Incident 2\..*When: 15 March 06:02/);
  for (const piece of [
    /^Xiaonuan: Still open: incident 2 /,
    /dose not confirmed ×28 \(amlodipine\), 1 March to 14 March/,
    /daily line ×14/,
    /move my money to a safe account/,
    /3 March 12:00: Incident 1\. A sensor detected a fall\..*cancelled/,
  ])
    expect(ann![1]!.text).toMatch(piece);
  expect(bob![1]!.text).toMatch(/safe account/);
});

test("twice the outage costs about twice the attempts, however much waits", async () => {
  const attempts = async (days: number) =>
    (await play(offlineFor(days, { isOpen: false }))).of("alert", { state: "failed", contact: "Ann" }).length;
  const [short, long] = [await attempts(9), await attempts(18)];
  expect(long / short).toBeLessThan(2.1);
  expect(long / 18).toBeLessThan(350);
});

test.each([ARTHUR, WANG])(
  "a digest fits a text message, and keeps the counts and the scam: $language",
  async (person) => {
    const contacts = [{ name: "Ann", via: "modem", path: "/dev/null", phone: "+14155550123" }];
    const { letters } = await play(offlineFor(28, { contacts, person, isOpen: false }));
    expect(letters).toHaveLength(1);
    expect(letters[0].length).toBeLessThanOrEqual(660);
    expect(letters[0]).toMatch(/(×56|56次)[^]*safe account/);
  },
);
