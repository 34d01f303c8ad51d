// Is someone with him? Only his own word can say. A false yes only holds back a secret, so a yes is easier to get.
import { clausesOf, spelt } from "./question.ts";
import { isPerson, plainWords, termsOf } from "./terms.ts";

const SOMEONE = /客|人|[老小]\p{Script=Han}|\b(?:visitors?|guests?|company|someone|people|family)\b/u;
const ANYONE = /[他她都]|\b(?:he|she|they|everyone|everybody)\b/;
const COME =
  /来了|到了$|来啦|来(?:看我|串门|做客|坐|家里)|在(?:我?这|我?家|旁边|身边|屋里|客厅)|[来有](?:个|位)?客|[家屋]里[来有]别?人|\b(?:(?:with|next to|beside) me|at the door|visiting|arrived|come (?:round|over|to|in)|(?:came|dropped|popped) (?:in|by|round|over)|staying)\b/;
/** Whatever the name. */
const HERE =
  /\b(?:(?<!\b(?:it|that|this|spring|summer|autumn|winter) )is|are)(?: \w+)? here\b|^there(?: is| are)?(?: an?| some)? (?:visitors?|guests?|someone|people) here\b|\b(?:have|got)(?: \w+){0,2} (?:visitors?|guests?|company|(?:here|round|over)$)/;
const GONE = /(?:走|回去|回家|离开)[了啦][啊呀]?$|\b(?:gone|left|went)(?: home| back| away| now| again| already)*$/;
const ALONE =
  /(?:就|只有|只剩|剩|现在|又是)我?(?:一个人|自己)[了啦在家]*$|没有?(?:别|外|客)?人[了啦在]+$|\b(?:(?:i am|we are)(?: all| now)? (?:alone|on (?:my|our) own|by myself)|(?:nobody|no one)(?: else)? (?:is )?here|just (?:me|us|you and me))(?: now| again)*$/;
const NOT_ALONE = /\b(?:i am|we are) not (?:alone|on (?:my|our) own)\b|我不是一个人/;
const NOT_NOW =
  /昨|前天|明天|后天|[上下](?:周|次|回|个)|要来|来过|没来|不来|不在|等|如果|要是|吗|\b(?:not|yesterday|tomorrow|last|next(?! to)|will|was|were|if|when|wish|until)\b/;

/** True if he says that someone is there, false if he says that he is alone again, and otherwise undefined. */
export function visitorIn(text: string, contacts: readonly string[]): boolean | undefined {
  const names = contacts.map((name) => spelt(plainWords(name)));
  const reports = clausesOf(plainWords(text)).map(({ words, isAsked }) => {
    const clause = spelt(words);
    if (!isAsked && NOT_ALONE.test(clause)) return true;
    if (isAsked || NOT_NOW.test(clause)) return undefined;
    const people = termsOf(words).filter(isPerson);
    // "老伴走了" is a death.
    const isSomeone =
      people.some(({ text }) => !["spouse", "cat", "dog"].includes(text)) ||
      SOMEONE.test(clause.replace("老伴", "")) ||
      names.some((name) => clause.includes(name));
    if (ALONE.test(clause) || (GONE.test(clause) && (isSomeone || ANYONE.test(clause)))) return false;
    return HERE.test(clause) || (isSomeone && COME.test(clause)) ? true : undefined;
  });
  return reports.findLast((report) => report !== undefined);
}
