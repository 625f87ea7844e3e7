// Cuts ways wherever they meet, and finds the short gaps between their loose ends.
import { addTo, totalsBy } from '../../../../base/math/index.ts';
import { InputError } from '../../../../base/text/index.ts';
import { metresAlong } from '../geography.ts';
import type { SourcePoint } from '../source.ts';
import { keyOf } from './snap.ts';
import type { Traits } from './tags.ts';
import type { Circuit } from './way.ts';

export const MAX_ROADS = 2000;

/** A part of one way that meets no other between its ends. */
export interface Stretch {
  readonly traits: Traits;
  readonly points: readonly SourcePoint[];
  readonly metres: number;
  /** The keys of its first and last points. */
  readonly from: string;
  readonly to: string;
  /** Whether its way begins with it, and ends with it, leaving aside what overlaps another way. */
  beginsWay: boolean;
  endsWay: boolean;
  readonly circuits: Set<Circuit>;
  /** Of a gap: a two-way road goes on from it in the direction from which it came. */
  readonly turnsBack?: boolean;
}

export function checkRoadCount(count: number): void {
  if (count <= MAX_ROADS) return;
  throw new InputError(
    `the map has over ${MAX_ROADS} roads between junctions; export only the circuit's ways`,
  );
}

export function stretchOf(traits: Traits, first: number, last: number): Stretch {
  const { points: all, memberships = [] } = traits.way;
  const points = all.slice(first, last + 1);
  return {
    traits,
    points,
    metres: metresAlong(points),
    from: keyOf(all[first]),
    to: keyOf(all[last]),
    beginsWay: first === 0,
    endsWay: last === all.length - 1,
    circuits: new Set(memberships.map(({ circuit }) => circuit)),
  };
}

/** Where ways overlap, as when each layout is drawn whole, the stretch is the first way's. */
export function cutWays(ways: readonly Traits[]): Stretch[] {
  const keys = ways.map(({ way }) => way.points.map(keyOf));
  const visits = totalsBy(
    keys.flat(),
    (key) => key,
    () => 1,
  );
  const stretches = new Map<string | number, Stretch>();
  for (const [index, traits] of ways.entries()) {
    let first = 0;
    let before: Stretch | undefined;
    for (const [at, key] of keys[index].entries()) {
      if (at === 0 || (visits.get(key) === 1 && at < keys[index].length - 1)) continue;
      const stretch = stretchOf(traits, first, at);
      const id = at - first === 1 ? [stretch.from, key].sort().join() : stretches.size;
      first = at;
      const twin = stretches.get(id);
      if (twin) {
        for (const circuit of stretch.circuits) twin.circuits.add(circuit);
        if (before) before.endsWay = true;
        before = undefined;
      } else if (stretch.metres > 0) {
        stretch.beginsWay = before === undefined;
        stretches.set(id, stretch);
        before = stretch;
      }
    }
  }
  return [...stretches.values()];
}

export interface End {
  readonly point: SourcePoint;
  readonly stretch: Stretch;
}

/** The ends of stretches, grouped by the point where they meet. A loose end is alone. */
export function endsOf(stretches: readonly Stretch[]): Map<string, End[]> {
  const ends = new Map<string, End[]>();
  for (const stretch of stretches) {
    addTo(ends, stretch.from, { point: stretch.points[0], stretch });
    addTo(ends, stretch.to, { point: stretch.points[stretch.points.length - 1], stretch });
  }
  return ends;
}
