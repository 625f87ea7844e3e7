// The zones of a mesh track, which its maker places in world coordinates.
import { z } from 'zod';
import {
  addScaled,
  length,
  normalize,
  scale,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { validate } from '../../base/text/index.ts';
import {
  type Frame,
  type Path,
  turnedFrame,
  type UnnumberedZone,
  uprightFrame,
  type ZoneEffect,
} from '../world/index.ts';
import { assembleRoute, splineThrough } from './build-route.ts';
import { gravityDirection } from './features.ts';
import { TRACK_LIMITS } from './format-parts.ts';
import type { ZoneDefinition } from './world-format.ts';

/** A flier comes down over this last stretch of its path. */
const LANDING_METRES = 4;

/** The shape is not one literal of x, y and z, for the reason that the note on `Vector` gives. */
const vectorOf = (part: z.ZodNumber): z.ZodObject<Record<keyof Vector, z.ZodNumber>> =>
  z.object({ x: part }).extend({ y: part, z: part });

const coordinate = z
  .number()
  .min(-TRACK_LIMITS.coordinateMetres)
  .max(TRACK_LIMITS.coordinateMetres);
const point = vectorOf(coordinate);
const direction = point.refine((given) => length(given) > 1e-6, 'give a direction, not zero');
const side = z.number().positive().max(TRACK_LIMITS.coordinateMetres);
/** A zone's x is its width, y its height and z its length. */
const size = vectorOf(side);
/** `position` is the middle of the zone's floor. */
const place = { position: point, forward: direction.optional(), up: direction.optional() };

const meshZone = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('pad'), ...place, size: size.default(vector(4, 1, 6)) }),
  z.strictObject({ kind: z.literal('box'), ...place, size: size.default(vector(1.4, 2, 1.4)) }),
  z.strictObject({
    kind: z.literal('find'),
    ...place,
    size: size.default(vector(2, 2.4, 2)),
    name: z.string().min(1).max(80),
  }),
  z.strictObject({
    kind: z.literal('gravity'),
    ...place,
    size,
    down: z.union([z.literal('surface'), direction]),
  }),
  z.strictObject({
    kind: z.literal('flight'),
    ...place,
    size: size.default(vector(12, 12, 6)),
    /** The points that the flight passes through after the zone. It lands on the last. */
    path: z.array(point).min(1).max(TRACK_LIMITS.points),
  }),
]);

const meshZones = z.object({ zones: z.array(meshZone).max(TRACK_LIMITS.features) });

export type MeshZone = z.input<typeof meshZone>;
type CheckedZone = z.output<typeof meshZone>;

function buildFlightPath(
  zone: Extract<CheckedZone, { kind: 'flight' }>,
  floor: Frame,
  index: number,
  owner: string,
): Path {
  const knots = [floor, ...zone.path.map((position) => ({ position }))];
  const [before, last] = knots.slice(-2).map(({ position }) => position);
  const end = normalize(vector(), subtract(vector(), last, before));
  const spline = splineThrough(knots, owner, { start: floor.forward, end });
  const toMetres = Math.max(0, spline.lengthMetres - LANDING_METRES);
  return assembleRoute(
    { index, name: undefined, closed: false, lapFromMetres: 0, lapToMetres: 0, gravity: undefined },
    spline,
    knots,
    {
      road: {
        widthMetres: Math.max(4, zone.size.x),
        surface: 'road',
        vergeMetres: 0,
        vergeSurface: 'road',
        edge: 'open',
      },
      points: [],
      features: [{ kind: 'flight', fromMetres: 0, toMetres }],
    },
    owner,
  );
}

export function placeMeshZones(given: readonly MeshZone[]): {
  zones: UnnumberedZone[];
  flightPaths: Path[];
} {
  const flightPaths: Path[] = [];
  const effectOf = (zone: CheckedZone, floor: Frame, owner: string): ZoneEffect => {
    if (zone.kind === 'find') return { kind: 'find', name: zone.name };
    if (zone.kind === 'gravity') {
      const down = zone.down === 'surface' ? undefined : normalize(vector(), zone.down);
      return { kind: 'gravity', down };
    }
    if (zone.kind !== 'flight') return { kind: zone.kind };
    const path = flightPaths.length;
    flightPaths.push(buildFlightPath(zone, floor, path, owner));
    return { kind: 'launch', path };
  };
  const zones = validate(meshZones, { zones: given }).zones.map((zone, index) => {
    const towardsPath =
      zone.kind === 'flight' ? subtract(vector(), zone.path[0], zone.position) : undefined;
    const floor = uprightFrame({ ...zone, forward: zone.forward ?? towardsPath });
    const halfSize = scale(vector(), zone.size, 0.5);
    const position = addScaled(vector(), floor.position, floor.up, halfSize.y);
    return { ...floor, position, halfSize, ...effectOf(zone, floor, `zones[${index}].`) };
  });
  return { zones, flightPaths };
}

/** Places the zones of a track file, which give a turn in place of a direction. */
export function placeZones(given: readonly ZoneDefinition[]): UnnumberedZone[] {
  const zones = given.map((zone): MeshZone => {
    const { position, forward } = turnedFrame(vector(...zone.position), zone.turnDegrees);
    if (zone.kind === 'box') return { kind: 'box', position, forward };
    if (zone.kind === 'find') return { kind: 'find', position, forward, name: zone.name };
    const place = { position, forward, size: vector(...zone.size) };
    if (zone.kind === 'pad') return { kind: 'pad', ...place };
    return { kind: 'gravity', ...place, down: gravityDirection(zone.down) ?? 'surface' };
  });
  return placeMeshZones(zones).zones;
}
