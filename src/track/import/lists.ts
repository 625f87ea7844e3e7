// Small sums over lists, which the search for a lap needs at every turn.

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

/** Adds an item to the list under a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
