import { useSyncExternalStore } from 'react';

/** A value outside React. Returns a hook that reads it, and a function that sets it from anywhere. */
export function createStore<T>(value: T): [use: () => T, set: (next: T) => void] {
  const listeners = new Set<() => void>();
  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  function set(next: T): void {
    value = next;
    for (const listener of listeners) listener();
  }
  return [() => useSyncExternalStore(subscribe, () => value), set];
}
