// Scores the facts against a question. Whether the best is good enough is for the gray band to say.
import type { Scored } from "../judgement/band.ts";
import { NAME, repeats, subjectOf } from "./claim.ts";
import type { Entry, Facts } from "./facts.ts";
import type { Fact } from "./items.ts";
import type { Question } from "./question.ts";
import { coverage, isPerson, isRelation, isTelling, keysOf, PEOPLE, presence, type Term } from "./terms.ts";

const MAX_CANDIDATES = 5;
/** A term in more facts than this is common. It bounds the work for a question. */
const MAX_RARE = 200;
/** What is left of a score when the fact is about someone else, about another attribute or thing, or has no such answer. */
const MISMATCH = { owner: 0.15, attribute: 0.25, subject: 0.55, answer: 0.55 };
/** The share of a score that depends on the fact's topic being no narrower than the question's. */
const EXACTNESS = 0.25;

/** Best first, and each point once. A candidate is one fact, or several that are in conflict. */
export function search(facts: Facts, question: Question, mayUse: (fact: Fact) => boolean): Scored<Entry[]>[] {
  const scored = wordings(facts, question, mayUse).flatMap((terms) => {
    const scoreOf = scorer(terms, question.wants);
    return [...worthScoring(facts, terms)].flatMap((entry) =>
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

/** The question as he put it, and with "my son" for "Tom" or the reverse, where a fact gives the name. */
function wordings(facts: Facts, { terms }: Question, mayUse: (fact: Fact) => boolean): Term[][] {
  const asked = keysOf(terms);
  if (asked.has("name")) return [terms];
  const namings = PEOPLE.flatMap((person) =>
    facts.about(subjectOf([person, NAME])).map((entry) => ({ person, ...entry })),
  );
  const others = namings.flatMap(({ person, fact, claim: { value } }): Term[][] => {
    if (value.length === 0 || !mayUse(fact)) return [];
    const name = value.map((text): Term => ({ text, kind: "kin" }));
    if (asked.has(person.text)) return [[...terms.filter(({ text }) => text !== person.text), ...name]];
    return value.every((text) => asked.has(text))
      ? [[...terms.filter(({ text }) => !value.includes(text)), person]]
      : [];
  });
  return [terms, ...others.slice(0, 2)];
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

function scorer(terms: Term[], wants: Question["wants"]): (entry: Entry) => number {
  const asked = keysOf(terms);
  const people = terms.filter(isPerson);
  const relations = terms.filter(isRelation);
  const owners = terms.filter((term) => isTelling(term) && !isRelation(term));
  const subject = terms.find(isTelling);
  const matters = terms.filter((term) => isTelling(term) && !isPerson(term));
  return ({ fact, claim: { keys, topic, value, tellsTime, tellsPlace } }) => {
    const isThere = (term: Term): boolean => presence(term, keys) > 0;
    let score = coverage(terms, keys);
    if (topic.length > 0 && value.length > 0 && fact.source !== "device")
      score *= 1 - EXACTNESS * (1 - coverage(topic, asked));
    if (!people.every(isThere)) score *= MISMATCH.owner;
    if (subject?.kind === "word" && !isThere(subject)) score *= MISMATCH.subject;
    if (matters.length > 0 && !matters.some(isThere)) score *= MISMATCH.attribute;
    if (relations.length > 0) {
      if (!relations.some(isThere)) score *= MISMATCH.attribute;
      // "My birthday" is not his son's, and "Tom's birthday" is not his own.
      const isOthers = owners.length > 0 ? !owners.some(isThere) : isAnothers(topic);
      if (isOthers && wants !== "person") score *= MISMATCH.owner;
    }
    const lacksAnswer = wants === "time" ? !tellsTime && fact.source !== "device" : wants === "place" && !tellsPlace;
    return lacksAnswer ? score * MISMATCH.answer : score;
  };
}

/** Someone or something is named before the attribute. A wedding is his too, and "the password" may be any. */
function isAnothers(topic: Term[]): boolean {
  const at = topic.findIndex(isRelation);
  if (at < 0 || ["wedding", "password"].includes(topic[at]?.text ?? "")) return false;
  return topic.slice(0, at).some(({ kind }) => kind !== "time" && kind !== "number");
}
