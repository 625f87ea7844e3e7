// Sums and groups of lists. Node 20 has no Map.groupBy.

export function sumOf<Item>(
  items: readonly Item[],
  measure: (item: Item, index: number) => number,
): number {
  return items.reduce((sum, item, index) => sum + measure(item, index), 0);
}

/** The first item with the greatest value. */
export function greatest<Item>(
  items: Iterable<Item>,
  measure: (item: Item) => number,
): Item | undefined {
  let best: Item | undefined;
  let most = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const value = measure(item);
    if (value > most) [best, most] = [item, value];
  }
  return best;
}

/** The sum of the values under each key. */
export function totalsBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  measure: (item: Item) => number,
): Map<Key, number> {
  const totals = new Map<Key, number>();
  for (const item of items) totals.set(keyOf(item), (totals.get(keyOf(item)) ?? 0) + measure(item));
  return totals;
}

/** Adds items to the list under a key. */
export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, ...items: Item[]): void {
  const group = groups.get(key);
  if (group) group.push(...items);
  else groups.set(key, items);
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

/** Returns the middle value, or the upper of two middle values. An empty list gives 0. */
export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1] ?? 0;
}
