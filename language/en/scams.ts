import { oneOf } from "../phrase.ts";
import type { ScamWords } from "../scam-words.ts";

const SECRET = oneOf(`
  pin|password|passcode|(verification|security|time|digit|the) code
  (card|bank|account|banking) (details|number|numbers|information)|social security number|sort code
`);

export const SCAM_WORDS: ScamWords = {
  giveaway: oneOf(`
    (to|into) (a|the|this|that|their) [new] (safe|secure|holding) account
    (pay|paying) ~ (in|with|using|by) [_] (gift (cards|card)|bitcoin|crypto) | bail money | money for bail
    (fee|tax|taxes|pay) ~ to (claim|release|collect|get) (my|the) (prize|winnings|inheritance)
  `),
  stranger: oneOf(`
    caller | on the phone | over the phone | (a|this|some|the) [nice|young] (man|woman|lady|fellow|chap|gentleman)
    someone | stranger | rang | phoned | called | a call | a text | an email | online
    police | officer | lawyer | courier | never met | irs | hmrc | tax office | microsoft | amazon | fraud
    from (the|my) bank | lottery | prize | sweepstakes
    (he|she|they) (want|wants|asked|told|need|needs|said|says|is asking|are asking)
  `),
  payment: oneOf(`
    (send|sending|sent|wire|wiring|wired|transfer|transferring|transferred|move|moving|withdraw|hand over) !(me) ~ (money|savings|cash|dollars|pounds|funds|thousand|hundred|#)
    (a|bank|wire) transfer | (buy|buying|bought|get|wants|want) ~ (gift (card|cards)|bitcoin|vouchers)
    pay ~ (fee|fine|bail|upfront) | needs ~ (money|bail|dollars|pounds)
  `),
  secret: oneOf(`
    (give|gave|giving|given|tell|told|read|send|sent|want|wants|wanted|need|needs|for|confirm|share) ~ ${SECRET}
    (access to|control of) my (computer|account)
  `),
};
