import type { Edit, Preview, Settings } from "../../api.ts";

/** The settings, and the ways to change them. */
export interface Editing {
  settings: Settings;
  preview: (edit: Edit) => Promise<Preview>;
  save: (edit: Edit) => Promise<void>;
}

/** An empty field leaves its key out. */
export function orNothing(text: string): string | undefined {
  return text === "" ? undefined : text;
}

export function numberOrNothing(text: string): number | undefined {
  return text === "" ? undefined : Number(text);
}

export function replaced<Item>(items: Item[], index: number, item: Item): Item[] {
  return items.map((each, at) => (at === index ? item : each));
}
