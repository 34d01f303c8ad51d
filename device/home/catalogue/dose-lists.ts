// How doses are listed aloud: by his own names, each once, and short enough to remember.
import { pillCountOf } from "../../../language/dose.ts";
import { withoutArticle } from "../../../language/medicine-names.ts";
import { lengthInWords, wordsOf } from "../../../language/normalise.ts";
import type { DoseLabel } from "../../../reflex-rules/effects.ts";
import type { Medicine } from "../../../reflex-rules/settings.ts";
import type { Context } from "./phrases.ts";

/** With more medicines than this, he hears only their names, and amounts that he could get wrong. */
export const MAX_DETAILED = 3;
/** For all the notes of one prompt. He can ask for the rest. */
const MAX_NOTE_WORDS = 9;
/** It is on the box, and tells him nothing of how many. */
const STRENGTH = /^[\d.]+ ?(?:mg|mcg|micrograms?|g|毫克|克)$/i;
const CONDITION = /\b(?:if|unless|when|except)\b|[如若除]|时|低于|高于/i;
const PACKAGING = /[ ,]*\d[\d./]* ?(?:mg|mcg|micrograms?|g|毫克)(?: (?:tablets?|capsules?))?$/i;

/** A strength in a name is left out when an amount is spoken anyway, unless it tells two medicines apart. */
export function spokenName(medicines: readonly Medicine[], name: string): string {
  const medicine = medicines.find((each) => each.name === name);
  if (medicine?.called[0]) return withoutArticle(medicine.called[0]);
  const short = name.replace(PACKAGING, "");
  const hasAmount =
    medicine && [...medicine.slots, ...(medicine.asNeeded ? [medicine.asNeeded] : [])].every(({ amount }) => amount);
  const isShared = medicines.some((other) => other !== medicine && other.name.startsWith(short));
  return hasAmount && !isShared && short !== "" ? short : name;
}

/** The leading clauses of a note that fit a prompt. A condition ("if…, …") is said whole or not at all. */
function openingOf(note: string): string {
  const sentences = note.split(CONDITION.test(note) ? /(?<=[;；。]|\. )/ : /(?<=[,，;；。]|\. )/);
  const openings = sentences.map((_, index) =>
    sentences
      .slice(0, index + 1)
      .join("")
      .replace(/[,，;；。. ]+$/, ""),
  );
  return openings.findLast((opening) => lengthInWords(wordsOf(opening)) <= MAX_NOTE_WORDS) ?? "";
}

/** Each dose's name and what goes with it, and then a note that they all share. */
export function promptParts(doses: DoseLabel[], context: Context): { items: string[][]; sharedNote: string | null } {
  const notes = [...new Set(doses.map(({ note }) => openingOf(note ?? "")))];
  const isDetailed = doses.length <= MAX_DETAILED;
  let wordsLeft = MAX_NOTE_WORDS;
  const spokenNotes = notes.filter((note) => {
    const length = lengthInWords(wordsOf(note));
    const fits = note !== "" && (isDetailed || notes.length === 1) && length <= wordsLeft;
    if (fits) wordsLeft -= length;
    return fits;
  });
  const sharedNote = notes.length === 1 && doses.length > 1 ? (spokenNotes[0] ?? null) : null;
  const items = doses.map(({ medicine, amount, note: whole }) => {
    const note = openingOf(whole ?? "");
    const varies = context.medicine(medicine)?.slots.some((slot) => slot.amount !== amount);
    const saysAmount = amount && (isDetailed || varies || !(pillCountOf(amount) === 1 || STRENGTH.test(amount)));
    const saysNote = note && !sharedNote && spokenNotes.includes(note);
    return [context.his(medicine), ...(saysAmount ? [amount] : []), ...(saysNote ? [note] : [])];
  });
  return { items, sharedNote };
}

/** What he took, with those that he took at one time together. `when` is null for those that he told of late. */
export function byTaking(
  taken: (DoseLabel & { at: Parameters<Context["spoken"]>[0] | null })[],
  context: Context,
): { when: string | null; doses: DoseLabel[] }[] {
  const whens = taken.map(({ at }) => (at === null ? null : context.spoken(at)));
  return [...new Set(whens)].map((when) => ({ when, doses: taken.filter((_, index) => whens[index] === when) }));
}
