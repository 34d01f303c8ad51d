// Scores the facts against a question. Whether the best is good enough is for the gray band to say.
import type { Scored } from "../judgement/band.ts";
import { type Claim, repeats, subjectOf } from "./claim.ts";
import type { Entry, Facts } from "./facts.ts";
import type { Fact } from "./items.ts";
import { type Naming, namingKey } from "./names.ts";
import type { Question } from "./question.ts";
import { coverage, isPerson, isRelation, isTelling, keysOf, PEOPLE, presence, type Term, weightOf } from "./terms.ts";
import { SURNAMES } from "./vocabulary.ts";

const MAX_CANDIDATES = 5;
/** A term in more facts than this is common. It bounds the work for a question. */
const MAX_RARE = 200;
const MAX_ALIASES = 3;
/** What is left of a score when the fact is about someone else, about another attribute or thing, or has no such answer. */
const MISMATCH = { owner: 0.15, attribute: 0.25, subject: 0.45, answer: 0.7 };
/** The share of a score that depends on the fact's topic being no narrower than the question's. */
const EXACTNESS = 0.2;
/** A word that no fact has is most often his own way of putting it, so it counts for less against each. */
const UNKNOWN_WEIGHT = 0.5;
/** A fact that calls someone as he did comes before one that has the other word for them. */
const BY_ALIAS = 0.9;

/** One way to put the question. `alias` is set if it has a name where he said "my son", or the reverse. */
interface Wording {
  terms: Term[];
  alias?: Naming;
}

/** Best first, and each point once. A candidate is one fact, or several that are in conflict. */
export function search(facts: Facts, question: Question, mayUse: (fact: Fact) => boolean): Scored<Entry[]>[] {
  const scored = wordings(facts, question, mayUse).flatMap((wording) => {
    const scoreOf = scorer(facts, wording, question);
    return [...worthScoring(facts, wording.terms)].flatMap((entry) =>
      mayUse(entry.fact) ? { entry, score: scoreOf(entry) } : [],
    );
  });
  scored.sort((a, b) => b.score - a.score || b.entry.order - a.entry.order);

  const candidates: Scored<Entry[]>[] = [];
  const seen: Entry[] = [];
  for (const { entry, score } of scored.slice(0, 10 * MAX_CANDIDATES)) {
    if (seen.some((other) => isSamePoint(entry, other))) continue;
    seen.push(entry, ...facts.clashingWith(entry.claim));
    if (candidates.push({ value: facts.standing(entry, mayUse), score }) === MAX_CANDIDATES) break;
  }
  return candidates;
}

function isSamePoint(entry: Entry, other: Entry): boolean {
  // Of several falls, he means the latest.
  if (entry.fact.source === "device" && other.fact.source === "device") return true;
  return entry === other || repeats(entry.claim, other.claim) || repeats(other.claim, entry.claim);
}

function wordings(facts: Facts, { terms }: Question, mayUse: (fact: Fact) => boolean): Wording[] {
  const asked = keysOf(terms);
  const known = PEOPLE.flatMap((person) => firstOf(facts.holding(namingKey(person))))
    .filter(({ fact }) => mayUse(fact))
    .flatMap(({ claim }) => claim.namings);
  const isAsked = ({ name }: Naming): boolean => name.every((text) => asked.has(text));
  const names = new Set(known.filter(isAsked).flatMap(({ name }) => name));
  const own = terms.map((term, index): Term => {
    if (names.has(term.text)) return { ...term, kind: "kin" };
    return SURNAMES.includes(term.text) && names.has(terms[index + 1]?.text ?? "") ? { ...term, kind: "weak" } : term;
  });
  if (asked.has("name")) return [{ terms: own }];

  const others = known.flatMap((alias): Wording[] => {
    const { person, name } = alias;
    const rest = own.filter(({ text }) => text !== person.text && !name.includes(text));
    const byName = { terms: [...name.map((text): Term => ({ text, kind: "kin" })), ...rest], alias };
    const byTie = { terms: [person, ...rest], alias };
    return [...(asked.has(person.text) ? [byName] : []), ...(isAsked(alias) ? [byTie] : [])];
  });
  const distinct = new Map(others.map((wording) => [subjectOf(wording.terms), wording]));
  return [{ terms: own }, ...[...distinct.values()].slice(0, MAX_ALIASES)];
}

function firstOf(entries: Iterable<Entry>): Entry[] {
  const first: Entry[] = [];
  for (const entry of entries) if (first.push(entry) === MAX_RARE) break;
  return first;
}

/** Every fact with a rare term of the question. A common term is evidence only together with all the others. */
function worthScoring(facts: Facts, terms: Term[]): Set<Entry> {
  const telling = terms.filter(isTelling);
  const groups = telling.map(({ text }) => facts.holding(text)).sort((a, b) => a.size - b.size);
  const [rarest = [], ...others] = groups.filter(({ size }) => size > MAX_RARE);
  const entries = new Set(facts.about(subjectOf(telling)).slice(-MAX_RARE));
  for (const entry of rarest) {
    if (others.every((group) => group.has(entry)) && entries.add(entry).size > MAX_RARE) break;
  }
  for (const group of groups) if (group.size <= MAX_RARE) for (const entry of group) entries.add(entry);
  return entries;
}

function scorer(facts: Facts, { terms, alias }: Wording, { wants, subject, isPersonal }: Question) {
  const asked = keysOf(terms);
  const people = terms.filter(isPerson);
  const relations = terms.filter(isRelation);
  const owners = terms.filter((term) => isTelling(term) && !isRelation(term));
  const matters = terms.filter((term) => isTelling(term) && !isPerson(term));
  const subjects = matters.filter((term) => subject.includes(term.text));
  const isOwnLife = isPersonal || people.length > 0;
  const weights = terms.map((term) => {
    const isUnknown = isOwnLife && !isRelation(term) && facts.holding(term.text).size === 0;
    return weightOf(term) * (isUnknown ? UNKNOWN_WEIGHT : 1);
  });
  const totalWeight = weights.reduce((sum, weight) => sum + weight, 0);
  // "What would Arthur say?" is about him, and asks for nothing that is on record.
  if (matters.length === 0 && (wants === "something" || wants === "yes or no") && people.length < 2) return () => 0;

  return ({ fact, claim }: Entry): number => {
    const { keys, topic, value, tellsTime, tellsPlace } = claim;
    const isThere = (term: Term): boolean => presence(term, keys) > 0;
    let score = terms.reduce((sum, term, at) => sum + (weights[at] ?? 0) * presence(term, keys), 0) / totalWeight;
    if (alias) score *= namesAnother(claim, alias) ? MISMATCH.owner : BY_ALIAS;
    if (topic.length > 0 && value.length > 0 && fact.source !== "device")
      score *= 1 - EXACTNESS * (1 - coverage(topic, asked));
    if (!people.every(isThere)) score *= MISMATCH.owner;
    if (subjects.length > 0 && !subjects.some(isThere)) score *= MISMATCH.subject;
    if (matters.length > 0 && !matters.some(isThere)) score *= MISMATCH.attribute;
    if (relations.length > 0) {
      if (!relations.some(isThere)) score *= MISMATCH.attribute;
      // "My birthday" is not his son's, and "Tom's birthday" is not his own.
      const isOthers = owners.length > 0 ? !owners.some(isThere) : isAnothers(claim);
      if (isOthers && wants !== "person") score *= MISMATCH.owner;
    }
    const lacksAnswer = wants === "time" ? !tellsTime && fact.source !== "device" : wants === "place" && !tellsPlace;
    return lacksAnswer ? score * MISMATCH.answer : score;
  };
}

/** He may have two sons. */
function namesAnother({ namings }: Claim, { person, name }: Naming): boolean {
  return namings.some((other) => other.person.text === person.text && other.name.join() !== name.join());
}

/** Someone or something is named before the attribute. A wedding is his too, and "the password" may be any. */
function isAnothers({ topic, value }: Claim): boolean {
  const at = topic.findIndex(isRelation);
  if (at < 0) return topic.some(({ kind }) => kind === "kin") || (topic.length > 0 && value.length > 0);
  if (["wedding", "password"].includes(topic[at]?.text ?? "")) return false;
  return topic.slice(0, at).some(({ kind }) => kind !== "time" && kind !== "number");
}
