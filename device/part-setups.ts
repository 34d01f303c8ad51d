// What each of the other parts is told of the home when it starts.
import { join, resolve } from "node:path";
import { DEFAULT_PHRASES } from "./ears/phrases.ts";
import type { Config } from "./home/config.ts";
import { HEARING_KEYS } from "./home/hearing-config.ts";
import { MODELS_FOLDER } from "./home/home.ts";
import { MIND_KEYS } from "./home/mind-config.ts";
import { SPEECH_KEYS } from "./home/speech-config.ts";
import type { EarsSetup } from "./messages/ears.ts";
import type { MindSetup } from "./messages/mind.ts";
import type { SpeechSetup } from "./messages/speech.ts";

function pick<Keys extends object>(config: Config, keys: Keys): Pick<Config, keyof Keys & keyof Config> {
  return Object.fromEntries(Object.entries(config).filter(([key]) => key in keys)) as Config;
}

function folders(homeDir: string, modelsDir: string | undefined): { homeDir: string; modelsDir?: string } {
  return { homeDir: resolve(homeDir), modelsDir: modelsDir && resolve(modelsDir) };
}

export function mindSetupOf(config: Config, homeDir: string, modelsDir: string | undefined): MindSetup {
  const { name, language, timezone } = config.person;
  return {
    ...pick(config, MIND_KEYS),
    ...folders(homeDir, modelsDir),
    person: { name, language, timezone },
    contacts: config.contacts.map((contact) => contact.name),
    relations: config.contacts.map((contact) => contact.relation ?? null),
    medicines: config.medicines.map(({ name, called, purpose }) => ({ name, called, purpose })),
  };
}

/** A home's wake phrases replace the default. Its help phrases are added: a default cry is never switched off. */
export function earsSetupOf(config: Config, homeDir: string, modelsDir: string | undefined): EarsSetup {
  const { language } = config.person;
  const { wake, help } = DEFAULT_PHRASES[language];
  return {
    ...pick(config, HEARING_KEYS),
    homeDir: resolve(homeDir),
    modelsDir: resolve(modelsDir ?? join(homeDir, MODELS_FOLDER)),
    language,
    wakePhrases: config.phrases?.wake ?? wake,
    helpPhrases: [...new Set([...help, ...(config.phrases?.help ?? [])])],
  };
}

export function speechSetupOf(
  config: Config,
  homeDir: string,
  modelsDir: string | undefined,
  needs: SpeechSetup["needs"],
): SpeechSetup {
  return { ...pick(config, SPEECH_KEYS), ...folders(homeDir, modelsDir), language: config.person.language, needs };
}

/** What the post office is opened with. It is opened afresh when this changes. */
export function postSetupOf({ contacts, person, responder }: Config): unknown[] {
  return [contacts, person.language, responder?.uplink?.relay && responder];
}
