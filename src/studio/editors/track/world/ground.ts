// What a line of sight meets: a part of the level, or ground to stand something on.
import { Box3, Ray, Triangle, Vector3 } from 'three';
import {
  addScaled,
  along,
  distanceSquared,
  greatest,
  length,
  type ReadonlyVector,
  type Vector,
  vector,
} from '../../../../base/math/index.ts';
import {
  isReflected,
  type MeshPart,
  nearestOf,
  type Route,
  type Track,
  useOf,
} from '../../../../game/track/index.ts';
import type { Station } from '../../../../game/world/index.ts';
import type { Pixel } from '../../parts/gestures.ts';
import type { Projection, SightLine } from '../../parts/orbit.ts';
import type { Built } from '../building.ts';

/** Things stand on faces up to about 70° steep. This is the cosine. */
const STEEPEST_COSINE = 0.35;

interface Triangles {
  readonly positions: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
}

interface Hit {
  readonly metres: number;
  readonly isFlat: boolean;
}

const boxes = new WeakMap<Triangles, Box3>();
const [triangle, point] = [new Triangle(), new Vector3()];

/** `factors` take the triangles into the world. A face that is seen from behind may not be drawn. */
function hitsOn(
  triangles: Triangles,
  { origin, direction }: SightLine,
  isOneSided: boolean,
  factors = new Vector3(1, 1, 1),
): Hit[] {
  const { positions, indices } = triangles;
  const ray = new Ray(
    new Vector3().copy(origin).divide(factors),
    new Vector3().copy(direction).divide(factors).normalize(),
  );
  const box = boxes.get(triangles) ?? new Box3().setFromArray(positions).expandByScalar(1e-4);
  boxes.set(triangles, box);
  if (!ray.intersectsBox(box)) return [];
  const hits: Hit[] = [];
  const { a, b, c } = triangle;
  for (let corner = 0; corner < indices.length; corner += 3) {
    a.fromArray(positions, 3 * indices[corner]);
    b.fromArray(positions, 3 * indices[corner + 1]);
    c.fromArray(positions, 3 * indices[corner + 2]);
    if (!ray.intersectTriangle(a, b, c, isOneSided, point)) continue;
    const metres = point.distanceTo(ray.origin) * factors.y;
    hits.push({ metres, isFlat: Math.abs(triangle.getNormal(point).y) > STEEPEST_COSINE });
  }
  return hits;
}

function levelHits({ look: { level } }: Track, sight: SightLine): (Hit & { part: MeshPart })[] {
  if (!level) return [];
  const { model, frame } = level;
  const factors = new Vector3(isReflected(frame) ? -1 : 1, 1, 1).multiplyScalar(length(frame.up));
  return model.parts.flatMap((part) =>
    hitsOn(part, sight, !model.mesh.materials[part.material].isDoubleSided, factors).map((hit) => ({
      ...hit,
      part,
    })),
  );
}

export function partAt(track: Track, sight: SightLine): MeshPart | undefined {
  return greatest(levelHits(track, sight), ({ metres }) => -metres)?.part;
}

/**
 * Gives the first ground in sight. With `nearHeightMetres` it gives that which is nearest to this
 * height, so that what is dragged through a tunnel does not leap onto its roof.
 */
export function groundAt(
  { definition: { level }, track }: Built,
  sight: SightLine,
  nearHeightMetres?: number,
): Vector | undefined {
  const mesh = track.look.level?.model.mesh;
  const places = [
    ...levelHits(track, sight).filter(
      ({ part }) => mesh && level && useOf(mesh, part, level).role !== 'scenery',
    ),
    ...track.patches.flatMap((patch) => (patch.kind === 'wall' ? [] : hitsOn(patch, sight, false))),
  ].flatMap(({ metres, isFlat }) =>
    isFlat ? addScaled(vector(), sight.origin, sight.direction, metres) : [],
  );
  return greatest(places, (place) =>
    nearHeightMetres === undefined
      ? -distanceSquared(place, sight.origin)
      : -Math.abs(place.y - nearHeightMetres),
  );
}

const nearestStation = ({ stations }: Route, place: ReadonlyVector): Station =>
  nearestOf(stations.slice(0, -1), place) as Station;

/** The place under a pixel. Where there is no ground, it is level with the nearest road. */
export function placeAt(built: Built, pixel: Pixel, view: Projection): ReadonlyVector | undefined {
  const ground = groundAt(built, view.rayThrough(pixel));
  if (ground) return ground;
  const { course, world } = built.track;
  const rough = view.toPlane(pixel, world.start.position.y);
  if (!rough || !course) return rough;
  return view.toPlane(pixel, nearestStation(course.routes[0], rough).position.y);
}

export interface Beside {
  readonly metres: number;
  readonly leftMetres: number;
  readonly forward: ReadonlyVector;
}

/** Says where a place is, measured along and across the nearest part of a road. */
export function besideRoad(route: Route, place: ReadonlyVector): Beside {
  const { metres, position, left, forward } = nearestStation(route, place);
  return { metres: Math.floor(metres), leftMetres: along(place, position, left), forward };
}
