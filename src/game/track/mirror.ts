import {
  type AreaDefinition,
  type Feature,
  type Gravity,
  type PointDefinition,
  type RouteDefinition,
  type TrackDefinition,
  type TrackFile,
  validateTrack,
} from './format.ts';

type Triple = PointDefinition['position'];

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
  };
  mirrorImages.set(file, other);
  return other;
}
