// The kinds of remark that are known to leave the schedule alone. Any other is refused.
import { END, type Read, type Rule, START } from "./grammar.ts";
import type { NOTE_RANKS } from "./directions.ts";
import { Unclear } from "./spelling.ts";
import { isOneOf } from "./tokens.ts";

const FILLER = "glue|via|into|take|oral|medicine|a|to|with";
/** "In 200 ml of water" is no dose. */
const DRINK = "((with|into|how) (number to)? number measure|(number to)? number? how? vessel|some) glue? water";
const KNOWN = "how|body|water|remark|via glue? word";
/** Words on no list may stand among these, but nothing that counts, names a time or sets a condition. */
export const HARMLESS =
  "word|ailment|vital|body|water|caution|remark|how|treat|prevent|everyday|glue|into|medicine|a|and|or";
const ANY = `(${HARMLESS}|take|oral|to|with|piece|vessel)`;
const ILL = "(ailment|vital|body|episode)";
const PURPOSE = `((${HARMLESS}|episode){0,6} ${ILL} (word{1,2}${END})?)`;
const SPAN = "(least? (number|a) (minute|hour) (within|least)?)";

const note =
  (rank: (typeof NOTE_RANKS)[number]): Read =>
  ({ spoken }, { row }) =>
    void row.notes.push({ rank, text: spoken });

const purpose: Read = (phrase, { row }) => {
  if (phrase.has("episode") && !phrase.has("prevent")) row.hints.set("trigger", phrase.words);
  row.purposes.push(phrase.past("for indicated to comma glue").words);
};

/** "Do not take" and "do not use the eye drops" are stops, so what is forbidden must be something else. */
const caution: Read = (phrase, into) => {
  const isLimited = phrase.tokens.some(
    (token, index) =>
      token.kind === "caution" ||
      (token.kind === "how" && token.value === 1) ||
      (isOneOf(token, "with and") && isOneOf(phrase.tokens[index + 1], "water food")),
  );
  if (!isLimited)
    throw Unclear.about(phrase.words, "may mean that he does not take it; delete the row, or these words");
  note("how")(phrase, into);
};

const trigger: Read = (phrase, into) => {
  into.row.hints.set("trigger", phrase.words);
  note("how")(phrase, into);
};

export const REMARK_RULES: Rule[] = [
  ["comma", (_, into) => into.mark(",")],
  ["and", (_, into) => into.mark("&")],
  ["oral", ({ words }, { row }) => void row.hints.set("oral", words)],
  ["glue|via|into|take|medicine|piece", () => undefined],
  [
    `${START}glue? ((treat? (ailment|vital)|water) (piece|medicine)|everyday)${END}|called (${HARMLESS}|piece){1,6}${END}`,
    (phrase, { row }) => {
      const { words } = phrase.past("called glue");
      if (words.length > 40) throw Unclear.about(words, "is too long for a name: the limit is 40 characters");
      row.called.push(words.toLowerCase());
    },
  ],
  [
    `((${FILLER}|piece){0,4} (${DRINK}|${KNOWN}) ((${FILLER}|piece|pack|and|or){0,4} (${DRINK}|${KNOWN})){0,12}) ((piece|pack|medicine|take)(?!number))?`,
    (phrase, into) => {
      if (phrase.has("oral")) into.row.hints.set("oral", phrase.words);
      if (phrase.has("body")) into.mark("B");
      const isHow = phrase.has("how body water via");
      note(isHow ? "how" : "remark")(phrase.has("remark") ? phrase : phrase.past("oral piece"), into);
    },
  ],

  [
    `(take|glue){0,2} no ${ANY}{0,8} (how|caution|water|food) (${ANY}|food|no){0,12}(comma (how|or|and|caution){1,4}){0,3}${END}`,
    caution,
  ],
  [`(glue|medicine){0,2} effect (comma(?=ailment))? ${ANY}{1,12}${END}`, note("remark")],
  [
    `${START}(when ${ANY}{1,8} whenever? comma?|(ailment|word){1,4})? glue? advice (when ${ANY}{1,8})?${END}`,
    note("remark"),
  ],
  [
    `${START}(glue|number (day|week|month) later)? monitor (${HARMLESS}){0,8} (into number (day|week|month))?${END}`,
    note("remark"),
  ],
  [`(take later)? ${SPAN}? glue? upright (for? ${SPAN})? (after (take|doses|glue){0,2}${END})?`, note("how")],
  [`${START}(from? doctor word?|word{1,3} doctor)${END}`, note("remark")],
  // The device can't take his pulse, so this is the family's to watch. Only a reading with its number qualifies.
  [`when? vital beyond number rate? (whenever|comma)? glue? stop take?${END}`, note("warning")],
  [
    `stop doses? (when|for) glue? vital beyond number rate? ((or|and) vital beyond number rate?)?${END}`,
    note("warning"),
  ],

  [
    `(for|indicated comma?) (${PURPOSE}|water${END})|(treat|prevent|to) ${PURPOSE}|(?<=needed) (glue|word|body){0,2} ${PURPOSE}`,
    purpose,
  ],
  [
    `${START}(word|body){0,3} (ailment|vital) (${HARMLESS}){0,4}(?<=ailment|vital|prevent)${END}|((ailment|vital) treat?){0,2} (ailment|vital) treat?${END}`,
    purpose,
  ],
  [`${PURPOSE} whenever how?|when (${ANY}{0,3}) ${PURPOSE} word?`, trigger],
];
