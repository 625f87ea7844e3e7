// Cuts ways wherever they meet, and finds the short gaps between their loose ends.
import { InputError } from '../../../text/index.ts';
import { isShortStraight, SHORT_STRAIGHT } from '../closing.ts';
import { metresAlong, metresApart } from '../geography.ts';
import { addTo, totalsBy } from '../lists.ts';
import type { SourcePoint } from '../source.ts';
import { keyOf } from './snap.ts';
import { type Traits, traitsOf } from './tags.ts';
import type { Circuit } from './way.ts';

export const MAX_ROADS = 2000;
const GAPS_TRIED_PER_END = 3;
/** No two points this far apart in latitude are within a short straight of each other. */
const GAP_DEGREES = SHORT_STRAIGHT.metres / 110_000;

/** A part of one way that meets no other between its ends. */
export interface Stretch {
  readonly traits: Traits;
  readonly points: readonly SourcePoint[];
  readonly metres: number;
  /** The keys of its first and last points. */
  readonly from: string;
  readonly to: string;
  /** Whether it is its way's first part, and its last. */
  readonly beginsWay: boolean;
  readonly endsWay: boolean;
  readonly circuits: Set<Circuit>;
}

export function checkRoadCount(count: number): void {
  if (count <= MAX_ROADS) return;
  throw new InputError(
    `the map has over ${MAX_ROADS} roads between junctions; export only the circuit's ways`,
  );
}

function stretchOf(traits: Traits, first: number, last: number): Stretch {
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
    for (const [at, key] of keys[index].entries()) {
      if (at === 0 || (visits.get(key) === 1 && at < keys[index].length - 1)) continue;
      const stretch = stretchOf(traits, first, at);
      const id = at - first === 1 ? [stretch.from, key].sort().join() : stretches.size;
      first = at;
      const twin = stretches.get(id);
      if (twin) for (const circuit of stretch.circuits) twin.circuits.add(circuit);
      else if (stretch.metres > 0) stretches.set(id, stretch);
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

/** Straights that are not in the file, from each loose end to the nearest ends and junctions. */
export function findGaps(stretches: readonly Stretch[]): Stretch[] {
  const meetings = [...endsOf(stretches).values()].filter((ends) => ends.length !== 2);
  // Each road has two ends, so this refuses a heap of scraps before they are compared.
  checkRoadCount(meetings.length / 2);
  const gaps = new Map<string, Stretch>();
  for (const [{ point, stretch }] of meetings.filter((ends) => ends.length === 1)) {
    const nearest = meetings
      .filter(
        ([other]) =>
          other.point !== point && Math.abs(other.point.north - point.north) < GAP_DEGREES,
      )
      .map((ends) => ({ ends, metres: metresApart(point, ends[0].point) }))
      // Going back to where the same stretch began is no way on, unless that closes a ring.
      .filter(({ ends, metres }) =>
        isShortStraight(
          metres,
          ends.some((end) => end.stretch === stretch) ? stretch.metres : Infinity,
        ),
      )
      .sort((a, b) => a.metres - b.metres);
    for (const { ends } of nearest.slice(0, GAPS_TRIED_PER_END)) {
      const gap = stretchOf({ ...traitsOf({ points: [point, ends[0].point] }), kind: 'gap' }, 0, 1);
      gaps.set([gap.from, gap.to].sort().join(), gap);
    }
  }
  return [...gaps.values()];
}
