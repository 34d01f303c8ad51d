import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Vocabulary } from "../../language/meaning.ts";
import { read } from "../../language/read.ts";

const meaningOf = (text: string, home: Partial<Record<keyof Vocabulary, string[]>> = {}) => {
  const medicines = (home.medicines ?? []).map((name) => ({ name }));
  return read(text, { help: [], allWell: [], taken: [], notYet: [], ...home, medicines }).meaning;
};

describe("a home's own phrases", () => {
  test("a call for help counts anywhere, in any spelling", () => {
    expect(meaningOf("哎呀要命嘞快點", { help: ["要命嘞"] })).toMatchObject({ kind: "cry", selfHarm: false });
    expect(meaningOf("I'm fine. CODE, RED!", { help: ["code red"] }).kind).toBe("cry");
    expect(meaningOf("decode reddish", { help: ["code red"] }).kind).toBe("other");
  });

  test("the others count only as whole clauses", () => {
    const home = { allWell: ["tickety-boo"], taken: ["好了", "down she goes"], notYet: ["莫急"] };
    expect(meaningOf("Tickety boo, thanks", home).kind).toBe("all_well");
    expect(meaningOf("not tickety-boo", home).kind).not.toBe("all_well");
    expect(meaningOf("tickety-boo?", home).kind).not.toBe("all_well");
    expect(meaningOf("tickety-boo but I can't get up", home).kind).toBe("cry");
    expect(meaningOf("好了", home).kind).toBe("taken");
    expect(meaningOf("yes, down she goes", home).kind).toBe("taken");
    expect(meaningOf("天气好了", home).kind).toBe("other");
    expect(meaningOf("莫急", home).kind).toBe("not_yet");
  });

  test.each(["", " ", ".*", "(", "[a-z]+", "_", "~"])("%j is text, not a pattern", (phrase) => {
    const home = { medicines: [phrase], help: [phrase], allWell: [phrase], taken: [phrase], notYet: [phrase] };
    expect(meaningOf("nice weather", home)).toEqual({ kind: "other" });
    expect(meaningOf("", home)).toEqual({ kind: "other" });
  });
});

describe("medicine names", () => {
  test.each([
    ["I took A", ["A", "B"], ["A"]],
    ["I took A and B", ["A", "B"], ["A", "B"]],
    ["I took a pill", ["A", "B"], []],
    ["I took B but not A", ["A", "B"], ["B"]],
    ["A吃了B还没吃", ["A", "B"], ["A"]],
    ["B药吃了", ["A", "B"], ["B"]],
    ["A药吃了", ["A药", "B药"], ["A药"]],
    ["A吃了", ["A药", "B药"], ["A药"]],
    ["I took medicine A this morning", ["Medicine A", "Medicine B"], ["Medicine A"]],
    ["I took B", ["Medicine A", "Medicine B"], ["Medicine B"]],
    ["我吃了Aspirin", ["aspirin"], ["aspirin"]],
    ["维生素D3吃了", ["维生素D", "维生素D3"], ["维生素D3"]],
    ["I took the insulin", ["Insulin", "Insulin glargine"], ["Insulin"]],
    ["I injected the glargine", ["Insulin", "Insulin glargine"], ["Insulin glargine"]],
    ["I took my amlodipine", ["Amlodipine 5 mg"], ["Amlodipine 5 mg"]],
    ["氨氯地平吃了", ["苯磺酸氨氯地平片"], ["苯磺酸氨氯地平片"]],
    ["胰岛素打了", ["胰岛素"], ["胰岛素"]],
    ["I've put my eye drops in", ["Eye drops"], ["Eye drops"]],
    ["I took the B12 (high dose)", ["B12 (high dose)"], ["B12 (high dose)"]],
  ])("%s, of %j", (text, medicines, taken) => {
    expect(meaningOf(text, { medicines })).toMatchObject({ kind: "taken", medicines: taken });
  });

  test.each([
    ["I took my vitamin", ["Vitamin D", "Vitamin C"]],
    ["I took the white one", ["Aspirin", "Metformin"]],
    ["感冒药吃了", ["降压药"]],
    ["吃了，还有一种没吃", ["降压药", "钙片"]],
  ])("%s does not say which of %j", (text, medicines) => {
    expect(meaningOf(text, { medicines })).toMatchObject({ kind: "took_something", isUnplaced: true });
  });
});

test.each([
  ["吃了", "taken", false],
  ["八点的药我已经吃了", "taken", true],
  ["I took it", "taken", false],
  ["I've already taken my morning pills", "taken", true],
  ["我吃了吗", "did_i_take", false],
  ["我今天吃药了吗", "did_i_take", true],
  ["I can't remember", "unsure", false],
  ["不记得吃没吃药", "unsure", true],
  ["can I take another?", "take_another", true],
  ["我能再吃一片吗", "take_another", true],
  ["should I double the dose", "take_another", true],
  ["can I have another?", "take_another", false],
  ["我能再吃一个吗", "take_another", false],
])("%s is %s, plainly of medicine: %s", (text, kind, explicit) => {
  expect(meaningOf(text)).toMatchObject({ kind, explicit });
});

describe("properties", () => {
  const SEEDED = { seed: 7, numRuns: 400 };
  const cry = fc.constantFrom(
    "救命",
    "我摔倒了",
    "我胸口疼",
    "我起不来了",
    "I fell",
    "I can't breathe",
    "my chest hurts",
  );
  const chat = fc.constantFrom(
    ..."我没事|吃了|没有|老李|儿子|我去年摔过一跤|今天天气不错|小暖|嗯".split("|"),
    ..."I'm fine|I took it|no|I didn't fall|my son|thank you|she fell".split("|"),
  );

  test("a cry wins over whatever is said around it", () => {
    fc.assert(
      fc.property(fc.array(chat), cry, fc.array(chat), fc.constantFrom("，", ". "), (before, call, after, pause) => {
        expect(meaningOf([...before, call, ...after].join(pause)).kind).toBe("cry");
      }),
      SEEDED,
    );
  });

  test.each([
    "Doris had a stroke last month. Help me!",
    "My son came last week. I can't breathe",
    "She rang yesterday. I fell",
    "Last year. Help!",
    "那是去年。救命啊！",
  ])("a time in the sentence before excuses nothing: %s", (text) => expect(meaningOf(text).kind).toBe("cry"));

  test("an all-is-well with one unlisted word in it is none", () => {
    const calm = fc.array(fc.constantFrom("我没事", "谢谢", "I'm fine", "false alarm"));
    fc.assert(
      fc.property(
        calm,
        fc.constantFrom("吧", "吗", "?", "头晕", "maybe", "not", "ouch"),
        calm,
        (before, word, after) => {
          expect(meaningOf([...before, word, ...after].join(" ")).kind).not.toBe("all_well");
        },
      ),
      SEEDED,
    );
  });

  test("any text has a meaning, and names only the home's medicines", () => {
    const text = fc.string({ unit: "binary" });
    fc.assert(
      fc.property(text, fc.array(text, { maxLength: 3 }), (noise, medicines) => {
        const meaning = meaningOf(`I took ${medicines[0] ?? ""}, ${noise}`, { medicines });
        expect(medicines).toEqual(expect.arrayContaining("medicines" in meaning ? meaning.medicines : []));
      }),
      SEEDED,
    );
  });

  test.each(["我", "在", "没事", "吃了", "i am ", "just ", "，"])("a cry is found after a long run of %j", (word) => {
    expect(meaningOf(`${word.repeat(2000 / word.length)}，救命`).kind).toBe("cry");
  });
});
