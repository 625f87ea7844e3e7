import {
  addScaled,
  cross,
  distance,
  lerp,
  RADIANS_PER_DEGREE,
  type ReadonlyVector,
  scale,
  smoothstep,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import type { Station } from '../world/index.ts';
import { applyFeatures, gravityDirection } from './features.ts';
import type { PointDefinition, RouteDefinition, TrackDefinition } from './format.ts';
import { TRACK_LIMITS } from './format-parts.ts';
import { rollAlong } from './roll.ts';
import type { Route } from './route.ts';
import { type EndDirections, type Spline, sampleSpline, straightEnds } from './spline.ts';

const STATION_SPACING_METRES = 2;
const MIN_POINT_SPACING_METRES = 0.25;
/**
 * A two-faced road is thicker than a kart's probes reach, so neither face is felt from the other.
 */
export const TWO_FACED_THICKNESS_METRES = 0.8;

export type Knot = Omit<PointDefinition, 'position' | 'up'> & {
  position: ReadonlyVector;
  up?: ReadonlyVector;
};
type Placement = Pick<Route, 'index' | 'name' | 'closed' | 'lapFromMetres' | 'lapToMetres'> &
  Pick<Station, 'gravity'>;

export const toKnot = (point: PointDefinition): Knot => ({
  ...point,
  position: vector(...point.position),
  up: point.up && vector(...point.up),
});

export function splineThrough(knots: readonly Knot[], owner: string, ends?: EndDirections): Spline {
  const positions = knots.map((knot) => knot.position);
  let chordMetres = 0;
  for (let index = 0; index < positions.length - (ends ? 1 : 0); index++) {
    const chord = distance(positions[index], positions[(index + 1) % positions.length]);
    chordMetres += chord;
    if (chord >= MIN_POINT_SPACING_METRES) continue;
    const point = `${owner}points[${ends && owner ? Math.max(0, index - 1) : index}]`;
    throw new InputError(`${point} is in the same place as its neighbour; move or remove it`);
  }
  checkTotalLength(chordMetres);
  return sampleSpline(positions, STATION_SPACING_METRES, ends);
}

function mainSpline(knots: readonly Knot[], kind: TrackDefinition['kind']): Spline {
  if (kind !== 'stage') return splineThrough(knots, '');
  return splineThrough(knots, '', straightEnds(knots.map(({ position }) => position)));
}

/** Measures the main road through these points, which costs far less than building the track. */
export function measureLap(
  points: readonly PointDefinition[],
  kind: TrackDefinition['kind'] = 'circuit',
): Pick<Spline, 'lengthMetres' | 'pointMetres'> {
  return mainSpline(points.map(toKnot), kind);
}

export function checkTotalLength(metres: number): void {
  if (metres <= TRACK_LIMITS.maxLengthMetres) return;
  throw new InputError(
    `the roads are over ${TRACK_LIMITS.maxLengthMetres / 1000} km long; positions are in metres`,
  );
}

function createStations(
  route: number,
  spline: Spline,
  ups: readonly Vector[],
  knots: readonly Knot[],
  { road }: RouteDefinition,
): Station[] {
  const spacingMetres = spline.lengthMetres / (spline.samples.length - 1);
  return spline.samples.map(({ position, forward, pointIndex }, index) => {
    const span = Math.floor(pointIndex);
    const [from, to] = [knots[span % knots.length], knots[(span + 1) % knots.length]];
    const share = smoothstep(0, 1, pointIndex - span);
    const width = lerp(
      from.widthMetres ?? road.widthMetres,
      to.widthMetres ?? road.widthMetres,
      share,
    );
    const bendDegrees = lerp(from.bendDegrees ?? 0, to.bendDegrees ?? 0, share);
    return {
      position,
      forward,
      up: ups[index],
      left: cross(vector(), ups[index], forward),
      route,
      index,
      metres: index * spacingMetres,
      lapMetres: index * spacingMetres,
      halfWidthMetres: width / 2,
      bend: (bendDegrees * RADIANS_PER_DEGREE) / width,
      leftSide: { edge: road.edge, vergeMetres: road.vergeMetres },
      rightSide: { edge: road.edge, vergeMetres: road.vergeMetres },
      surface: road.surface,
      solid: true,
      flight: false,
      gravity: undefined,
      section: undefined,
    };
  });
}

export function assembleRoute(
  placement: Placement,
  spline: Spline,
  knots: readonly Knot[],
  definition: RouteDefinition,
  owner: string,
): Route {
  const rolls = knots.map((knot) => knot.up ?? knot.rollDegrees ?? 0);
  const ups = rollAlong(spline, rolls, placement.closed);
  const route: Route = {
    index: placement.index,
    name: placement.name,
    closed: placement.closed,
    lengthMetres: spline.lengthMetres,
    spacingMetres: spline.lengthMetres / (spline.samples.length - 1),
    lapFromMetres: placement.lapFromMetres,
    lapToMetres: placement.lapToMetres,
    vergeSurface: definition.road.vergeSurface,
    stations: createStations(placement.index, spline, ups, knots, definition),
    features: definition.features,
    obstacles: [],
    pointMetres: placement.index === 0 ? spline.pointMetres : spline.pointMetres.slice(1, -1),
  };
  applyFeatures(route, placement.gravity, owner);
  return route;
}

function otherFace(knot: Knot): Knot {
  return {
    ...knot,
    up: knot.up && scale(vector(), knot.up, -1),
    rollDegrees: (knot.rollDegrees ?? 0) + 180,
    bendDegrees: -(knot.bendDegrees ?? 0),
  };
}

export function buildMainRoute(definition: TrackDefinition): Route {
  const knots = definition.points.map(toKnot);
  const closingGap = distance(knots[0].position, knots[knots.length - 1].position);
  const closed = definition.kind !== 'stage';
  if (definition.twoFaced && (!closed || definition.level))
    throw new InputError('only a drawn circuit can be "twoFaced"; remove that key');
  if (closed && knots.length > 3 && closingGap < MIN_POINT_SPACING_METRES) knots.pop();
  if (definition.twoFaced) knots.push(...knots.map(otherFace));
  const spline = mainSpline(knots, definition.kind);
  if (spline.lengthMetres < TRACK_LIMITS.minLengthMetres) {
    throw new InputError(
      `the ${closed ? 'lap' : 'stage'} is ${Math.round(spline.lengthMetres)} m, and a starting grid needs ` +
        `${TRACK_LIMITS.minLengthMetres} m; move the points further apart`,
    );
  }
  const placement = {
    index: 0,
    name: undefined,
    closed,
    lapFromMetres: 0,
    lapToMetres: spline.lengthMetres,
    gravity: gravityDirection(definition.gravity),
  };
  const route = assembleRoute(placement, spline, knots, definition, '');
  if (definition.twoFaced) {
    for (const { position, up } of route.stations)
      addScaled(position, position, up, TWO_FACED_THICKNESS_METRES / 2);
  }
  return route;
}
