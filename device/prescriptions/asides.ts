// Warnings, purposes and conditions in free words, which are lifted out of a cell that can't be read with them in it.
import { CONDITION, HOW_HE_IS, IF_SO, NOTES, PURPOSE, SYMPTOM, type Topic } from "./aside-topics.ts";
import { isHarmless } from "./cells.ts";
import { tokensOf } from "./tokens.ts";

export interface Aside {
  kind: "note" | "purpose" | "condition";
  words: string;
}

const MAX_CLAUSES = 4;
/** Kept by `split`. Chinese often has a space for a comma. */
const BREAK = /([;。!]|(?<!\b[ch])\.(?!\d)|[,()]| - |(?<=\p{Script=Han}) | (?=\p{Script=Han}))/iu;
/** Where an aside may begin with no comma before it. */
const TAIL = /\b(?:for|to|(?:and )?then|and|after removing|without regard|regardless|irrespective) /gi;

function isOnly(words: string, excused: RegExp): boolean {
  const tokens = tokensOf(words.replace(excused, ","), true);
  return (
    isHarmless(tokens, "with vessel pack along via effect upright doctor") &&
    !tokens.some(({ kind }) => kind === "piece")
  );
}

/** The clauses of one sentence, with the commas between. The later ones may only go on with a list or a condition. */
function isAbout({ sign, excused, beside }: Topic, parts: string[], row: string): boolean {
  const [first = "", ...others] = parts.filter((_, index) => index % 2 === 0).map((clause) => clause.trim());
  const goesOn = (clause: string): boolean =>
    sign.test(clause) || /^(?:word|caution|ailment|water|body)$/.test(tokensOf(clause)[0]?.kind ?? "");
  const opens =
    sign.test(first) || (IF_SO.test(first) && sign.test(others.at(-1) ?? "") && !/\bif\b/i.test(others.join()));
  return (
    opens &&
    others.every(goesOn) &&
    (beside?.test(row) ?? true) &&
    [first, ...others].every((clause) => isOnly(clause, excused))
  );
}

/** `row` is all the text of the row, and `isClear` says whether words can be read as they stand. */
export function withoutAsides(
  text: string,
  row: string,
  isClear: (words: string) => boolean,
): { rest: string; asides: Aside[] } {
  const asides: Aside[] = [];
  const lift = (parts: string[]): boolean => {
    const words = parts.join("").trim();
    const isNote = NOTES.some((topic) => isAbout(topic, parts, row));
    const isPurpose = parts.length === 1 && isAbout(PURPOSE, parts, row);
    if (!(isNote || isPurpose) || isClear(words)) return false;
    asides.push({ kind: isPurpose ? "purpose" : "note", words });
    return true;
  };
  const parts = text.split(BREAK);
  for (let first = 0; first < parts.length; first += 2) {
    let last = first;
    while (parts[last + 1] === "," && last - first < 2 * (MAX_CLAUSES - 1)) last += 2;
    while (last >= first && !lift(parts.slice(first, last + 1))) last -= 2;
    if (last >= first) parts.fill("", first, last + 1)[first] = ",";
    const clause = parts[first] ?? "";
    const tail = [...clause.matchAll(TAIL)].find(({ index }) => lift([clause.slice(index)]));
    if (tail) parts[first] = clause.slice(0, tail.index);
  }
  const rest = parts.join("").replace(CONDITION, (words: string, at: number, all: string) => {
    // In "with milk if sick" the condition is the milk's.
    const clause = `${all.slice(0, at).split(BREAK).at(-1)}${all.slice(at).split(BREAK)[0]}`;
    if (tokensOf(clause).some(({ kind }) => kind === "water" || kind === "food")) return words;
    if (!SYMPTOM.test(words) || !isOnly(words, HOW_HE_IS) || (/^for /i.test(words) && isClear(words))) return words;
    asides.push({ kind: "condition", words });
    return ",";
  });
  return { rest: rest.replace(/\(,\)/g, ",").replace(/[ ,.;。]*,[ ,.;。]*$/, ""), asides };
}
