// How a medicine gets into him. "I've had my tablets" says nothing of his insulin.
import { wordsOf } from "./normalise.ts";
import { Phrase, spaced } from "./phrase.ts";

const FORMS = (
  [
    ["injected", "used|injection|injected|jab|shot|insulin|units|pen|针|注射|胰岛素|单位|打 (了|过|完|好)"],
    ["dropped", "used|drop|drops|滴 !(丸)|眼药"],
    ["inhaled", "used|squirt|inhaler|evohaler|puffer|puff|puffs|spray|sprayed|喷|吸入|气雾"],
    ["applied", "used|patch|cream|ointment|gel|applied|贴|抹|涂|膏"],
    ["swallowed", "pill|pills|tablet|tablets|capsule|capsules|swallowed|片|粒|丸|胶囊|吃|咽|吞|服"],
  ] as const
).map(([form, words]) => ({ form, phrase: new Phrase(words) }));

export type DoseForm = (typeof FORMS)[number]["form"];

/** All that these words tell of. */
export function formsIn(words: readonly string[]): DoseForm[] {
  const text = spaced(words);
  return FORMS.flatMap(({ form, phrase }) => (phrase.occursIn(text) ? form : []));
}

/** From a medicine's names and amount. */
export function formOfMedicine(description: string): DoseForm | undefined {
  return formsIn(wordsOf(description))[0];
}
