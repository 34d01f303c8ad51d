// Reads a fact's free text as subject, relation and value, by rule. What it can't read clashes with nothing.
import { isPerson, isRelation, isTelling, keysOf, plainWords, type Term, termsOf } from "./terms.ts";
import { ELDERS } from "./vocabulary.ts";

export interface Claim {
  /** Whom or what it is about, and any attribute that it names: son, birthday. Empty for a plain "he". */
  topic: Term[];
  /** The topic in one spelling. */
  subject: string;
  /** Null if the subject can have many such values at once, as "he likes…" can. */
  relation: "value" | "time" | "place" | "number" | "colour" | null;
  value: string[];
  isNegative: boolean;
  /** It says that it corrects something. */
  isCorrection: boolean;
  /** Of the whole text, with what it implies. */
  keys: Set<string>;
  tellsTime: boolean;
  tellsPlace: boolean;
}

export interface Speaker {
  hisName: string;
  /** Set if a relative wrote it. Then "I" is the relative, and "Dad" is he. */
  relative?: string;
}

export const NAME: Term = { text: "name", kind: "attribute" };
const IS: Term = { text: "is", kind: "grammar" };
/** He may have lived and worked in many places. */
const PAST = /\b(?:lived|worked|used to)\b|以前|曾经|年轻时/i;
const PROPER_NAME = /\b(?:is|was) \p{Lu}/u;
const has = (terms: Term[], ...texts: string[]): boolean => terms.some(({ text }) => texts.includes(text));
const hasKind = (terms: Term[], kind: Term["kind"]): boolean => terms.some((term) => term.kind === kind);

const isTime = ({ kind, text }: Term): boolean => kind === "time" || text === "oclock" || /^(?:19|20)\d\d$/.test(text);

export function claimOf(text: string, { hisName, relative }: Speaker): Claim {
  const written = termsOf(plainWords(text), hisName);
  const terms = (relative === undefined ? written : fromHisSide(written, relative)).map(readingMoves);
  const clause = mainClause(terms);
  const [before, after] = parted(clause);
  const value = after.filter(isTelling);
  // "…is called Tom" and "…在北京工作" name the relation after the verb.
  const named = [value[0], value.at(-1)].filter((term) => term !== undefined).filter(isRelation);
  const topic = [...before.filter(isTelling), ...(before.some(isRelation) ? [] : named.slice(0, 1))];
  const isNamed = has(after, "mr") || has(after, topic.at(-1)?.text ?? "") || PROPER_NAME.test(text);
  if (isNamed && topic.at(-1)?.kind === "role") topic.push(NAME);
  // His old address is not his address.
  const qualifiers = before.filter((term) => has([term], "old", "little", "last", has(topic, "number") ? "home" : ""));
  return {
    topic,
    subject: subjectOf([...topic, ...qualifiers]),
    relation: has(terms, "also") || PAST.test(text) ? null : relationOf(topic, after, clause),
    value: value.filter((term) => !has(topic, term.text)).map((term) => term.text),
    isNegative: has(clause, "not"),
    isCorrection: has(terms, "correction"),
    keys: new Set([...keysOf(terms), ...keysOf(topic), ...implied(terms, topic, value)]),
    tellsTime: terms.some(isTime) || hasKind(terms, "number") || has(terms, "every", "next", "last"),
    tellsPlace: has(terms, "in", "在", "live", "hometown", "keep", "go", "work", "school"),
  };
}

export function subjectOf(topic: readonly Term[]): string {
  return [...new Set(topic.map(({ text }) => text))].sort().join(" ");
}

/** Both can't be true. */
export function clash(a: Claim, b: Claim): boolean {
  if (a.subject !== b.subject || a.relation !== b.relation) return false;
  if (a.isNegative !== b.isNegative) return isWithin(a, b) && isWithin(b, a);
  return a.relation !== null && !a.isNegative && !isWithin(a, b) && !isWithin(b, a);
}

/** The first says nothing that the second does not. */
export function repeats(a: Claim, b: Claim): boolean {
  if (a.subject !== b.subject || a.isNegative !== b.isNegative) return false;
  return a.keys.size > 0 && a.topic.length + a.value.length > 0 && isWithin(a, b);
}

/** The first takes the second's value for granted, as "visit his son in Leeds" does "his son lives in Leeds". */
export function restsOn({ keys }: Claim, { topic, value }: Claim): boolean {
  const about = topic.filter((term) => !isRelation(term)).map(({ text }) => text);
  return value.length > 0 && [...about, ...value].every((text) => keys.has(text));
}

function isWithin(a: Claim, b: Claim): boolean {
  return a.value.every((text) => b.value.includes(text));
}

function fromHisSide(terms: Term[], relative: string): Term[] {
  const isElder = (index: number): boolean => ELDERS.includes(terms[index]?.text ?? "");
  return terms.flatMap((term, index) => {
    if (isElder(index)) return terms[index - 1]?.text === "his" ? term : [];
    if (term.text !== "i") return term;
    return isElder(index + 1) ? [] : termsOf(plainWords(relative));
  });
}

/** A person who has moved lives somewhere, and an appointment that has moved is some time. */
function readingMoves(term: Term, index: number, terms: Term[]): Term {
  if (term.text !== "moved") return term;
  return terms.slice(0, index).filter(isTelling).every(isPerson) ? { text: "live", kind: "attribute" } : IS;
}

/** The first that says something, and not "Sorry, I was wrong". */
function mainClause(terms: Term[]): Term[] {
  const clauses: Term[][] = [[]];
  for (const term of terms) {
    if (term.kind === "pause" || term.text === "and") clauses.push([]);
    else clauses.at(-1)?.push(term);
  }
  const isApology = (clause: Term[]): boolean => has(clause.slice(-2), "correction") || !clause.some(isTelling);
  const [first = terms, second] = clauses.filter((clause) => !isApology(clause));
  // "Spare key: under the mat"
  const isHeading = second && parted(first)[1].length === 0 && first.filter(isTelling).length <= 3;
  return isHeading ? [...first, IS, ...second] : first;
}

/** What is spoken of, and what is said of it. */
function parted(clause: Term[]): [Term[], Term[]] {
  const verb = clause.findIndex(({ text }) => text === "is" || text === "在" || (text === "in" && has(clause, "keep")));
  const relation = clause.findLastIndex(isRelation);
  // "八十岁" and "对花生过敏" put the value first.
  if (verb < 0 && relation >= 0 && !clause.slice(relation + 1).some(isTelling)) {
    const isTopic = (term: Term): boolean => isPerson(term) || isRelation(term);
    if (!isPerson(clause.findLast((term) => isTelling(term) && !isRelation(term)) ?? NAME) && !has(clause, "birthday"))
      return [clause.filter(isTopic), clause.filter((term) => !isTopic(term))];
  }
  const at = verb >= 0 ? verb : clause.findIndex(isRelation) + 1;
  if (verb >= 0 || at > 0) return [clause.slice(0, at), clause.slice(at)];
  // A habit has one time. What has happened may have happened twice.
  const isWhen = (term: Term): boolean => isTime(term) || term.kind === "number";
  const isExact = clause.some((term) => isTime(term) && !has([term], "morning", "afternoon", "evening", "noon"));
  if (!isExact || has(clause, "了", "medicine", "last", "fall")) return [clause, []];
  return [clause.filter((term) => !isWhen(term)), clause.filter(isWhen)];
}

function relationOf(topic: Term[], after: Term[], clause: Term[]): Claim["relation"] {
  const value = after.filter(isTelling);
  if (topic.length === 0 || value.length === 0) return null;
  if (has(topic, "work", "wedding", "die", "birthday", "retire")) {
    // These have a when, a where and a what.
    if (after.some(isTime)) return "time";
    return has(clause, "in", "在") ? "place" : "value";
  }
  if (hasKind(topic, "attribute")) return "value";
  if (hasKind(topic, "leaning")) return null;
  // "The dentist is on Tuesday" is an appointment.
  if (after.some(isTime) && (topic.at(-1)?.kind !== "kin" || has(clause, "time"))) return "time";
  if (topic.every(isPerson)) return null;
  if (has(after, "in", "在")) return "place";
  if (hasKind(value, "number")) return "number";
  return hasKind(value, "colour") ? "colour" : null;
}

function mayBeName(term: Term | undefined): boolean {
  return term !== undefined && (term.kind === "word" || term.kind === "character" || has([term], "old", "little"));
}

/** What a fact answers without saying the word. */
function implied(terms: Term[], topic: Term[], value: Term[]): string[] {
  const isOfPerson = topic.every(isPerson);
  return [
    hasKind(terms, "colour") && "colour",
    has(terms, "birthday") && terms.some(({ text }) => /^\d{4}$/.test(text)) && "age",
    topic.some(isPerson) && value.length === 1 && /^\d\d?$/.test(value[0]?.text ?? "") && "age",
    isOfPerson && hasKind(value, "role") && "work",
    isOfPerson && topic.length > 0 && has(terms, "在", "in") && "live",
    terms.some(({ text }) => /^\d{5,}$/.test(text)) && has(terms, "phone", "call") && "number",
    terms.some((term, index) => isPerson(term) && mayBeName(terms[index + 1])) && "name",
    has(terms, "grandson", "granddaughter") && "grandchild",
  ].filter((key) => key !== false);
}
