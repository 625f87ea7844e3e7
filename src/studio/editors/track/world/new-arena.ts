// What a drawn arena starts with.
import {
  distance,
  greatest,
  lerp,
  mix,
  type ReadonlyVector,
  subtract,
  type Vector,
  vector,
} from '../../../../base/math/index.ts';
import { InputError } from '../../../../base/text/index.ts';
import { spreadOver } from '../../../../game/level/index.ts';
import {
  areaContains,
  buildArea,
  type Track,
  type TrackFile,
  validateTrack,
} from '../../../../game/track/index.ts';
import { boundsOfMesh, buildCollisionMesh } from '../../../../game/world/index.ts';
import { positionOf } from '../shaping.ts';
import { degreesOf } from './world-tools.ts';

const SPAWNS = 6;
const BOXES = 6;
/** A place is at least this far from the wall. */
const ROOM_METRES = 5;
const SAMPLES_ACROSS = 24;
const BOUNDS_MARGIN = { belowMetres: 10, aboveMetres: 60 };

/** Makes an arena of one area, with boxes in its corners and spawns further in, clear of reshaping. */
export function arenaWithin(
  head: Omit<TrackFile, 'points'>,
  corners: readonly ReadonlyVector[],
): TrackFile {
  const areas = [{ surface: 'road' as const, outline: corners.map(positionOf) }];
  const file: TrackFile = { ...head, kind: 'arena', points: [], areas };
  const area = buildArea(validateTrack(file).areas[0], 0, undefined);
  const { min, max } = boundsOfMesh(buildCollisionMesh([area.patch]));
  const middle = mix(vector(), min, max, 0.5);
  const hasRoom = ({ x, z }: ReadonlyVector): boolean =>
    [-ROOM_METRES, ROOM_METRES].every((right) =>
      [-ROOM_METRES, ROOM_METRES].every((down) =>
        areaContains(area, vector(x + right, 0, z + down), 1),
      ),
    );
  const free = Array.from({ length: SAMPLES_ACROSS ** 2 }, (_, index) => {
    const [across, down] = [index % SAMPLES_ACROSS, Math.floor(index / SAMPLES_ACROSS)];
    const shareOf = (step: number): number => (step + 0.5) / SAMPLES_ACROSS;
    return vector(lerp(min.x, max.x, shareOf(across)), 0, lerp(min.z, max.z, shareOf(down)));
  }).filter(hasRoom);
  if (free.length < SPAWNS + BOXES)
    throw new InputError('the arena has no room for karts; move its corners apart');
  const outermost = greatest(free, (place) => distance(middle, place)) as Vector;
  const places = spreadOver(free, outermost, SPAWNS + BOXES);
  return {
    ...file,
    spawns: places.slice(BOXES).map((place) => ({
      position: positionOf(place),
      turnDegrees: degreesOf(subtract(vector(), middle, place)),
    })),
    zones: places.slice(0, BOXES).map((place) => ({ kind: 'box', position: positionOf(place) })),
  };
}

export function boundsRound({ world }: Track): NonNullable<TrackFile['bounds']> {
  const { min, max } = boundsOfMesh(world.collision);
  return {
    min: positionOf({ ...min, y: min.y - BOUNDS_MARGIN.belowMetres }),
    max: positionOf({ ...max, y: max.y + BOUNDS_MARGIN.aboveMetres }),
  };
}
