// Cuts ways wherever they meet, and finds the short gaps between their loose ends.
import { SHORT_STRAIGHT } from '../closing.ts';
import { metresAlong, metresApart } from '../geography.ts';
import type { Place } from '../line.ts';
import { addTo, sumOf } from '../lists.ts';
import type { SourcePoint } from '../source.ts';
import { type Traits, traitsOf } from './tags.ts';
import type { Circuit } from './way.ts';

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

const keyOf = ({ east, north }: Place): string => `${east} ${north}`;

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
  const visits = new Map<string, number>();
  for (const key of keys.flat()) visits.set(key, (visits.get(key) ?? 0) + 1);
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

/** Straights that are not in the file, from each loose end to the nearest ends of other ways. */
export function findGaps(stretches: readonly Stretch[]): Stretch[] {
  const endsWay = ({ point, stretch }: End): boolean =>
    point === stretch.points[0] ? stretch.beginsWay : stretch.endsWay;
  const meetings = [...endsOf(stretches).values()].filter(
    (ends) => ends.length === 1 || sumOf(ends, (end) => Number(endsWay(end))) > 0,
  );
  const rowOf = ([{ point }]: readonly End[]): number => Math.floor(point.north / GAP_DEGREES);
  const rows = new Map<number, End[][]>();
  for (const ends of meetings) addTo(rows, rowOf(ends), ends);
  const gaps = new Map<string, Stretch>();
  for (const loose of meetings.filter((ends) => ends.length === 1)) {
    const [{ point, stretch }] = loose;
    const nearest = [-1, 0, 1]
      .flatMap((step) => rows.get(rowOf(loose) + step) ?? [])
      .map((ends) => ({ ends, metres: metresApart(point, ends[0].point) }))
      // Going back to where the same stretch began is no way on, unless that closes a ring.
      .filter(({ ends, metres }) =>
        ends.some((end) => end.stretch === stretch)
          ? metres > 0 && metres <= SHORT_STRAIGHT.share * stretch.metres
          : true,
      )
      .filter(({ metres }) => metres <= SHORT_STRAIGHT.metres)
      .sort((a, b) => a.metres - b.metres);
    for (const { ends } of nearest.slice(0, GAPS_TRIED_PER_END)) {
      const gap = stretchOf({ ...traitsOf({ points: [point, ends[0].point] }), kind: 'gap' }, 0, 1);
      gaps.set([gap.from, gap.to].sort().join(), gap);
    }
  }
  return [...gaps.values()];
}
