// What the device knows of him and has promised him. Each comes through a reader that leaves out what is private.
import { promisesForFamily } from "../../reflex-rules/promises/book.ts";
import { type FactView, readMemory } from "../mind/memory/reader.ts";
import type { Fact, Facts, OpenPromise } from "./api.ts";
import type { Home } from "./home.ts";
import { instantOf } from "./today.ts";

export async function factsOf({ dir, config: { person }, clock }: Home): Promise<Facts> {
  const { facts, questions } = await readMemory(dir, person, clock);
  const factOf = ({ atMs, ...fact }: FactView): Fact => ({ ...fact, at: instantOf(atMs, person.timezone) });
  return { facts: facts.map(factOf), clashes: questions.map((question) => question.facts.map(factOf)) };
}

export async function promisesOf({ guardian, config }: Home): Promise<OpenPromise[]> {
  const { state } = await guardian.view();
  return promisesForFamily(state.promises).map(({ dueWallMs, ...promise }) => ({
    ...promise,
    due: instantOf(dueWallMs, config.person.timezone),
  }));
}
