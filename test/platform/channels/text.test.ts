import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, encodeText, isSamePhone } from "../../../platform/channels/modem/pdu.ts";
import { fit, utf8Bytes } from "../../../platform/channels/plain-text.ts";
import { readSubmit } from "../../support/channel-modem.ts";

const SEEDED = { seed: 5, numRuns: 200 };
const anyText = fc.string({ unit: "binary", maxLength: 900, size: "max" });
/** A widely published example of SMS-DELIVER. */
const HOW_ARE_YOU = "07911326040000F0040B911346610089F60000208062917314080CC8F71D14969741F977FD07";

test("any text fits its limit, in whole characters, and keeps both ends", () => {
  fc.assert(
    fc.property(anyText, fc.integer({ min: 100, max: 2048 }), (middle, limit) => {
      const fitted = fit(`Help.${middle}\x1a\ud83d地址：8号`, limit, utf8Bytes);
      expect(utf8Bytes(fitted)).toBeLessThanOrEqual(limit);
      expect(fitted).toMatch(/^Help\.(\n|[^\p{Cc}\p{Cs}])*地址：8号$/u);
    }),
    SEEDED,
  );
});

test("a short text is one PDU", () => {
  expect(encodeText("+46708251358", "吃药", 7)).toEqual([
    { hex: "0011000B916407281553F80008A7045403836F", octets: 18 },
  ]);
});

test.each([
  [70, 1],
  [71, 2],
  [134, 2],
  [135, 3],
  [5000, 10],
])("%i characters make %i parts", (length, count) => {
  expect(encodeText("13800138000", "药".repeat(length), 300)).toHaveLength(count);
});

test("the parts of any text join up, and none ends in half a character", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const parts = encodeText("+8613800138000", text, 9).map(({ hex }) => readSubmit(hex));
      expect(parts.length).toBeLessThanOrEqual(10);
      expect(parts.map(({ number, count }) => [number, count])).toEqual(parts.map((_, at) => [at + 1, parts.length]));
      expect(parts.map((part) => part.text).join("")).toBe(fit(text, 660, (part) => part.length));
    }),
    SEEDED,
  );
});

test("published PDUs are read", () => {
  const sentWallMs = Date.parse("2002-08-26T19:37:41Z");
  expect(decodeText(HOW_ARE_YOU)).toEqual({ from: "+31641600986", sentWallMs, text: "How are you?" });
  expect(decodeText("07917238010010F5040BC87238880900F10000993092516195800AE8329BFD4697D9EC37")).toMatchObject({
    from: "27838890001",
    text: "hellohello",
  });
});

test("a time west of Greenwich is read", () => {
  const inNewYork = HOW_ARE_YOU.replace("731408", "73140A");
  expect(decodeText(inNewYork)?.sentWallMs).toBe(Date.parse("2002-08-26T19:37:41-05:00"));
});

test("a PDU that is cut short, or from a name, is no text; damage never throws", () => {
  for (let end = 0; end < HOW_ARE_YOU.length; end += 1) expect(decodeText(HOW_ARE_YOU.slice(0, end))).toBeUndefined();
  expect(decodeText(HOW_ARE_YOU.replace("0B91", "0BD0"))).toBeUndefined();
  fc.assert(
    fc.property(fc.nat(HOW_ARE_YOU.length / 2 - 1), fc.nat(255), (at, value) => {
      const damaged = Buffer.from(HOW_ARE_YOU, "hex").fill(value, at, at + 1);
      expect(() => decodeText(damaged.toString("hex"))).not.toThrow();
    }),
    SEEDED,
  );
});

test.each([
  ["+8613800138000", "13800138000", true],
  ["+8613800138000", "008613800138000", true],
  ["+447700900123", "07700900123", true],
  ["+8613800138000", "+113800138000", false],
  ["+8613800138000", "+13800138000", false],
  ["+8613800138000", "13900138000", false],
  ["13800138000", "1069013800138000", false],
])("%s and %s are one phone: %s", (a, b, isSame) => {
  expect([isSamePhone(a, b), isSamePhone(b, a)]).toEqual([isSame, isSame]);
});
