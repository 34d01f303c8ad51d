// What every reader of a prescription's words shares.
import { clip } from "../home/problems.ts";

/** What a row leaves unsaid, and the family can be asked for. `day` is `person.day`. */
export type Missing = "day" | "time" | "weekdays" | "from" | "minGap" | "maxPerDay";

/** Words that can't be read without a guess. The message gives the cause and what to write instead. */
export class Unclear extends Error {
  readonly missing: Missing | undefined;

  constructor(cause: string, missing?: Missing) {
    super(cause);
    this.missing = missing;
  }

  static about(words: string, cause: string): Unclear {
    return new Unclear(`"${clip(words.trim())}" ${cause}`);
  }
}

const TRADITIONAL =
  "點時兩週禮個後飯鐘間藥劑數頻顆單備註開結員醫囑頓連續過隨與從於稱庫規類號態瘋晝錠膠噴溫氣壓療發燒嚥齒塗處側雙內劃調減婦兒對於腸臨給針飲體暈嘔瀉癢悶緩預併搖勻換塊丟棄須請將僅暫當畢終滿夠則幾單輪額補餘歲術檢驗診課遊歸離運動練覺難厲漲達萬經陰熱會錯後應現門機學視據況盡遲總頭來斷遞複復啟暈腫脹響見還沒無這裡媽爺長滴噴導擔誤準約樣並說讓帶鈣衝沖夢極險雲駕駛飽兒維腎嚴";
const SIMPLIFIED =
  "点时两周礼个后饭钟间药剂数频颗单备注开结员医嘱顿连续过随与从于称库规类号态疯昼锭胶喷温气压疗发烧咽齿涂处侧双内划调减妇儿对于肠临给针饮体晕呕泻痒闷缓预并摇匀换块丢弃须请将仅暂当毕终满够则几单轮额补余岁术检验诊课游归离运动练觉难厉涨达万经阴热会错后应现门机学视据况尽迟总头来断递复复启晕肿胀响见还没无这里妈爷长滴喷导担误准约样并说让带钙冲冲梦极险云驾驶饱儿维肾严";
const DIGITS = "零一二三四五六七八九";

export const CHINESE_NUMBER = "[零〇一二两三四五六七八九十]{1,3}";
export const RANGE = "is a range, and the device does not choose within one; write one";

export const isHan = (text: string): boolean => /\p{Script=Han}/u.test(text);

/** As written, less stray spaces and invisible marks. */
export function tidy(text: string): string {
  return text
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Half-width and simplified. Fractions are spared, since NFKC would turn 1½ into 11⁄2. */
export function plain(text: string): string {
  return tidy(text)
    .replace(/[^¼½¾]+/g, (run) => run.normalize("NFKC"))
    .replace(/\p{Script=Han}/gu, (character) => SIMPLIFIED[TRADITIONAL.indexOf(character)] ?? character)
    .replace(/[‐-―−]/g, "-")
    .replace(/〜/g, "~")
    .replace(/’/g, "'");
}

/** The value of digits or of a `CHINESE_NUMBER`. NaN for 七八, which is "seven or eight". */
export function countOf(spelling: string): number {
  if (/^\d+$/.test(spelling)) return Number(spelling);
  const numeral = spelling.replaceAll("两", "二").replaceAll("〇", "零");
  const [, tens, units] = /^([一-龥]?)十([^十]?)$/.exec(numeral) ?? [];
  if (tens !== undefined && tens !== "十") return DIGITS.indexOf(tens || "一") * 10 + DIGITS.indexOf(units || "零");
  return /^零?.$/.test(numeral) ? DIGITS.indexOf(numeral.slice(-1)) : NaN;
}

/** A cell that says "nothing here". */
export function isBlank(text: string): boolean {
  return /^(?:[-/\\]*|无|n\/?a|none|nil|null)$/i.test(plain(text));
}
