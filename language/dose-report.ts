// What a report of a dose covers: which medicines, which dose of them, and how much.
import { formsIn } from "./dose-form.ts";
import { has, type Statement } from "./dose-statements.ts";
import type { Term } from "./dose-terms.ts";
import { type When, whenOf } from "./dose-time.ts";
import { numberOf } from "./duration.ts";
import type { Meaning, Report } from "./meaning.ts";
import { Phrase, spaced } from "./phrase.ts";

interface Context {
  /** The names of all the home's medicines. */
  all: readonly string[];
  explicit: boolean;
  words: readonly string[];
  /** The terms of the clauses that have no verb. */
  loose: readonly Term[];
  isWhollyRead: boolean;
}

/** Without one of these or a medicine's name, "I had another" is more likely a biscuit. */
const EXTRA_DOSE = new Phrase("片|粒|颗|丸|针|服|喷|含|took|taken|swallowed|used");
const FINISHED = new Phrase("(吃|用|喝|服 [用]|打|喷) (完|光) !(药)|finished");
const ONE_PILL = new Phrase("pill|tablet|capsule|胶囊");
const HIS_OWN = new Phrase("我的|家里|my");
const TIMES = new Map([
  ["twice", 2],
  ["third", 3],
  ["fourth", 4],
]);

function termsIn(statements: readonly { terms: readonly Term[] }[], role: Term["role"]): Term[] {
  return statements.flatMap(({ terms }) => terms.filter((term) => term.role === role));
}

export function namedIn(statements: readonly { terms: readonly Term[] }[]): string[] {
  return [...new Set(termsIn(statements, "medicine").flatMap(({ medicines = [] }) => medicines))];
}

export function whenIn(statements: readonly { terms: readonly Term[] }[]): When | undefined {
  return whenOf(termsIn(statements, "when").map(({ words }) => words));
}

/** What he took, given what he says he did not. Undefined if that cannot be told. */
function medicinesTaken(took: Statement[], left: Statement[], all: readonly string[]): string[] | undefined {
  if (took.some((statement) => has(statement, "some"))) return undefined;
  const excluded = namedIn(left);
  const taken = namedIn(took);
  // "早上的吃了，晚上的还没吃"
  const isOtherDose = whenIn(took)?.kind === "part" && left.every((each) => whenIn([each])?.kind === "part");
  if (taken.length > 0) {
    const clear = left.every((statement) => has(statement, "medicine", "unlisted", "rest"));
    return isOtherDose || (clear && !taken.some((medicine) => excluded.includes(medicine))) ? taken : undefined;
  }
  if (all.length > 0 && took.some((statement) => has(statement, "unlisted"))) return undefined;
  if (left.length === 0 || (isOtherDose && excluded.length === 0))
    return took.some((statement) => has(statement, "rest")) ? undefined : [];

  const allBut = took.some((statement) => has(statement, "all", "rest")) || left.some(({ verb }) => verb === "except");
  const others = all.filter((medicine) => !excluded.includes(medicine));
  const clear = excluded.length > 0 && !left.some((statement) => has(statement, "unlisted"));
  return allBut && clear && others.length > 0 ? others : undefined;
}

/** The reports of one more. In "降压药吃了，又吃了钙片" he only goes on to the next medicine. */
function extrasAmong(took: readonly Statement[]): Statement[] {
  const plain = namedIn(took.filter((each) => !has(each, "extra")));
  const goesOn = (each: Statement): boolean =>
    plain.length > 0 && has(each, "medicine") && !namedIn([each]).some((medicine) => plain.includes(medicine));
  return took.filter((each) => has(each, "extra") && !goesOn(each));
}

function isOfOne(took: readonly Statement[]): boolean {
  return termsIn(took, "pill").some(({ words }) => ONE_PILL.is(words));
}

function numberIn(took: readonly Statement[], role: "count" | "times"): number | undefined {
  const [term, second] = termsIn(took, role);
  if (!term || second) return undefined;
  return numberOf(term.words) ?? term.words.map((word) => TIMES.get(word)).find(Boolean) ?? 1;
}

/** `took` are his plain statements of having taken something, and `left` those of not having done so. */
export function reportOf(took: Statement[], left: Statement[], context: Context): Meaning | undefined {
  const { all, words, loose, isWhollyRead } = context;
  const medicines = medicinesTaken(took, left, all);
  if (!medicines) return { kind: "took_something", medicines: [], isUnplaced: true };
  const isExtra = extrasAmong(took).length > 0;
  const explicit = context.explicit || (isExtra && EXTRA_DOSE.occursIn(spaced(words)));
  if (isExtra && !explicit) return undefined;

  // "Don't fret about this morning's, I had them"
  const when = whenIn(took) ?? (took.some((each) => has(each, "just")) ? undefined : whenIn([{ terms: loose }]));
  const [count, times] = [
    numberIn(took, "count") ?? (medicines.length === 0 && isOfOne(took) ? 1 : undefined),
    numberIn(took, "times"),
  ];
  const isAll = left.length === 0 && took.some((each) => has(each, "all"));
  const isBare = medicines.length === 0 && !(explicit && isAll) && isWhollyRead && !HIS_OWN.occursIn(spaced(words));
  const mayBeOut = when?.kind !== "part" && took.every(({ said }) => FINISHED.occursIn(spaced(said)));
  const forms = formsIn(
    took.flatMap(({ said, terms }) => [...said, ...termsIn([{ terms }], "pill").flatMap((term) => term.words)]),
  );
  const isOfSeveralTimes =
    when !== undefined && (isExtra || termsIn(took, "count").length > 1 || (took.length > 1 && medicines.length > 0));
  const isBeyondNames = (each: Statement): boolean =>
    !has(each, "medicine") ||
    has(each, "rest") ||
    (has(each, "pill") && (has(each, "and", "all") || termsIn([each], "pill").length > 1));
  const andMore = namedIn(took).length > 0 && took.some(isBeyondNames);
  const report: Report = {
    kind: "taken",
    medicines,
    explicit,
    ...(isExtra && { isExtra }),
    ...(when && { when }),
    ...((took.some((each) => has(each, "just")) || isOfSeveralTimes) && { isJust: true }),
    ...(andMore && { andMore }),
    ...(isAll && { isAll }),
    ...(medicines.length === 0 && forms.length > 0 && { forms }),
    ...(count !== undefined && { count }),
    ...(times !== undefined && { times }),
    ...(mayBeOut && { finished: isBare ? "bare" : "named" }),
  };
  // "All but the aspirin" names the rest of the home's medicines, of which he means only those that are due.
  return namedIn(took).length === 0 && medicines.length > 0 ? { ...report, isAll: true, isAllBut: true } : report;
}
