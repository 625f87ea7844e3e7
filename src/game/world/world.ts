import type { ReadonlyVector } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import type { Box, Bvh } from './bvh.ts';
import type { CollisionMesh } from './collision-mesh.ts';
import type { Frame } from './frame.ts';
import type { Mover } from './movers.ts';
import type { Path } from './path.ts';
import {
  buildZoneTree,
  numberZones,
  type UnnumberedZone,
  type Zone,
  type ZoneOf,
} from './zones.ts';

/** Every world has this many spawns, which is thus the most karts that a race can have. */
export const SPAWN_COUNT = 12;
/** A kart keeps what it has found as the bits of one small integer. */
export const MOST_FINDS = 30;

/** A place where a kart is put down. */
export interface Spawn extends Frame {
  /**
   * How far past the course's start line the spawn is. It is negative on a grid, and 0 if there is
   * no course.
   */
  readonly courseMetres: number;
}

/** What karts touch. It has no notion of laps, and nothing changes it once it is built. */
export interface World {
  readonly collision: CollisionMesh;
  readonly zones: readonly Zone[];
  readonly zoneTree: Bvh;
  readonly gravityZones: readonly ZoneOf<'gravity'>[];
  readonly movers: readonly Mover[];
  /** A kart that leaves this box is rescued. */
  readonly bounds: Box | undefined;
  /** The middle of the start line or, in a world without one, where the first kart stands. */
  readonly start: Frame;
  /** There is one spawn for each kart, pole position first. */
  readonly spawns: readonly Spawn[];
  /** Which way is down where no zone or road says otherwise. Without it, gravity follows the surface. */
  readonly gravity: ReadonlyVector | undefined;
  /** The paths that a spline track's ground was laid along. They also carry gravity. A mesh has none. */
  readonly roads: readonly Path[];
  /** The paths that fliers follow. On a spline track these are its roads. */
  readonly flightPaths: readonly Path[];
}

export interface WorldParts extends Omit<World, 'zones' | 'zoneTree' | 'gravityZones'> {
  readonly zones: readonly UnnumberedZone[];
}

export function zonesOfKind<Kind extends Zone['kind']>(
  { zones }: Pick<World, 'zones'>,
  kind: Kind,
): ZoneOf<Kind>[] {
  return zones.filter((zone): zone is ZoneOf<Kind> => zone.kind === kind);
}

/** Spline tracks and meshes both end here, so the simulation cannot tell them apart. */
export function buildWorld(parts: WorldParts): World {
  const { collision, movers, bounds, start, spawns, gravity, roads, flightPaths } = parts;
  const zones = numberZones(parts.zones);
  const finds = zonesOfKind({ zones }, 'find').length;
  if (finds > MOST_FINDS)
    throw new InputError(`a track may hide ${MOST_FINDS} finds, not ${finds}; remove some`);
  return {
    collision,
    zones,
    zoneTree: buildZoneTree(zones),
    gravityZones: zonesOfKind({ zones }, 'gravity'),
    movers,
    bounds,
    start,
    spawns,
    gravity,
    roads,
    flightPaths,
  };
}
