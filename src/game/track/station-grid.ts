import { distanceSquared, type ReadonlyVector } from '../../base/math/index.ts';
import type { Station } from '../world/index.ts';
import type { Route } from './route.ts';

const CELL_METRES = 32;

/** Finds the stations near a point without visiting them all. */
export interface StationGrid {
  near(point: ReadonlyVector, radiusMetres: number): Station[];
  nearest(point: ReadonlyVector, radiusMetres: number): Station | undefined;
}

const cellOf = (metres: number): number => Math.floor(metres / CELL_METRES);
const keyOf = (x: number, y: number, z: number): number => (x * 16384 + y) * 16384 + z;

export function createStationGrid(routes: readonly Route[]): StationGrid {
  const cells = new Map<number, Station[]>();
  for (const station of routes.flatMap((route) => route.stations)) {
    const { x, y, z } = station.position;
    const key = keyOf(cellOf(x), cellOf(y), cellOf(z));
    if (!cells.get(key)?.push(station)) cells.set(key, [station]);
  }

  function near(point: ReadonlyVector, radius: number): Station[] {
    const found: Station[] = [];
    for (let x = cellOf(point.x - radius); x <= cellOf(point.x + radius); x++) {
      for (let y = cellOf(point.y - radius); y <= cellOf(point.y + radius); y++) {
        for (let z = cellOf(point.z - radius); z <= cellOf(point.z + radius); z++) {
          for (const station of cells.get(keyOf(x, y, z)) ?? []) {
            if (distanceSquared(station.position, point) <= radius * radius) found.push(station);
          }
        }
      }
    }
    return found;
  }

  return { near, nearest: (point, radius) => nearestOf(near(point, radius), point) };
}

export function nearestOf<Place extends Pick<Station, 'position'>>(
  places: readonly Place[],
  point: ReadonlyVector,
): Place | undefined {
  let nearest: Place | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const place of places) {
    const square = distanceSquared(place.position, point);
    if (square < least) [nearest, least] = [place, square];
  }
  return nearest;
}
