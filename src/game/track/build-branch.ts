import {
  addScaled,
  lerp,
  mix,
  smoothstep,
  subtract,
  wrap,
  wrapSigned,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  createFrame,
  createLocation,
  frameAt,
  locate,
  reachMetres,
  type Station,
  squareUp,
  stationAt,
} from '../world/index.ts';
import { assembleRoute, splineThrough, toKnot } from './build-route.ts';
import { checkDistances } from './features.ts';
import type { BranchDefinition } from './format.ts';
import type { Route } from './route.ts';

/** Beyond the main road's edge, a branch takes this far to reach its own height and roll. */
const FORK_BLEND_METRES = 24;

/**
 * Lays one end of a branch into the main road's surface, so that the fork has no step. Where
 * the two overlap they also agree on lap distance. Returns the last station that overlaps.
 */
function blendIntoMain(stations: readonly Station[], main: Route, joinMetres: number): Station {
  const location = createLocation(0, stationAt(main, joinMetres).index);
  const frame = createFrame();
  let lastShared = stations[0];
  lastShared.lapMetres = joinMetres;
  for (const station of stations.slice(1)) {
    const { metres, leftMetres, heightMetres } = locate(location, main, station.position);
    const mainReach = reachMetres(main.stations[location.station], leftMetres);
    const clearMetres = Math.abs(leftMetres) - mainReach - station.halfWidthMetres / 2;
    const share = 1 - smoothstep(0, FORK_BLEND_METRES, clearMetres);
    if (share === 0) break;
    frameAt(frame, main, metres, leftMetres);
    addScaled(station.position, station.position, frame.up, -heightMetres * share);
    mix(station.up, station.up, frame.up, share);
    if (share < 1 || Math.abs(station.index - lastShared.index) > 1) continue;
    station.lapMetres =
      lastShared.lapMetres + wrapSigned(metres - lastShared.lapMetres, main.lengthMetres);
    lastShared = station;
  }
  return lastShared;
}

function squareFrames(stations: readonly Station[]): void {
  stations.forEach((station, index) => {
    const [before, after] = [stations[index - 1], stations[index + 1]];
    if (before && after) subtract(station.forward, after.position, before.position);
    squareUp(station);
  });
}

export function buildBranch(branch: BranchDefinition, index: number, main: Route): Route {
  const owner = `branches[${index - 1}]`;
  checkDistances(owner, branch, main);
  if (!main.closed && branch.toMetres <= branch.fromMetres)
    throw new InputError(`${owner} rejoins the stage before it leaves it; raise its toMetres`);
  const start = frameAt(createFrame(), main, branch.fromMetres, 0);
  const end = frameAt(createFrame(), main, branch.toMetres, 0);
  const knots = [start, ...branch.points.map(toKnot), end];
  const spline = splineThrough(knots, `${owner}.`, { start: start.forward, end: end.forward });
  const placement = {
    index,
    name: branch.name,
    closed: false,
    gravity: stationAt(main, branch.fromMetres).gravity,
    lapFromMetres: branch.fromMetres,
    lapToMetres: branch.fromMetres + wrap(branch.toMetres - branch.fromMetres, main.lengthMetres),
  };
  const route = assembleRoute(placement, spline, knots, branch, `${owner}.`);
  const half = Math.ceil(route.stations.length / 2);
  const leaves = blendIntoMain(route.stations.slice(0, half), main, route.lapFromMetres);
  const rejoins = blendIntoMain(route.stations.slice(half).reverse(), main, route.lapToMetres);
  for (const station of route.stations.slice(leaves.index + 1, rejoins.index)) {
    const share = (station.index - leaves.index) / (rejoins.index - leaves.index);
    station.lapMetres = lerp(leaves.lapMetres, rejoins.lapMetres, share);
  }
  squareFrames(route.stations);
  return route;
}
