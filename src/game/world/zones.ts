import { along, length, type ReadonlyVector, type Vector } from '../../base/math/index.ts';
import { type Bvh, buildBvh } from './bvh.ts';
import type { Frame } from './frame.ts';

/** What a zone does to a kart that enters it. */
export type ZoneEffect =
  /** Pads and rings give a boost, and a box gives an item. */
  | { readonly kind: 'pad' | 'ring' | 'box' }
  | { readonly kind: 'find'; readonly name: string }
  /** A kicker brings a kart on a ramp up to this speed. */
  | { readonly kind: 'kicker'; readonly launchMph: number }
  /** A launch zone starts a flight. `path` is an index into the world's `flightPaths`. */
  | { readonly kind: 'launch'; readonly path: number }
  /** Karts inside fall along `down`. Without it, they fall towards the surface that they are on. */
  | { readonly kind: 'gravity'; readonly down: ReadonlyVector | undefined };

/** A box in world coordinates. `position` is its centre. */
export interface ZoneBox extends Frame {
  /** Half of its size along `left`, `up` and `forward`. */
  readonly halfSize: Vector;
  /** For a zone that lies on a road, the place on that road, so that its paint can follow it. */
  readonly onRoad?: {
    readonly route: number;
    readonly metres: number;
    readonly leftMetres: number;
  };
}

export type UnnumberedZone = ZoneBox & ZoneEffect;

/** `number` counts the world's zones of the same kind from 0. */
export type Zone = UnnumberedZone & { readonly number: number };
export type ZoneOf<Kind extends Zone['kind']> = Zone & { readonly kind: Kind };

export function numberZones(zones: readonly UnnumberedZone[]): Zone[] {
  const counts = new Map<string, number>();
  return zones.map((zone) => {
    const number = counts.get(zone.kind) ?? 0;
    counts.set(zone.kind, number + 1);
    return { ...zone, number };
  });
}

export function buildZoneTree(zones: readonly Zone[]): Bvh {
  const bounds = zones.flatMap(({ position: { x, y, z }, halfSize }) => {
    const radius = length(halfSize);
    return [x - radius, y - radius, z - radius, x + radius, y + radius, z + radius];
  });
  return buildBvh(Float64Array.from(bounds));
}

export function zoneContains(zone: ZoneBox, point: ReadonlyVector): boolean {
  const { position, halfSize } = zone;
  return (
    Math.abs(along(point, position, zone.left)) <= halfSize.x &&
    Math.abs(along(point, position, zone.up)) <= halfSize.y &&
    Math.abs(along(point, position, zone.forward)) <= halfSize.z
  );
}
