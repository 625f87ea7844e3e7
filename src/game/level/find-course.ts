// Finds a level's course: from its road's surface, or through the points that its maker picked.
import {
  addScaled,
  clamp,
  distance,
  greatest,
  totalsBy,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import { TRACK_LIMITS } from '../track/index.ts';
import { boxOfPoints } from '../world/index.ts';
import { bestTrail, type Trail } from './best-trail.ts';
import { type CentreLine, centreLineOf, evenly } from './centre-line.ts';
import { skeletonsOf } from './skeleton.ts';
import { directionOf, lengthOf } from './stretches.ts';
import {
  boxesRound,
  floorSquareMetres,
  type Ground,
  roadBoxes,
  type Survey,
  survey,
} from './survey.ts';
import { type Step, wayThrough, wayVia } from './ways.ts';

/** A loop is the course if it covers this share of what the longest way from end to end does. */
const LOOP_SHARE = { usual: 0.55, askedFor: 0.25 } as const;
const MOST_ADOPTED = 4;
/** The ground beyond an end of the road is looked at for this far. */
const BEYOND_METRES = 30;
/** A node carries the road on only if it adds this much to its length, and has less ground than this much of it. */
const ADOPTED = { leastGain: 1.15, mostShare: 0.7 } as const;
const LEG_METRES = 40;
/** A way is laid again in legs of these lengths. Each pass takes out kinks that the last left at its joints. */
const RELAID_LEGS_METRES = [40, 68, 52, 76];
const VIA_MARGIN_METRES = 150;

export type CourseKind = 'circuit' | 'stage';

export interface FoundCourse {
  readonly line: CentreLine;
  readonly ground: Ground;
  /** Nodes that were not named as road, but that carry it on. */
  readonly adopted: readonly string[];
  /** It runs through the maker's points, and so the way that they chose. */
  readonly isPicked?: boolean;
}

interface Attempt {
  readonly ground: Ground;
  readonly road: Survey;
  readonly trail: Trail | undefined;
}

function attempt(ground: Ground, kind: CourseKind | undefined): Attempt {
  const road = survey(ground, roadBoxes(ground));
  const share = kind === 'circuit' ? LOOP_SHARE.askedFor : LOOP_SHARE.usual;
  const { plain, mended } = skeletonsOf(road, ground.collision);
  const open = bestTrail(plain, false);
  const loop = (kind === 'stage' ? [] : [plain, mended])
    .map((skeleton) => bestTrail(skeleton, true))
    .find((trail) => trail && trail.worth >= share * (open?.worth ?? 0));
  return { ground, road, trail: loop ?? open };
}

/** The nodes that most of the ground just past each end of a road belongs to. */
function nodesBeyond({ ground, road }: Attempt, { places }: Trail): string[] {
  const { grid } = road;
  const ends = [places, places.toReversed()].map((run) => {
    const end = run[run.length - 1];
    return addScaled(
      vector(),
      end,
      directionOf(run[Math.max(0, run.length - 3)], end),
      BEYOND_METRES / 2,
    );
  });
  return ends.flatMap((end) => {
    const patches = grid.spots
      .flatMap((place, spot) =>
        distance(place, end) < BEYOND_METRES / 2
          ? ground.collision.patches[grid.triangles[spot]]
          : [],
      )
      .filter(({ kind }) => kind !== 'road');
    const counts = totalsBy(
      patches,
      ({ positions }) => ground.nodeOf.get(positions) ?? '',
      () => 1,
    );
    return [...counts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, 2)
      .map(([name]) => name);
  });
}

/** A tunnel or a bridge is often a node of its own, so an open road is tried with what lies past its ends. */
function carryOn(
  first: Attempt,
  kind: CourseKind | undefined,
  groundWith: (nodes: readonly string[]) => Ground,
): [Attempt, string[]] {
  let [best, adopted] = [first, [] as string[]];
  const tried = new Set<string>();
  while (best.trail && !best.trail.isLoop && adopted.length < MOST_ADOPTED) {
    const { trail, ground } = best;
    const tries = [...new Set(nodesBeyond(best, trail))]
      .filter((node) => !tried.has(node) && tried.add(node))
      .filter((node) => floorSquareMetres(ground, node) < ADOPTED.mostShare * trail.worth)
      .map((node) => ({ node, ...attempt(groundWith([...adopted, node]), kind) }))
      .filter(
        ({ trail: next }) =>
          next && next.worth > (next.isLoop ? 1 : ADOPTED.leastGain) * trail.worth,
      );
    const next = greatest(tries, (each) => (each.trail?.isLoop ? 2 : 1) * (each.trail?.worth ?? 0));
    if (!next) break;
    [best, adopted] = [next, [...adopted, next.node]];
  }
  return [best, adopted];
}

const placesIn = (steps: readonly Step[]): Vector[] => steps.map(({ place }) => place);

function relaidInLegs(
  road: Survey,
  steps: readonly Step[],
  isLoop: boolean,
  legMetres: number,
): readonly Step[] {
  const places = placesIn(steps);
  const stride = Math.max(2, Math.round((legMetres * places.length) / lengthOf(places)));
  const isJump = (index: number): boolean => steps[index]?.spot === -1;
  const kept = places.filter((_, index) => {
    const isEnd = !isLoop && (index === 0 || index === places.length - 1);
    const isAtJump = isJump(index) !== isJump(index - 1);
    return isEnd || isAtJump || (!isJump(index) && index % stride === stride >> 1);
  });
  return kept.length < (isLoop ? 5 : 3) ? steps : wayThrough(road, kept, isLoop);
}

function wayAlong(
  road: Survey,
  places: readonly Vector[],
  isLoop: boolean,
  legs = RELAID_LEGS_METRES,
): readonly Step[] {
  const first: readonly Step[] = wayThrough(road, places, isLoop);
  return legs.reduce((steps, legMetres) => relaidInLegs(road, steps, isLoop, legMetres), first);
}

/** Surveys the ground between some places and well beyond them, however coarsely that has to be. */
function surveyAround(ground: Ground, places: readonly Vector[]): Survey {
  const { min, max } = boxOfPoints(places);
  const reach = boxOfPoints([min, max], Math.max(VIA_MARGIN_METRES, distance(min, max) / 2));
  const within = (place: Vector): Vector =>
    vector(
      clamp(place.x, ground.box.min.x, ground.box.max.x),
      0,
      clamp(place.z, ground.box.min.z, ground.box.max.z),
    );
  return survey(ground, [{ min: within(reach.min), max: within(reach.max) }]);
}

/** Traces a rough way finely. */
function lineAlong(ground: Ground, way: readonly Vector[], isLoop: boolean): CentreLine {
  const places = evenly(way, isLoop, LEG_METRES / 2);
  const near = survey(ground, boxesRound(places, LEG_METRES / 2));
  const steps = wayAlong(near, places, isLoop, [LEG_METRES]);
  return centreLineOf(steps, isLoop, near, ground.collision);
}

export function findCourseVia(
  ground: Ground,
  via: readonly Vector[],
  kind: CourseKind | undefined,
): FoundCourse {
  const isLoop = kind !== 'stage';
  const least = isLoop ? 3 : 2;
  if (via.length < least)
    throw new InputError(
      `a ${kind ?? 'circuit'} needs at least ${least} points along its way, not ${via.length}`,
    );
  const way = placesIn(wayVia(surveyAround(ground, via), via, isLoop));
  return { line: lineAlong(ground, way, isLoop), ground, adopted: [], isPicked: true };
}

/** `groundWith` gives the level's ground with some more nodes as road. Returns nothing if no course is there. */
export function findCourseOnRoad(
  groundWith: (nodes: readonly string[]) => Ground,
  kind: CourseKind | undefined,
): FoundCourse | undefined {
  const named = groundWith([]);
  if (roadBoxes(named).length === 0) return undefined;
  const [{ ground, road, trail }, adopted] = carryOn(attempt(named, kind), kind, groundWith);
  if (!trail || lengthOf(trail.places) < TRACK_LIMITS.minLengthMetres / 2) return undefined;
  const { places, isLoop } = trail;
  const steps = wayAlong(road, places, isLoop);
  return { line: centreLineOf(steps, isLoop, road, ground.collision), ground, adopted };
}
