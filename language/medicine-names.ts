import { occursAt, unbroken, wordsOf } from "./normalise.ts";
import { Phrase } from "./phrase.ts";

/** A way of saying one or more of the home's medicines. More than one means that it is ambiguous. */
interface Alias {
  words: string[];
  medicines: string[];
}

const FORMS = "pill|pills|tablet|tablets|capsule|capsules|medicine|medication|meds|one|ones|drops|药|片|药片|的药|胶囊";
const SPOKEN_FORMS = FORMS.split("|").map(wordsOf);

/** The parts of a name that say its form or strength, not which medicine it is. */
const PACKAGING = new Phrase(
  FORMS,
  "# [#] (mg|mcg|g|ml|iu|毫克) | (肠溶|缓释|控释|分散) [片|胶囊] | 滴丸 | 颗粒 | 注射液",
);

/** These name a medicine only together with its form: "I took my blood pressure" is a measurement. */
const EVERYDAY = new Phrase(
  "blood|pressure|blood (pressure|sugar)|water|heart|sugar|sleep|sleeping|pain|eye|stomach|morning|evening|night|fish|oil",
  "white|pink|blue|red|yellow|green|small|little|big|the|my|for|血压|血糖|心脏|感冒|止痛|止疼|早上|晚上|白色|红色",
);

const SYNONYMS = [
  ["降压", "血压", "高血压", "降血压", "blood pressure", "bp"],
  ["降糖", "血糖", "糖尿病", "降血糖", "diabetes", "sugar"],
  ["止痛", "止疼", "去痛"],
  ["维生素", "维他命", "维", "vitamin"],
].map((group) => group.map(wordsOf));

/** After "a" or "I", one of these shows that the letter was a name. */
const AFTER_A_LETTER = new Phrase(",|?|and|but|not|already|yet|today|too|only|is|was|this|at|with|taken");

function withoutPackaging(name: readonly string[]): string[] {
  for (let cut = 1; cut < name.length; cut++) {
    if (PACKAGING.is(name.slice(cut))) return withoutPackaging(name.slice(0, cut));
  }
  return name.length > 1 && PACKAGING.is(name.slice(0, 1)) && isLatin(name[0]) ? name.slice(1) : [...name];
}

function isLatin(word = ""): boolean {
  return /^[a-z]/.test(word);
}

/** What is left when he shortens a name: its core, a synonym of that, one long word, or its first or last characters. */
function stemsOf(name: readonly string[]): string[][] {
  const core = withoutPackaging(name);
  const stems = [core];
  for (const group of SYNONYMS) {
    const used = group.find((synonym) => occursAt(core, 0, synonym));
    if (used) stems.push(...group.map((synonym) => [...synonym, ...core.slice(used.length)]));
  }
  stems.push(...core.filter((word) => isLatin(word) && word.length >= 5).map((word) => [word]));
  if (!isLatin(core[0])) {
    for (let length = 3; length < core.length; length++) stems.push(core.slice(0, length), core.slice(-length));
  }
  return stems;
}

function shortFormsOf(name: readonly string[]): string[][] {
  return stemsOf(name).flatMap((stem) => {
    const standsAlone = !EVERYDAY.is(stem) && (stem.length > 1 || isLatin(stem[0]));
    const withForms = SPOKEN_FORMS.map((form) => [...stem, ...form]);
    return standsAlone ? [stem, ...withForms, ["medicine", ...stem], ["药", ...stem]] : withForms;
  });
}

/** Finds the home's medicines among spoken words. Names are compared as text. */
export class MedicineNames {
  readonly #byFirstWord = new Map<string | undefined, Alias[]>();

  constructor(medicines: readonly string[]) {
    const names = medicines.map((medicine) => ({ medicine, words: unbroken(wordsOf(medicine)) }));
    const short = new Map<string, Alias>();
    for (const { medicine, words } of names) {
      for (const form of words.length > 0 ? shortFormsOf(words) : []) {
        const alias = short.get(form.join(" ")) ?? { words: form, medicines: [] };
        if (!alias.medicines.includes(medicine)) alias.medicines.push(medicine);
        short.set(form.join(" "), alias);
      }
    }
    // The sort is stable, so a full name beats another medicine's short form of the same length.
    const aliases = [...names.map(({ medicine, words }) => ({ words, medicines: [medicine] })), ...short.values()];
    for (const alias of aliases.sort((a, b) => b.words.length - a.words.length)) {
      this.#byFirstWord.set(alias.words[0], [...(this.#byFirstWord.get(alias.words[0]) ?? []), alias]);
    }
  }

  /** The longest name that starts at this word. */
  at(words: readonly string[], index: number): Alias | undefined {
    return this.#byFirstWord.get(words[index])?.find((alias) => {
      if (!occursAt(words, index, alias.words)) return false;
      const isEnglishWord = alias.words.length <= 2 && (alias.words[0] === "a" || alias.words[0] === "i");
      if (!isEnglishWord) return true;
      const next = words[index + 1] ?? ",";
      return !isLatin(next) || AFTER_A_LETTER.is([next]);
    });
  }
}

/** Two names with one key are one medicine, however they were typed. */
export function nameKey(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\s/g, "");
}
