import earcut from 'earcut';
import {
  add,
  addScaled,
  along,
  clamp,
  cross,
  distance,
  dot,
  normalize,
  perpendicular,
  type ReadonlyVector,
  scale,
  subtract,
  type Vector,
  vector,
  wrap,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import type { Edge } from '../world/index.ts';
import {
  addVertices,
  createFrame,
  createPatch,
  frameAt,
  type Patch,
  type PatchVertex,
  SKY,
  type Station,
  stationAt,
} from '../world/index.ts';
import { checkDistances, stationsBetween } from './features.ts';
import type { AreaDefinition } from './format.ts';
import type { Route } from './route.ts';

/**
 * An area lies this far down, under the verges, so that karts drive on the road where they overlap.
 */
const SINK_METRES = 0.06;
const CORNER_SPACING_METRES = 6;
const MAX_CORNERS_IN_RUN = 100;
const MAX_CORNERS = 400;

/** Open ground that a kart may cross in any direction. */
export interface Area {
  readonly name: string | undefined;
  readonly edge: Edge;
  /** The corners run anticlockwise about `up`. */
  readonly outline: readonly Vector[];
  readonly up: Vector;
  /** The distance from the first corner to the furthest. */
  readonly spanMetres: number;
  /** The stretch of the main road that a kart in this area counts as being on. */
  readonly stations: readonly Station[];
  readonly patch: Patch;
}

function outlineNormal(outline: readonly ReadonlyVector[]): Vector {
  const normal = vector();
  outline.forEach((corner, index) => {
    add(normal, normal, cross(vector(), corner, outline[(index + 1) % outline.length]));
  });
  return normalize(normal, normal);
}

function cornersOf(
  part: AreaDefinition['outline'][number],
  main: Route | undefined,
  owner: string,
): Vector[] {
  if (Array.isArray(part)) return [vector(...part)];
  if (!main) throw new InputError(`${owner} is on the road, and an arena has none; give [x, y, z]`);
  checkDistances(owner, part, main);
  const cornerAt = (metres: number): Vector =>
    frameAt(createFrame(), main, metres, part.leftMetres).position;
  if ('atMetres' in part) return [cornerAt(part.atMetres)];
  const runMetres = wrap(part.toMetres - part.fromMetres, main.lengthMetres);
  const steps = clamp(Math.ceil(runMetres / CORNER_SPACING_METRES), 1, MAX_CORNERS_IN_RUN);
  return Array.from({ length: steps + 1 }, (_, step) =>
    cornerAt(part.fromMetres + (runMetres * step) / steps),
  );
}

/** Ear clipping depends on the way round, so a mirror image is turned back before it is cut up. */
function triangulate(uvs: number[], isMirrored = false): number[] {
  if (!isMirrored) return earcut(uvs);
  // Reversing the list reverses the corners, and by swapping u and v it also reflects them.
  return earcut(uvs.toReversed())
    .map((corner) => uvs.length / 2 - 1 - corner)
    .reverse();
}

export function buildArea(
  definition: AreaDefinition,
  index: number,
  main: Route | undefined,
): Area {
  if (main) checkDistances(`areas[${index}]`, definition, main);
  const outline = definition.outline.flatMap((part, partIndex) =>
    cornersOf(part, main, `areas[${index}].outline[${partIndex}]`),
  );
  if (outline.length > MAX_CORNERS) {
    throw new InputError(`areas[${index}].outline has over ${MAX_CORNERS} corners; split the area`);
  }
  const { fromMetres, toMetres } = definition;
  const stations = main
    ? [stationAt(main, fromMetres), ...stationsBetween(main, fromMetres, toMetres)]
    : [];
  const up = outlineNormal(outline);
  if (dot(up, stations[0]?.up ?? SKY) < 0) {
    outline.reverse();
    scale(up, up, -1);
  }

  const across = perpendicular(vector(), up);
  const ahead = cross(vector(), up, across);
  const patch = createPatch('area', definition.surface, index);
  const toVertex = (corner: Vector): PatchVertex => ({
    position: addScaled(vector(), corner, up, -SINK_METRES),
    normal: up,
    u: dot(corner, across),
    v: dot(corner, ahead),
  });
  addVertices(patch, outline.map(toVertex));
  patch.indices.push(...triangulate(patch.uvs, definition.mirrored));
  if (patch.indices.length === 0) {
    throw new InputError(`areas[${index}].outline encloses no ground; move its corners apart`);
  }
  patch.stations.push(...new Array<number>(patch.indices.length / 3).fill(-1));
  const spanMetres = Math.max(...outline.map((corner) => distance(corner, outline[0])));
  return { name: definition.name, edge: definition.edge, outline, up, spanMetres, stations, patch };
}

/** Whether a point lies over the area, at most `heightMetres` above or below its ground. */
export function areaContains(area: Area, point: ReadonlyVector, heightMetres: number): boolean {
  if (distance(point, area.outline[0]) > area.spanMetres + heightMetres) return false;
  const { indices } = area.patch;
  const inward = vector();
  for (let first = 0; first < indices.length; first += 3) {
    const corners = indices.slice(first, first + 3).map((corner) => area.outline[corner]);
    const isInside = corners.every((corner, side) => {
      cross(inward, area.up, subtract(inward, corners[(side + 1) % 3], corner));
      return along(point, corner, inward) >= 0;
    });
    if (isInside) return Math.abs(along(point, corners[0], outlineNormal(corners))) <= heightMetres;
  }
  return false;
}
