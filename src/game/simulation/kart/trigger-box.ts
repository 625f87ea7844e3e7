import { along, cross, dot, type ReadonlyVector, vector } from '../../../base/math/index.ts';
import type { Zone } from '../../world/index.ts';
import type { Kart } from '../state.ts';
import { TRIGGER_BOX } from '../tuning.ts';
import { centreOf } from './body.ts';

const { halfWidthMetres, halfHeightMetres, halfLengthMetres } = TRIGGER_BOX;

/** The distance from the centre of a kart's trigger box to a corner. */
export const TRIGGER_REACH_METRES = Math.sqrt(
  halfWidthMetres * halfWidthMetres +
    halfHeightMetres * halfHeightMetres +
    halfLengthMetres * halfLengthMetres,
);

const centre = vector();
const left = vector();

/**
 * Whether two things are on the same face of the road. Things on opposite faces are close in space,
 * but must not touch each other.
 */
export function onSameFace(first: Pick<Kart, 'up'>, second: Pick<Kart, 'up'>): boolean {
  return dot(first.up, second.up) > 0;
}

function overlapsAlong(
  kart: Kart,
  zone: Zone,
  axis: ReadonlyVector,
  zoneHalfMetres: number,
): boolean {
  const kartHalfMetres =
    Math.abs(dot(left, axis)) * halfWidthMetres +
    Math.abs(dot(kart.up, axis)) * halfHeightMetres +
    Math.abs(dot(kart.forward, axis)) * halfLengthMetres;
  return Math.abs(along(centre, zone.position, axis)) <= zoneHalfMetres + kartHalfMetres;
}

/** Tests the zone's three axes only, which errs by a few centimetres in the driver's favour. */
export function touchesZone(kart: Kart, zone: Zone): boolean {
  centreOf(centre, kart);
  cross(left, kart.up, kart.forward);
  return (
    onSameFace(kart, zone) &&
    overlapsAlong(kart, zone, zone.forward, zone.halfSize.z) &&
    overlapsAlong(kart, zone, zone.left, zone.halfSize.x) &&
    overlapsAlong(kart, zone, zone.up, zone.halfSize.y)
  );
}

export function touchesBall(kart: Kart, position: ReadonlyVector, radiusMetres: number): boolean {
  centreOf(centre, kart);
  cross(left, kart.up, kart.forward);
  const aside = Math.max(0, Math.abs(along(position, centre, left)) - halfWidthMetres);
  const above = Math.max(0, Math.abs(along(position, centre, kart.up)) - halfHeightMetres);
  const ahead = Math.max(0, Math.abs(along(position, centre, kart.forward)) - halfLengthMetres);
  return aside * aside + above * above + ahead * ahead <= radiusMetres * radiusMetres;
}
