import { distance, greatest, type Vector } from '../../base/math/index.ts';

/** Picks places one by one, each as far as it can be from those before. */
export function spreadOver(places: readonly Vector[], first: Vector, count: number): Vector[] {
  const picked = [first];
  const gaps = places.map((place) => distance(place, first));
  while (picked.length < Math.min(count, places.length)) {
    const next = places[greatest(gaps.keys(), (index) => gaps[index]) as number];
    for (const [index, place] of places.entries())
      gaps[index] = Math.min(gaps[index], distance(place, next));
    picked.push(next);
  }
  return picked;
}
