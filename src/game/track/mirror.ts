import {
  type AreaDefinition,
  type Feature,
  type PointDefinition,
  type RouteDefinition,
  type TrackDefinition,
  type TrackFile,
  validateTrack,
} from './format.ts';
import type { Gravity, Triple } from './format-parts.ts';
import type { MoverDefinition, ZoneDefinition } from './world-format.ts';

const OTHER_SIDE = { left: 'right', right: 'left', both: 'both' } as const;

/** Subtracting keeps 0 from becoming -0, which would not survive JSON. */
const opposite = (value: number): number => 0 - value;

const mirrorTriple = ([x, y, z]: Triple): Triple => [opposite(x), y, z];

const mirrorGravity = (gravity: Gravity): Gravity =>
  typeof gravity === 'string' ? gravity : mirrorTriple(gravity);

function mirrorPoint(point: PointDefinition): PointDefinition {
  const { position, rollDegrees, up } = point;
  return {
    ...point,
    position: mirrorTriple(position),
    ...(rollDegrees !== undefined && { rollDegrees: opposite(rollDegrees) }),
    ...(up && { up: mirrorTriple(up) }),
  };
}

function mirrorFeature(feature: Feature): Feature {
  if (feature.kind === 'edge') return { ...feature, side: OTHER_SIDE[feature.side] };
  if (feature.kind === 'gravity') return { ...feature, down: mirrorGravity(feature.down) };
  return 'leftMetres' in feature
    ? { ...feature, leftMetres: opposite(feature.leftMetres) }
    : feature;
}

function mirrorRoute<Route extends RouteDefinition>(route: Route): Route {
  return {
    ...route,
    points: route.points.map(mirrorPoint),
    features: route.features.map(mirrorFeature),
  };
}

function mirrorArea({ mirrored, ...area }: AreaDefinition): AreaDefinition {
  const outline = area.outline.map((part) =>
    Array.isArray(part) ? mirrorTriple(part) : { ...part, leftMetres: opposite(part.leftMetres) },
  );
  return { ...area, outline, ...(!mirrored && { mirrored: true }) };
}

function mirrorPlace<Place extends { position?: Triple | undefined; turnDegrees: number }>(
  place: Place,
): Place {
  const position = place.position && { position: mirrorTriple(place.position) };
  return { ...place, ...position, turnDegrees: opposite(place.turnDegrees) };
}

function mirrorZone(zone: ZoneDefinition): ZoneDefinition {
  return mirrorPlace(zone.kind === 'gravity' ? { ...zone, down: mirrorGravity(zone.down) } : zone);
}

function mirrorMotion(motion: MoverDefinition['motion']): MoverDefinition['motion'] {
  if (motion.kind === 'path') return { ...motion, points: motion.points.map(mirrorTriple) };
  if (motion.kind === 'animation') return motion;
  // In a mirror, a turn about the mirrored axis goes the other way.
  const [x, y, z] = motion.axis;
  return { ...motion, axis: [x, opposite(y), opposite(z)] };
}

/** The parts that lie in the world, and not along a road. */
function mirrorWorld(track: TrackDefinition): Partial<TrackDefinition> {
  const { level, props, propRows, movers, bounds } = track;
  // A track with no models is left unmarked, so that its mirrored boards keep their key.
  const hasModels = level || props.length + propRows.length + movers.length > 0;
  return {
    ...(hasModels && { mirrored: track.mirrored ? undefined : true }),
    ...(level && { level: { ...level, via: level.via.map(mirrorTriple) } }),
    ...(bounds && {
      bounds: {
        min: bounds.min.with(0, opposite(bounds.max[0])) as Triple,
        max: bounds.max.with(0, opposite(bounds.min[0])) as Triple,
      },
    }),
    zones: track.zones.map(mirrorZone),
    spawns: track.spawns.map(mirrorPlace),
    props: props.map(mirrorPlace),
    propRows: propRows.map((row) => ({
      ...mirrorPlace(row),
      leftMetres: opposite(row.leftMetres),
    })),
    movers: movers.map((mover) => ({ ...mirrorPlace(mover), motion: mirrorMotion(mover.motion) })),
  };
}

const mirrorImages = new WeakMap<TrackFile, TrackDefinition>();

/**
 * Turns a track over from left to right. The same track always gives the same object, so that a
 * cache of built tracks can tell the two apart and still find each again.
 */
export function mirrorTrack(file: TrackFile): TrackDefinition {
  const known = mirrorImages.get(file);
  if (known) return known;
  const track = validateTrack(file);
  const other = {
    ...mirrorRoute(track),
    gravity: mirrorGravity(track.gravity),
    branches: track.branches.map(mirrorRoute),
    areas: track.areas.map(mirrorArea),
    ...mirrorWorld(track),
  };
  mirrorImages.set(file, other);
  return other;
}
