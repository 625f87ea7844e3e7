import { vi } from 'vitest';

/** Gives the test a `localStorage`, and returns the map that holds its items. */
export function stubLocalStorage(initial = {}) {
  const items = new Map(Object.entries(initial));
  vi.stubGlobal('localStorage', {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  });
  return items;
}
