// Medicines that are taken for an attack, known by their names: for angina, for breath, and for anaphylaxis.
import { wordsOf } from "./normalise.ts";
import { oneOf, Phrase, spaced } from "./phrase.ts";

const NAMES = oneOf(`
  gtn | g t n | ntg | glyceryl tri nitrate | glyceryl trinitrate | trinitrate | nitroglycerin | nitroglycerine | nitro
  nitrolingual | nitrostat | nitromist | nitromin | coro nitro | glytrin | anginine | (angina|heart) (spray|sprays)
  angina (tablet|tablets|pill|pills) | isosorbide dinitrate ~ (spray|sublingual) | sorbitrate
  salbutamol | albuterol | levalbuterol | levosalbutamol | terbutaline | ventolin | salamol | airomir | asthalin
  bricanyl | proair | proventil | xopenex | combivent | reliever | (blue|rescue) (inhaler|puffer)
  adrenaline | epinephrine | epipen | epi pen | jext | emerade | anapen | auvi q | neffy
  硝酸甘油 | 硝甘 | 救心丸 | 速效救心 | 保心丸 | 丹参滴丸 | 消心痛 | 硝酸异山梨酯 ~ (气雾|喷雾) | 宽胸气雾
  沙丁胺醇 | 万托林 | 舒喘灵 | 特布他林 | 喘康速 | 肾上腺素 !(皮质)
`);

/** The same drugs in these forms act slowly, or elsewhere. */
const OTHER_FORMS =
  "patch|patches|transdermal|transderm|nitro (dur|bid)|ointment|cream|rectal|eye|(modified|slow|extended|prolonged) release|贴|软膏|缓释|控释|滴眼";

const RESCUE = new Phrase(NAMES);
const OTHER_FORM = new Phrase(OTHER_FORMS);

export function isRescueName(name: string): boolean {
  const text = spaced(wordsOf(name));
  return RESCUE.occursIn(text) && !OTHER_FORM.occursIn(text);
}
