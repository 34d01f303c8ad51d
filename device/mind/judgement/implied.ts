// A manner that he does not state: from how his line is built, and from what the device had just said.
import { isPause } from "../../../reflex-rules/words/normalise.ts";
import { oneOf, Phrase, spaced } from "../../../reflex-rules/words/phrase.ts";
import type { Tone } from "./tone.ts";

const table = (lines: string): Phrase => new Phrase(oneOf(lines));

/** Worry is something unsure together with something bad. Either alone is ordinary talk. */
const UNSURE = table(`
  要是 | 是不是 | 可就 | 千万 | 会 | 恐怕 | 肯定 | 准是 | 别是 | 总觉得 | 越来越
  must | might | bound to | going to | will | if | hope | have i | are they | is it | getting`);
const BAD = table(`
  严重 | 麻烦 了 | 骗 | 丢 | 摔 | 错过 | 坏 | 出事 | 毛病 | 危险 | 赶不上 | 别离
  serious | trouble | cheated | wrong | late | miss | lost | worse | happened | safe | fall | never (make | be | manage)`);
/** A question with no hope of an answer, a cry of alarm, or a mind that will not rest. */
const HELPLESS = table(`
  (找 | 靠 | 指望) 谁 | 谁 [来] (管 | 照顾) 我 | 可 (怎么 | 咋) | 翻来覆去 | 没合眼 | 脑子里 ~ 是
  how ~ (am | will | shall) i | how i will | (where | what) will (i | become) | ^ oh (goodness | lord | help)
  (scares | frightens) me | keeps me awake | tossing and turning | mind ~ racing | not easy about`);

/** He puts it off, claims the choice as his own, or asks what right it has. */
const DECLINING = table(`
  改天 | (以后 | 回头 | 到时候) 再说 | 没得商量 | 管得着 | 别想 | 我 (爱 | 想) (几 | 怎么 | 什么 | 啥) | ^ 我 (又 | 才) (不 | 没) | 你 ~ 懂 (什么 | 啥)
  can wait | (another | some other) (time | day) | (when | as | what) i please | my [own] (business | affair | decision)
  who asked | do not you | i am not budging`);
const ASSENTING = table(`
  ^ {嗯 | 哦} (可以 {可以} | 可不 [是] [嘛] | 是这 [个] 理 [儿]) $
  (that | it) (is | would be | will be) (true | fine | lovely | grand) | i [quite] agree | ^ (right you are | righto | spot on) | i take it $`);

/** In the device's words. */
const SUGGESTING = table(`
  吧 $ | 要不 | 好 (吗 | 不好) | 试 | 可以 | 该 | 建议 | 不如 | 最好 | (少 | 多 | 早) [_] 点 | 想 ~ 吗
  shall (we | i) | (you | we) (could | might | should) | would you | why not | (how | what) about | try | perhaps | maybe | time (for | to)`);
/** "Not yet" is no refusal, and nor is what someone else won't do. */
const NEGATIVE = table(`
  <!(他 | 她) 不 !(错 | 过 | 少 | 如 | 客气) | <!(还) 没 !(事 | 关系) | 别 !(的) | 甭 | 谁 | 干 (吗 | 嘛 | 啥)
  no !(problem | harm | trouble) | <!(why | (he | she) _) not !(a bad | bad | mind | ~ yet) | never | nobody | nothing`);
const QUESTION = table("? | (吗 | 吧) $");
const NEW_QUESTION = table(`
  什么 | 啥 | 怎么 | 哪 | 谁 | 几 | 多少 | ^ 你 (会 | 能 | _ 过)
  what | why | how | where | when | who | which | ^ (do | can | could | will | would) you`);
/** With some of the device's own words, these mark a line as said back to it. */
const SAYING_BACK = table("^ (哦 | 噢 | 那 就 | 好 $) | (呗 | 哈) $ | ^ (so | right) | you said | then $");
const COMMON = new Set(
  "的 了 是 我 你 您 他 她 这 那 就 不 好 一 有 在 i you it is a the to and that of in".split(" "),
);

/** Both are lists of words: his, and the device's just before. */
export function impliedTone(words: string[], toWords: string[]): Tone | null {
  const [said, to] = [spaced(words), spaced(toWords)];
  const has = (phrase: Phrase): boolean => phrase.occursIn(said);
  if (has(HELPLESS) || (has(UNSURE) && has(BAD))) return "anxious";
  if (has(DECLINING)) return "resisting";
  if (has(ASSENTING)) return "confirming";
  if (SUGGESTING.occursIn(to) && has(NEGATIVE)) return "resisting";
  const wasTold = toWords.some((word) => !isPause(word)) && !QUESTION.occursIn(to);
  if (!wasTold || has(NEW_QUESTION)) return null;
  const echoes = words.some((word) => !isPause(word) && !COMMON.has(word) && toWords.includes(word));
  return has(QUESTION) || (echoes && has(SAYING_BACK)) ? "confirming" : null;
}
