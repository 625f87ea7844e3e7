import { along, distance, distanceSquared, dot, wrap, wrapSigned } from '../../base/math/index.ts';
import {
  createFrame,
  createLocation,
  frameAcross,
  frameAt,
  lapMetresAt,
  locate,
  reachMetres,
  type Station,
  stationAt,
  widestReach,
} from '../world/index.ts';
import { stationsBetween } from './features.ts';
import { GRID_METRES } from './grid.ts';
import type { Route } from './route.ts';
import { createStationGrid, type StationGrid } from './station-grid.ts';
import { hasCourse, type SplineTrack, type Track } from './track.ts';

export interface Problem {
  /** An error spoils a race; a warning is worth a look. */
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** The distance round the lap from the start line. */
  readonly atMetres: number;
}

const MIN_GRID_WIDTH_METRES = 6;
/** Faults of one kind that are nearer to each other than this are one problem. */
const SAME_PLACE_METRES = 30;
/** This leaves room for a wall, and for a kart that hops. */
const MIN_HEADROOM_METRES = 4;
/** Two surfaces that face the same way and are nearer than this are on one level. */
const SAME_LEVEL_METRES = 0.5;
/** Between branch and main road, progress jumps by up to this without a rescue. */
const JUNCTION_METRES = 50;
const PROBE_SPACING_METRES = 3;
/** The search stops after this many, so that a very tangled track is still checked quickly. */
const MAX_CLASHES = 3000;
const RAMP_TO_GAP_METRES = 12;
const MIN_DROP_METRES = 0.5;
/** A kart at speed skims over a gap this short. */
const SKIMMED_GAP_METRES = 4;

function problemAt(
  route: Route,
  metres: number,
  message: string,
  severity: Problem['severity'] = 'error',
): Problem {
  const where =
    route.index === 0 ? '' : `${describeRoute(route)}, ${Math.round(metres)} m along it: `;
  return { severity, message: where + message, atMetres: lapMetresAt(route, metres) };
}

function describeRoute({ index, name }: Route): string {
  if (index === 0) return 'the main road';
  return name === undefined ? `branches[${index - 1}]` : `the branch "${name}"`;
}

function metresApart(route: Route, first: Station, second: Station): number {
  const metres = first.metres - second.metres;
  return Math.abs(route.closed ? wrapSigned(metres, route.lengthMetres) : metres);
}

/** Splits stations, given in order, wherever they are more than `metres` apart. */
function runsOf(route: Route, stations: readonly Station[], metres: number): Station[][] {
  const runs: Station[][] = [];
  stations.forEach((station, index) => {
    if (index === 0 || station.metres - stations[index - 1].metres > metres) runs.push([]);
    runs[runs.length - 1].push(station);
  });
  const crossesLine =
    runs.length > 1 && metresApart(route, stations[0], stations[stations.length - 1]) <= metres;
  if (crossesLine) runs[0] = [...(runs.pop() ?? []), ...runs[0]];
  return runs;
}

const solidStations = (route: Route): Station[] =>
  route.stations.slice(0, -1).filter((station) => station.solid);

function findFolds(route: Route): Problem[] {
  const [here, next] = [createFrame(), createFrame()];
  const folded = solidStations(route).filter((station) =>
    [1, -1].some((side) => {
      const leftMetres = side * reachMetres(station, side);
      frameAcross(here, station, leftMetres);
      frameAcross(next, route.stations[station.index + 1], leftMetres);
      return along(next.position, here.position, station.forward) <= 0;
    }),
  );
  return runsOf(route, folded, SAME_PLACE_METRES).map((run) =>
    problemAt(
      route,
      run[run.length >> 1].metres,
      'the corner is tighter than the road is wide, so its inner edge folds over; ' +
        'move the points apart, or narrow the road or its verge',
    ),
  );
}

/** The nearest station of each other stretch of road that passes within reach of this one. */
function otherRoadsNear(
  station: Station,
  track: SplineTrack,
  grid: StationGrid,
  radius: number,
): Station[] {
  const squareTo = (other: Station | undefined): number =>
    other?.solid ? distanceSquared(other.position, station.position) : Number.POSITIVE_INFINITY;
  return grid.near(station.position, radius).filter((other) => {
    const route = track.course.routes[other.route];
    const isOwnStretch =
      other.route === station.route && metresApart(route, station, other) < widestReach(station);
    if (isOwnStretch || !other.solid) return false;
    const before =
      route.stations[other.index - 1] ?? (route.closed ? route.stations.at(-2) : other);
    const after = route.stations[other.index + 1];
    return squareTo(other) <= Math.min(squareTo(before), squareTo(after));
  });
}

/** How far above the other road's surface this cross-section lies, if it is in a kart's way. */
function heightInTheWay(station: Station, other: Station, route: Route): number | undefined {
  const [probe, under] = [createFrame(), createFrame()];
  const right = -reachMetres(station, -1);
  const widthMetres = reachMetres(station, 1) - right;
  const steps = Math.ceil(widthMetres / PROBE_SPACING_METRES);
  for (let step = 0; step <= steps; step++) {
    frameAcross(probe, station, right + (widthMetres * step) / steps);
    const location = locate(createLocation(route.index, other.index), route, probe.position);
    const { metres, leftMetres, heightMetres } = location;
    const below = route.stations[location.station];
    const isItself = below.route === station.route && metresApart(route, below, station) < 6;
    if (isItself || !below.solid) continue;
    if (Math.abs(leftMetres) > reachMetres(below, leftMetres) - 0.05) continue;
    frameAt(under, route, metres, leftMetres);
    const isPastEnd = distance(under.position, probe.position) > Math.abs(heightMetres) + 0.5;
    // A road that lies against this one's back, facing away, is the other face of it.
    const lowestMetres = dot(under.up, probe.up) > 0 ? -SAME_LEVEL_METRES : 0.1;
    if (!isPastEnd && heightMetres > lowestMetres && heightMetres < MIN_HEADROOM_METRES) {
      return heightMetres;
    }
  }
  return undefined;
}

/** The stations at each end of each branch that have not yet parted from the main road. */
function forkStations(track: SplineTrack): Set<Station> {
  const [main, ...branches] = track.course.routes;
  const forks = new Set<Station>();
  for (const { stations, lapFromMetres, lapToMetres } of branches) {
    const ends = [
      { run: stations, joinMetres: lapFromMetres },
      { run: stations.toReversed(), joinMetres: lapToMetres },
    ];
    for (const { run, joinMetres } of ends) {
      const location = createLocation(0, stationAt(main, joinMetres).index);
      for (const station of run) {
        const { leftMetres, heightMetres } = locate(location, main, station.position);
        const reach = reachMetres(main.stations[location.station], leftMetres);
        if (Math.abs(leftMetres) > reach + widestReach(station)) break;
        if (Math.abs(heightMetres) > MIN_HEADROOM_METRES + widestReach(station)) break;
        forks.add(station);
      }
    }
  }
  return forks;
}

interface Clash {
  /** The two stations, in the order in which they come in the file. */
  readonly pair: readonly [Station, Station];
  readonly heightMetres: number;
}

function findClashes(track: SplineTrack): Clash[] {
  const stations = track.course.routes.flatMap(solidStations);
  const grid = createStationGrid(track.course.routes);
  const forks = forkStations(track);
  const mostReach = stations.reduce((most, station) => Math.max(most, widestReach(station)), 0);
  const clashes: Clash[] = [];
  for (const station of stations) {
    if (clashes.length > MAX_CLASHES) break;
    const radius = widestReach(station) + mostReach + MIN_HEADROOM_METRES;
    for (const other of otherRoadsNear(station, track, grid, radius)) {
      const leapMetres = wrapSigned(station.lapMetres - other.lapMetres, track.course.lengthMetres);
      const mayJoin = other.route !== station.route && Math.abs(leapMetres) < JUNCTION_METRES;
      const isFork = other.route !== station.route && (forks.has(station) || forks.has(other));
      if (isFork) continue;
      const heightMetres = heightInTheWay(station, other, track.course.routes[other.route]);
      if (heightMetres === undefined || (mayJoin && heightMetres < SAME_LEVEL_METRES)) continue;
      const isFirst = (station.route - other.route || station.index - other.index) < 0;
      clashes.push({ pair: isFirst ? [station, other] : [other, station], heightMetres });
    }
  }
  return clashes;
}

function findOverlaps(track: SplineTrack): Problem[] {
  const isNear = (first: Station, second: Station): boolean =>
    first.route === second.route &&
    metresApart(track.course.routes[first.route], first, second) < SAME_PLACE_METRES;
  const isSamePlace = ({ pair: [a, b] }: Clash, { pair: [c, d] }: Clash): boolean =>
    (isNear(a, c) && isNear(b, d)) || (isNear(a, d) && isNear(b, c));
  let places: Clash[][] = [];
  for (const clash of findClashes(track)) {
    const joined = places.filter((place) => place.findLast((other) => isSamePlace(clash, other)));
    places = [...places.filter((place) => !joined.includes(place)), [...joined.flat(), clash]];
  }
  return places.map((place) => {
    const inOrder = place.toSorted((first, second) => first.pair[0].index - second.pair[0].index);
    const [station, other] = inOrder[place.length >> 1].pair;
    const lowest = Math.min(...place.map((clash) => clash.heightMetres));
    const otherRoad = `${describeRoute(track.course.routes[other.route])} at ${Math.round(other.metres)} m`;
    const message =
      lowest < SAME_LEVEL_METRES
        ? `the road overlaps ${otherRoad}; move them apart, or raise one into a bridge`
        : `the road crosses ${otherRoad} with ${lowest.toFixed(1)} m of headroom; ` +
          `leave ${MIN_HEADROOM_METRES} m or more`;
    return problemAt(track.course.routes[station.route], station.metres, message);
  });
}

function findBareGaps(route: Route): Problem[] {
  const open = route.stations.slice(0, -1).filter((station) => !station.solid);
  return runsOf(route, open, route.spacingMetres * 1.5).flatMap((gap) => {
    if (gap.some((station) => station.flight)) return [];
    const [edge, landing] = [gap[0], route.stations[gap[gap.length - 1].index + 1]];
    const hasRamp = route.features.some(
      (feature) =>
        feature.kind === 'ramp' &&
        wrap(edge.metres + feature.lengthMetres - feature.atMetres, route.lengthMetres) <=
          feature.lengthMetres + RAMP_TO_GAP_METRES,
    );
    if (hasRamp || along(landing.position, edge.position, edge.up) < -MIN_DROP_METRES) return [];
    const metres = Math.round(gap.length * route.spacingMetres);
    const message =
      `the ${metres} m gap has no ramp before it and no drop across it; ` +
      'add a ramp at its edge, or lower the far side';
    return problemAt(
      route,
      edge.metres,
      message,
      metres > SKIMMED_GAP_METRES ? 'error' : 'warning',
    );
  });
}

function findStrayFeatures(route: Route): Problem[] {
  return route.features.flatMap((feature) => {
    if (feature.kind !== 'pad' && feature.kind !== 'ramp') return [];
    const { kind, atMetres, leftMetres } = feature;
    const station = stationAt(route, atMetres - (kind === 'ramp' ? feature.lengthMetres : 0));
    if (station.solid && Math.abs(leftMetres) <= reachMetres(station, leftMetres)) return [];
    const cause = station.solid ? 'beside the road; reduce its leftMetres' : 'over a gap; move it';
    return problemAt(route, atMetres, `the ${kind} is ${cause}`, 'warning');
  });
}

function findGridFaults(main: Route, lineMetres: number): Problem[] {
  const fromMetres = wrap(lineMetres - GRID_METRES, main.lengthMetres);
  const grid = stationsBetween(main, fromMetres, fromMetres + GRID_METRES);
  const fault = (metres: number, cause: string, severity?: Problem['severity']): Problem[] => [
    problemAt(
      main,
      metres,
      `the starting grid, which is the ${GRID_METRES} m behind the line, ${cause}`,
      severity,
    ),
  ];
  const gap = grid.find((station) => !station.solid);
  const kind = gap?.flight ? 'flight' : 'gap';
  if (gap) return fault(gap.metres, `has a ${kind} in it; move the ${kind} or the first point`);
  for (const feature of main.features) {
    if (feature.kind !== 'ramp') continue;
    const pastBackRow = wrap(feature.atMetres - fromMetres, main.lengthMetres);
    if (pastBackRow > GRID_METRES + feature.lengthMetres - 4) continue;
    return fault(feature.atMetres, 'has a ramp on it; move the ramp or the first point');
  }
  const narrow = grid.find((station) => station.halfWidthMetres * 2 < MIN_GRID_WIDTH_METRES);
  if (!narrow) return [];
  return fault(narrow.metres, `is under ${MIN_GRID_WIDTH_METRES} m wide; widen it`, 'warning');
}

/**
 * Lists what is wrong with a track's shape, in lap order. The checks work whichever way up the road
 * is.
 */
export function findProblems(track: Track): Problem[] {
  if (!hasCourse(track)) return [];
  // A level's road is its own, so its course may cross itself, and only a test drive can judge a jump.
  const { roads } = track.look;
  const problems = [
    ...findGridFaults(track.course.routes[0], track.course.startMetres),
    ...roads.flatMap(findFolds),
    ...(roads.length > 0 ? findOverlaps(track) : []),
    ...roads.flatMap(findBareGaps),
    ...track.course.routes.flatMap(findStrayFeatures),
  ];
  return problems
    .map((problem) => ({
      ...problem,
      atMetres: Math.round(wrap(problem.atMetres, track.course.lengthMetres)),
    }))
    .sort((first, second) => first.atMetres - second.atMetres);
}
