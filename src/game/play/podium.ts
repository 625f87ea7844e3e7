import { addScaled, copy, greatest, vector } from '../../base/math/index.ts';
import type { ReadonlyPose } from '../../kit/camera/index.ts';
import { createRace, type Race } from '../race/index.ts';
import type { Navigation, Track } from '../track/index.ts';
import {
  createFrame,
  dropOnGround,
  type Frame,
  flood,
  frameAt,
  fromFrame,
  NEIGHBOURS,
  spotNear,
  uprightFrame,
} from '../world/index.ts';
import { LocalRace } from './local-race.ts';

/**
 * The podium stands this far past the line, so that the gantry and the other karts are behind it.
 */
const PODIUM_METRES = 10;
const GROUND_REACH = { aboveMetres: 2, belowMetres: 4 } as const;
/** In an arena, it wants this much room on all sides, for the other karts and the camera. */
const ARENA = { roomMetres: 15, searchMetres: 8 };
const ROWS = { karts: 3, asideMetres: 2.8, firstMetres: 6, stepMetres: 3.5 };

type Placement = Pick<ReadonlyPose, 'position' | 'forward' | 'up'>;

/** The steps for first, second and third. Seen from in front, second is on the left. */
const STEPS = [
  { leftMetres: 0, heightMetres: 1.5 },
  { leftMetres: -2.7, heightMetres: 1 },
  { leftMetres: 2.7, heightMetres: 0.6 },
] as const;

export const PODIUM_PLACES = STEPS.length;

export interface Podium {
  readonly frame: Frame;
  /** How far along the main road it stands. */
  readonly metres: number;
  readonly steps: typeof STEPS;
}

const podiums = new WeakMap<Track, Podium>();

function onGround({ world }: Track, frame: Frame): Frame {
  dropOnGround(frame.position, world.collision, GROUND_REACH, frame.up);
  return frame;
}

/** The levellest open ground that is near an arena's start. */
function clearingIn({ grid, roomMetres }: Navigation, start: Frame): Frame {
  const { spots, links, cellMetres } = grid;
  const { costs } = flood(grid, [Math.max(0, spotNear(grid, start.position, ARENA.searchMetres))]);
  const best = greatest(spots.keys(), (spot) => {
    const sides = [...links.subarray(spot * NEIGHBOURS, spot * NEIGHBOURS + 4)];
    const rises = sides.map((next) => Math.abs((spots[next] ?? spots[spot]).y - spots[spot].y));
    const slope = Math.max(...rises) / cellMetres;
    return Math.min(ARENA.roomMetres, roomMetres[spot]) - 40 * slope - costs[spot] / 100;
  });
  return uprightFrame({ position: spots[best ?? -1] ?? start.position, forward: start.forward });
}

function placePodium(track: Track): Podium {
  const { course, navigation, world, look } = track;
  if (!course) {
    const frame = navigation ? clearingIn(navigation, world.start) : world.start;
    return { frame, metres: 0, steps: STEPS };
  }
  const [main] = course.routes;
  const metres = (main.closed ? 0 : course.finishMetres) + PODIUM_METRES;
  const frame = frameAt(createFrame(), main, metres, 0);
  return { frame: look.level ? onGround(track, frame) : frame, metres, steps: STEPS };
}

export function podiumOn(track: Track): Podium {
  const podium = podiums.get(track) ?? placePodium(track);
  podiums.set(track, podium);
  return podium;
}

/** Where a kart watches from: the grid if that is behind the podium, and otherwise a row there. */
function watchingPlace(track: Track, grid: readonly ReadonlyPose[], rank: number): Placement {
  const { course, navigation } = track;
  if (course ? course.routes[0].closed : !navigation) return grid[rank];
  const { frame, metres } = podiumOn(track);
  const leftMetres = ((rank % ROWS.karts) - (ROWS.karts - 1) / 2) * ROWS.asideMetres;
  const backMetres = ROWS.firstMetres + Math.floor(rank / ROWS.karts) * ROWS.stepMetres;
  if (course)
    return onGround(
      track,
      frameAt(createFrame(), course.routes[0], metres - backMetres, leftMetres),
    );
  const position = fromFrame(vector(), frame, vector(leftMetres, 0, -backMetres));
  return onGround(track, { ...frame, position });
}

/**
 * Makes a race with the karts at rest: the first three of `order` on the podium, and the others behind it.
 */
export function createPodiumRace(
  { karts }: Race,
  track: Track,
  order: readonly number[],
): LocalRace {
  const race = createRace(track, { entrants: karts.map(() => ({})) });
  const grid = new LocalRace(race, track).poses;
  const { frame, steps } = podiumOn(track);
  for (const [rank, index] of order.entries()) {
    const kart = race.karts[index];
    const step = steps.at(rank);
    const spot = step ? frame : watchingPlace(track, grid, rank - steps.length);
    addScaled(kart.position, spot.position, frame.left, step?.leftMetres ?? 0);
    addScaled(kart.position, kart.position, frame.up, step?.heightMetres ?? 0);
    copy(kart.forward, spot.forward);
    copy(kart.up, spot.up);
    // The drivers' animations read these fields to choose between cheering and sulking.
    Object.assign(kart.progress, { finished: true, place: rank + 1 });
  }
  return new LocalRace(race, track);
}
