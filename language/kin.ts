import { plain } from "./normalise.ts";

/** The ways to say one relation, in both languages. */
const KIN = Object.entries({
  son: /儿子|\bson\b(?!.in.law)|\bmy (?:boy|lad)\b/g,
  daughter: /女儿|闺女|\bdaughter\b(?!.in.law)/g,
  grandson: /孙子|外孙(?!女)|\bgrandson\b/g,
  granddaughter: /孙女|\bgranddaughter\b/g,
  daughterInLaw: /儿媳|\bdaughter.in.law\b/g,
  sonInLaw: /女婿|\bson.in.law\b/g,
  brother: /哥哥|弟弟|兄弟|\bbrother\b/g,
  sister: /姐姐|妹妹|\bsister\b/g,
  nephew: /侄子|外甥(?!女)|\bnephew\b/g,
  niece: /侄女|外甥女|\bniece\b/g,
  neighbour: /邻居|\bneighbou?r\b/g,
  carer: /护工|保姆|\bcare(?:r|giver)\b/g,
  doctor: /医生|大夫|\b(?:doctor|gp|dr)\b/g,
});

export function kinSpansIn(plainText: string): { kin: string; start: number; end: number }[] {
  return KIN.flatMap(([kin, pattern]) =>
    Array.from(plainText.matchAll(pattern), ({ index, 0: word }) => ({ kin, start: index, end: index + word.length })),
  );
}

export function kinIn(text: string): string[] {
  return kinSpansIn(plain(text)).map(({ kin }) => kin);
}
