// The short straights that could close the holes in a map.
import { isShortStraight, SHORT_STRAIGHT } from '../closing.ts';
import { bearingBetween, LEAST_METRES_PER_DEGREE_NORTH, metresApart } from '../geography.ts';
import { alignment, type Place } from '../line.ts';
import { type End, endsOf, type Stretch, stretchOf } from './stretches.ts';
import { traitsOf } from './tags.ts';

/** For each loose end: so many other loose ends, and so many places where ways meet. */
const TRIED_OF_EACH = 2;
/** No two points this far apart in latitude are within a short straight of each other. */
const GAP_DEGREES = SHORT_STRAIGHT.metres / LEAST_METRES_PER_DEGREE_NORTH;
const AHEAD_COSINE = 0.5;

/** The direction in which a stretch would run on beyond this end. */
function outwardAt({ point, stretch: { points } }: End): Place {
  return bearingBetween(point === points[0] ? points[1] : points[points.length - 2], point);
}

function targetsOf(loose: End, meetings: readonly End[][]): End[][] {
  const { point, stretch } = loose;
  const near = meetings
    .filter(([other]) => other !== loose && Math.abs(other.point.north - point.north) < GAP_DEGREES)
    .map((ends) => ({ ends, metres: metresApart(point, ends[0].point) }))
    // Going back to where the same stretch began is no way on, unless that closes a ring.
    .filter(({ ends, metres }) =>
      isShortStraight(
        metres,
        ends.some((end) => end.stretch === stretch) ? stretch.metres : Infinity,
      ),
    )
    .sort((a, b) => a.metres - b.metres)
    .map(({ ends }) => ends);
  const isAhead = ([other]: End[]): boolean =>
    alignment(outwardAt(loose), bearingBetween(point, other.point)) > AHEAD_COSINE;
  return [
    ...near.filter((ends) => ends.length === 1).slice(0, TRIED_OF_EACH),
    ...near.filter((ends) => ends.length > 1 && isAhead(ends)).slice(0, TRIED_OF_EACH),
  ];
}

export function findGaps(stretches: readonly Stretch[]): Stretch[] {
  const meetings = [...endsOf(stretches).values()];
  const looseEnds = meetings.filter((ends) => ends.length === 1).flat();
  const gaps = new Map<string, Stretch>();
  for (const loose of looseEnds) {
    for (const [target, ...others] of targetsOf(loose, meetings)) {
      const traits = traitsOf({ points: [loose.point, target.point] });
      const gap = stretchOf({ ...traits, kind: 'gap' }, 0, 1);
      const turnsBack =
        others.length === 0 &&
        !loose.stretch.traits.isOneWay &&
        alignment(outwardAt(loose), outwardAt(target)) > AHEAD_COSINE;
      gaps.set([gap.from, gap.to].sort().join(), { ...gap, turnsBack });
    }
  }
  return [...gaps.values()];
}
