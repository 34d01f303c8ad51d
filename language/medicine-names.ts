import { SoundAlikes } from "./misheard.ts";
import { occursAt, unbroken, wordsOf } from "./normalise.ts";
import { Phrase } from "./phrase.ts";
import { everydayNamesOf } from "./rescue-medicines.ts";

export interface NamedMedicine {
  name: string;
  /** His own names for it. */
  called?: readonly string[];
  purpose?: string | null;
}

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
  "spray | inhaler | (气|喷) 雾 [剂]",
);

/** These name a medicine only together with its form: "I took my blood pressure" is a measurement. */
const EVERYDAY = new Phrase(
  "blood|pressure|blood (pressure|sugar)|water|heart|sugar|sleep|sleeping|pain|eye|stomach|morning|evening|night|fish|oil",
  "white|pink|blue|red|yellow|green|small|little|big|the|my|for|血压|血糖|心脏|感冒|止痛|止疼|早上|晚上|白色|红色",
);

const SYNONYMS = [
  ["降压", "血压", "高血压", "降血压", "blood pressure", "high blood pressure", "hypertension", "bp"],
  ["降糖", "血糖", "糖尿病", "降血糖", "diabetes", "sugar"],
  ["止痛", "止疼", "去痛", "疼痛", "镇痛", "pain"],
  ["维生素", "维他命", "维", "vitamin"],
].map((group) => group.map(wordsOf));

const DEVICES = [["spray"], ["inhaler", "puffer", "evohaler"], ["喷雾", "喷雾剂", "气雾剂", "喷剂"]].map((device) =>
  device.map(wordsOf),
);
const PAINKILLER = ["painkiller", "painkillers", "pain killer", "pain killers", "something for the pain"].map(wordsOf);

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

function withForms(stem: readonly string[]): string[][] {
  return SPOKEN_FORMS.map((form) => [...stem, ...form]);
}

function shortFormsOf(name: readonly string[]): string[][] {
  return stemsOf(name).flatMap((stem) => {
    const standsAlone = !EVERYDAY.is(stem) && (stem.length > 1 || isLatin(stem[0]));
    const forms = [...withForms(stem), [...stem, "spray"], [...stem, "inhaler"]];
    return standsAlone ? [stem, ...forms, ["medicine", ...stem], ["药", ...stem]] : forms;
  });
}

function plainWords(text: string): string[] {
  return unbroken(wordsOf(withoutArticle(text)));
}

/** "The white one" is spoken, and found, as "white one". */
export function withoutArticle(name: string): string {
  return name.replace(/^(?:my|the|his|her) +/i, "");
}

/** From the surest to the least: its name, his own names for it, then what can be made of those and of its purpose. */
function waysOfSaying({ name, called = [], purpose }: NamedMedicine): string[][][] {
  const [full, own] = [unbroken(wordsOf(name)), called.map(plainWords)];
  const described = [...own, plainWords(purpose ?? "")].filter((words) => words.length > 0);
  const descriptions = described.flatMap(stemsOf);
  return [
    [full],
    own.flatMap((words) => [words, [...words.slice(0, -1), `${words.at(-1)}s`]]),
    [
      ...(full.length > 0 ? shortFormsOf(full) : []),
      ...descriptions.flatMap(withForms),
      ...(descriptions.some((stem) => stem.join() === "pain") ? PAINKILLER : []),
      ...[name, ...called].flatMap(everydayNamesOf).map(wordsOf),
      ...DEVICES.filter((device) => device.some((words) => full.some((_, at) => occursAt(full, at, words)))).flat(),
    ],
  ];
}

/** Finds the home's medicines among spoken words. Names are compared as text. */
export class MedicineNames {
  readonly #byFirstWord = new Map<string | undefined, Alias[]>();
  readonly soundAlikes: SoundAlikes;

  constructor(medicines: readonly NamedMedicine[]) {
    this.soundAlikes = new SoundAlikes(medicines.map(({ name }) => name));
    const aliases = new Map<string, Alias & { rank: number }>();
    for (const medicine of medicines) {
      for (const [rank, ways] of waysOfSaying(medicine).entries()) {
        for (const words of ways.filter(({ length }) => length > 0)) {
          const known = aliases.get(words.join(" "));
          if (!known || rank < known.rank) aliases.set(words.join(" "), { words, medicines: [medicine.name], rank });
          else if (rank === known.rank && !known.medicines.includes(medicine.name)) known.medicines.push(medicine.name);
        }
      }
    }
    for (const { words, medicines: meant } of [...aliases.values()].sort((a, b) => b.words.length - a.words.length)) {
      const sharers = this.#byFirstWord.get(words[0]) ?? [];
      sharers.push({ words, medicines: meant });
      this.#byFirstWord.set(words[0], sharers);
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
