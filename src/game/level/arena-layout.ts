// Chooses an arena's bounds, spawns and boxes, where its level does not mark them.
import {
  clamp,
  distance,
  greatest,
  mix,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import type { TrackFile } from '../track/index.ts';
import { type Box, boxOfPoints, SPAWN_COUNT, turnDegreesOf } from '../world/index.ts';
import { roundedTriple } from './centre-line.ts';
import { piecesOf } from './skeleton.ts';
import { spreadOver } from './spread.ts';
import { type Ground, survey, triangleBox } from './survey.ts';

/** Levels often stand on a vast plane of a few triangles. A triangle that spans this share of the level is part of it. */
const VAST_SHARE_OF_LEVEL = 0.2;
const MARGIN_METRES = 12;
const HEADROOM_METRES = 20;
const WANTED_ROOM_METRES = [5, 3, 1.5];
const SQUARE_METRES_A_BOX = 1500;
const BOX_COUNT = { least: 6, most: 32 } as const;

/** The box round what has been built, which leaves out a plane that only runs to the horizon. */
function builtBox(ground: Ground): Box {
  const { box } = ground;
  const vastMetres = VAST_SHARE_OF_LEVEL * distance(box.min, box.max);
  const corners = ground.collision.patches.flatMap((_, triangle) => {
    const { min, max } = triangleBox(ground, triangle);
    return distance(min, max) < vastMetres ? [min, max] : [];
  });
  const built = boxOfPoints(corners, MARGIN_METRES);
  // A small room is all large triangles, and then the whole of it counts.
  const isWhole = corners.length === 0 || distance(box.min, box.max) < 40 * MARGIN_METRES;
  return isWhole ? boxOfPoints([box.min, box.max], 1) : built;
}

export function layOutArena(
  ground: Ground,
  given: TrackFile['bounds'],
): Required<Pick<TrackFile, 'bounds' | 'spawns' | 'zones'>> {
  const { min, max } = given
    ? { min: vector(...given.min), max: vector(...given.max) }
    : builtBox(ground);
  const map = survey(ground, [{ min, max }]);
  const { spots, cellMetres } = map.grid;
  const edgeMetres = ({ x, z }: Vector): number =>
    Math.min(x - min.x, max.x - x, z - min.z, max.z - z);
  const isInside = (place: Vector): boolean =>
    edgeMetres(place) > (given ? 3 : 0) && place.y >= min.y - 1 && place.y <= max.y;
  const pieces = piecesOf(map, (spot) =>
    isInside(spots[spot]) && map.roomMetres[spot] > cellMetres ? 0 : -1,
  );
  const floor = greatest(pieces, ({ length }) => length) ?? [];
  const middle = mix(vector(), min, max, 0.5);
  const places = WANTED_ROOM_METRES.map((metres) =>
    floor
      .filter((spot) => map.roomMetres[spot] >= metres && edgeMetres(spots[spot]) >= 3 * metres)
      .map((spot) => spots[spot]),
  ).find(({ length }) => length >= 4 * SPAWN_COUNT);
  if (!places)
    throw new InputError(
      'the level has no floor that is wide enough for karts; give a larger scale',
    );
  const boxes = clamp(
    Math.round((floor.length * cellMetres ** 2) / SQUARE_METRES_A_BOX),
    BOX_COUNT.least,
    BOX_COUNT.most,
  );
  const picked = spreadOver(
    places,
    greatest(places, (place) => -distance(place, middle)) as Vector,
    SPAWN_COUNT + boxes,
  );
  // The picks are dealt out in turn, so that both spawns and boxes are spread over the whole floor.
  const isSpawn = (index: number): boolean =>
    index % 2 === 0 ? index < 2 * SPAWN_COUNT : index > 2 * boxes;
  const spawns = picked
    .filter((_, index) => isSpawn(index))
    .slice(0, SPAWN_COUNT)
    .map((place) => ({
      position: roundedTriple(place),
      turnDegrees: Math.round(turnDegreesOf(subtract(vector(), middle, place))) + 0,
    }));
  const zones = picked
    .filter((_, index) => !isSpawn(index))
    .map((place) => ({ kind: 'box' as const, position: roundedTriple(place) }));
  const lowest = floor.reduce((least, spot) => Math.min(least, spots[spot].y), Infinity);
  const bounds = given ?? {
    min: roundedTriple(vector(min.x, lowest - 4, min.z)),
    max: roundedTriple(vector(max.x, max.y + HEADROOM_METRES, max.z)),
  };
  return { bounds, spawns, zones };
}
