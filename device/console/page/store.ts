import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside any component. */
export class Store<Value> {
  readonly #listeners = new Set<(value: Value) => void>();
  value: Value;

  constructor(value: Value) {
    this.value = value;
  }

  set(value: Value): void {
    this.value = value;
    for (const listener of this.#listeners) listener(value);
  }

  watch(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    listener(this.value);
    return () => this.#listeners.delete(listener);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, show] = useState(store.value);
  useLayoutEffect(() => store.watch(show), [store]);
  return store.value;
}

/** A choice that this browser remembers, if it allows storage at all. */
export function preference(name: string): Store<string | null> {
  const key = `nuan.${name}`;
  const store = new Store(quietly(() => localStorage.getItem(key)));
  store.watch((value) => value !== null && quietly(() => localStorage.setItem(key, value)));
  return store;
}

function quietly<Result>(act: () => Result): Result | null {
  try {
    return act();
  } catch {
    return null;
  }
}
