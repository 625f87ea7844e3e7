import { addScaled, type Vector, vector } from '../../../base/math/index.ts';
import { reachMetres, type Station } from '../../../game/world/index.ts';
import type { Terrain } from './terrain.ts';

export interface Placed<Name> {
  readonly name: Name;
  readonly position: Vector;
  readonly headingRadians: number;
  readonly scale: number;
  readonly tint: string;
}

export function beside(station: Station, side: number, asideMetres: number): Vector {
  const leftMetres = side * (reachMetres(station, side) + asideMetres);
  return addScaled(vector(), station.position, station.left, leftMetres);
}

/** Moves a point onto the terrain, and returns whether it is dry and far enough from every road. */
export function placeOnTerrain(
  terrain: Terrain,
  point: Vector,
  clearMetres: number,
  canStandInSea = false,
): boolean {
  point.y = terrain.heightAt(point.x, point.z);
  const isDry = canStandInSea || terrain.isFlat || point.y > terrain.waterLevelMetres + 1;
  return isDry && terrain.clearanceAt(point.x, point.z) >= clearMetres;
}
