import {
  normalize,
  RADIANS_PER_DEGREE,
  type ReadonlyVector,
  vector,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import type { Station } from '../world/index.ts';
import type { Feature } from './format.ts';
import type { Gravity } from './format-parts.ts';
import type { Route } from './route.ts';

/** A verge that changes width does so at this slope, so its wall has no step to hit. */
const VERGE_TAPER = 0.2;
/** A road that curls through this much hides its edges from its top, or is a closed tube. */
const TUBE_DEGREES = { hidden: 150, closed: 350 } as const;

/** The stations whose strip of road lies in a stretch, which may run across the start line. */
export function stationsBetween(route: Route, fromMetres: number, toMetres: number): Station[] {
  const first = Math.round(fromMetres / route.spacingMetres);
  const end = Math.round(toMetres / route.spacingMetres);
  const { stations } = route;
  if (fromMetres <= toMetres) return stations.slice(first, Math.min(end, stations.length - 1));
  return [...stations.slice(first, -1), ...stations.slice(0, end)];
}

function applyStretch(route: Route, feature: Feature): void {
  if (!('fromMetres' in feature)) return;
  for (const station of stationsBetween(route, feature.fromMetres, feature.toMetres)) {
    if (feature.kind === 'gap' || feature.kind === 'flight') station.solid = false;
    if (feature.kind === 'flight') station.flight = true;
    if (feature.kind === 'surface') station.surface = feature.surface;
    if (feature.kind !== 'edge') continue;
    const sides = { left: [station.leftSide], right: [station.rightSide] };
    for (const side of feature.side === 'both'
      ? Object.values(sides).flat()
      : sides[feature.side]) {
      side.edge = feature.edge ?? side.edge;
      side.vergeMetres = feature.vergeMetres ?? side.vergeMetres;
    }
  }
}

/**
 * Nobody can see an edge that has curled under the side of a tube, so it always has a wall, which leads
 * a kart on and off. A closed tube has no edge to fence.
 */
function fenceHiddenEdges({ stations }: Route): void {
  for (const { bend, halfWidthMetres, leftSide, rightSide } of stations) {
    const curlDegrees = (2 * bend * halfWidthMetres) / RADIANS_PER_DEGREE;
    if (curlDegrees > TUBE_DEGREES.hidden)
      leftSide.edge = rightSide.edge = curlDegrees < TUBE_DEGREES.closed ? 'wall' : 'open';
  }
}

function taperVerges({ stations, spacingMetres, closed }: Route): void {
  const step = spacingMetres * VERGE_TAPER;
  for (const key of ['leftSide', 'rightSide'] as const) {
    const sides = stations.map((station) => station[key]);
    Object.assign(sides[sides.length - 1], sides[closed ? 0 : sides.length - 2]);
    const passes = closed ? [...sides, ...sides] : sides;
    for (const run of [passes, [...passes].reverse()]) {
      for (let index = 1; index < run.length; index++) {
        run[index].vergeMetres = Math.min(
          run[index].vergeMetres,
          run[index - 1].vergeMetres + step,
        );
      }
    }
  }
}

/** Refuses a distance that is not on the road, which usually means that points have moved. */
export function checkDistances(owner: string, item: object, route: Route): void {
  for (const [key, metres] of Object.entries(item)) {
    const isDistance = key === 'atMetres' || key === 'fromMetres' || key === 'toMetres';
    if (!isDistance || metres <= Math.ceil(route.lengthMetres)) continue;
    throw new InputError(
      `${owner}.${key} is ${metres}, but that road ends at ${Math.floor(route.lengthMetres)} m; ` +
        'move it onto the road',
    );
  }
}

export function gravityDirection(gravity: Gravity): ReadonlyVector | undefined {
  if (gravity === 'surface') return undefined;
  return gravity === 'world' ? vector(0, -1, 0) : normalize(vector(), vector(...gravity));
}

/** Visits each station with the last marker at or before it, which on a loop may be last lap's. */
function spread<Marker extends { readonly atMetres: number }>(
  route: Route,
  given: readonly Marker[],
  visit: (station: Station, marker: Marker | undefined) => void,
): void {
  const markers = given.toSorted((first, second) => first.atMetres - second.atMetres);
  let passed = 0;
  for (const station of route.stations) {
    while (passed < markers.length && markers[passed].atMetres <= station.metres) passed++;
    visit(station, route.closed ? markers.at(passed - 1) : markers[passed - 1]);
  }
}

/**
 * Writes a route's features into its stations. Gravity then depends only on where a kart is, so
 * reversing, jumping over a trigger or being rescued cannot leave it wrong.
 */
export function applyFeatures(route: Route, gravity: Station['gravity'], owner: string): void {
  route.features.forEach((feature, index) => {
    checkDistances(`${owner}features[${index}]`, feature, route);
    applyStretch(route, feature);
  });
  fenceHiddenEdges(route);
  taperVerges(route);
  const triggers = route.features.filter((feature) => feature.kind === 'gravity');
  spread(route, triggers, (station, trigger) => {
    station.gravity = trigger ? gravityDirection(trigger.down) : gravity;
  });
  const sections = route.features.filter((feature) => feature.kind === 'section');
  spread(route, sections, (station, section) => {
    station.section = section?.name ?? route.name;
  });
}
