import {
  addScaled,
  along,
  clamp,
  lerp,
  smoothstep,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import type { Surface } from '../world/index.ts';
import {
  addStrip,
  createFrame,
  createLocation,
  createPatch,
  frameAcross,
  frameAt,
  frameOf,
  locate,
  type Patch,
  type PatchVertex,
  reachMetres,
  type Station,
  sideOf,
  stationAt,
} from '../world/index.ts';
import type { FeatureOf } from './format.ts';
import type { Route } from './route.ts';

/**
 * Surfaces are sunk by these amounts, so that where they overlap at a fork, the one that should
 * count lies highest.
 */
const SINK_METRES = { mainRoad: 0, branchRoad: 0.02, verge: 0.04 };
/** The most that a triangle may depart from the true surface. */
const FLATNESS_METRES = 0.012;
const MAX_COLUMNS = 48;
const VERGE_TUCK_METRES = 0.3;
const BRANCH_COLUMN_METRES = 3.5;
const MAX_PRESS_METRES = 0.6;
const PRESS_FADE_METRES = 4;
const RAMP_ROWS = 4;

/**
 * Counts the columns of triangles at a station. Both strips that meet there use this count, so no
 * crack opens between them.
 */
function columnsAt({ stations }: Route, station: Station, widthMetres: number): number {
  const twistTo = (other = station): number =>
    Math.abs(along(other.left, station.left, station.up));
  const twist = Math.max(
    twistTo(stations[station.index - 1]),
    twistTo(stations[station.index + 1]),
  );
  const forTwist = (widthMetres * twist) / (4 * FLATNESS_METRES);
  const forBend = widthMetres * Math.sqrt(Math.abs(station.bend) / (8 * FLATNESS_METRES));
  return clamp(Math.ceil(Math.max(forBend, forTwist)), 1, MAX_COLUMNS);
}

interface Band {
  readonly kind: 'road' | 'verge';
  readonly sinkMetres: number;
  /** The band's right and left borders at a station, in metres left of the centre. */
  borders(station: Station): [number, number];
}

/** Where a branch lies over the main road, puts a point of it exactly on that road's surface. */
function pressOntoMain(position: Vector, station: Station, main: Route): void {
  const location = locate(
    createLocation(0, stationAt(main, station.lapMetres).index),
    main,
    position,
  );
  const { leftMetres, heightMetres } = location;
  const under = main.stations[location.station];
  if (Math.abs(heightMetres) > MAX_PRESS_METRES || !under.solid) return;
  const share =
    1 - smoothstep(0, PRESS_FADE_METRES, Math.abs(leftMetres) - reachMetres(under, leftMetres));
  addScaled(position, position, frameOf(createFrame(), main, location).up, -heightMetres * share);
}

function rowAcross(route: Route, main: Route, station: Station, band: Band): PatchVertex[] {
  const [right, left] = band.borders(station);
  const least = route === main ? 1 : Math.ceil((left - right) / BRANCH_COLUMN_METRES);
  const columns = Math.max(least, columnsAt(route, station, left - right));
  return Array.from({ length: columns + 1 }, (_, column) => {
    const leftMetres = lerp(right, left, column / columns);
    const { position, up } = frameAcross(createFrame(), station, leftMetres);
    if (route !== main) pressOntoMain(position, station, main);
    return {
      position: addScaled(position, position, up, -band.sinkMetres),
      normal: up,
      u: band.kind === 'road' ? column / columns : leftMetres,
      v: station.metres,
    };
  });
}

/** A verge starts under the road's edge, so that no sky shows through the step between them. */
function vergeStart(station: Station, side: number): number {
  return station.halfWidthMetres - Math.min(VERGE_TUCK_METRES, sideOf(station, side).vergeMetres);
}

export function buildRoadPatches(route: Route, main: Route): Patch[] {
  const patches = new Map<string, Patch>();
  const patchFor = (kind: Band['kind'], surface: Surface): Patch => {
    const patch = patches.get(kind + surface) ?? createPatch(kind, surface, route.index);
    patches.set(kind + surface, patch);
    return patch;
  };
  const bands: Band[] = [
    {
      kind: 'road',
      sinkMetres: route === main ? SINK_METRES.mainRoad : SINK_METRES.branchRoad,
      borders: (station) => [-station.halfWidthMetres, station.halfWidthMetres],
    },
    {
      kind: 'verge',
      sinkMetres: SINK_METRES.verge,
      borders: (station) => [vergeStart(station, 1), reachMetres(station, 1)],
    },
    {
      kind: 'verge',
      sinkMetres: SINK_METRES.verge,
      borders: (station) => [-reachMetres(station, -1), -vergeStart(station, -1)],
    },
  ];
  for (const from of route.stations.slice(0, -1)) {
    if (!from.solid) continue;
    const to = route.stations[from.index + 1];
    for (const band of bands) {
      if ([from, to].map(band.borders).every(([right, left]) => right === left)) continue;
      const patch = patchFor(band.kind, band.kind === 'road' ? from.surface : route.vergeSurface);
      addStrip(
        patch,
        rowAcross(route, main, from, band),
        rowAcross(route, main, to, band),
        from.index,
      );
    }
  }
  return [...patches.values()];
}

/** Without a width of its own, a ramp spans the road and both verges. */
export function rampBorders(route: Route, ramp: FeatureOf<'ramp'>): [number, number] {
  const station = stationAt(route, ramp.atMetres);
  if (ramp.widthMetres === undefined) return [-reachMetres(station, -1), reachMetres(station, 1)];
  return [ramp.leftMetres - ramp.widthMetres / 2, ramp.leftMetres + ramp.widthMetres / 2];
}

/** Builds a ramp as a wedge: a sloping top, and walls for its sides and its back. */
export function buildRampPatches(route: Route, ramp: FeatureOf<'ramp'>): Patch[] {
  const top = createPatch('ramp', 'ramp', route.index);
  const walls = createPatch('ramp', 'wall', route.index);
  const [right, left] = rampBorders(route, ramp);
  const metresAt = (share: number): number => ramp.atMetres - ramp.lengthMetres * (1 - share);
  const corner = (share: number, across: number, raised: boolean): PatchVertex => {
    const { position, up } = frameAt(
      createFrame(),
      route,
      metresAt(share),
      lerp(right, left, across),
    );
    // Half of the rise is a curve, which eases the kart onto the slope.
    const heightMetres = raised ? (ramp.heightMetres * share * (1 + share)) / 2 : 0;
    const v = share * ramp.lengthMetres;
    return { position: addScaled(vector(), position, up, heightMetres), normal: up, u: across, v };
  };
  const topRow = (share: number): PatchVertex[] => [corner(share, 0, true), corner(share, 1, true)];
  const sideRow = (share: number, across: number): PatchVertex[] => [
    corner(share, across, across === 1),
    corner(share, across, across === 0),
  ];
  for (let row = 0; row < RAMP_ROWS; row++) {
    const [near, far] = [row / RAMP_ROWS, (row + 1) / RAMP_ROWS];
    addStrip(top, topRow(near), topRow(far), stationAt(route, metresAt(near)).index);
    for (const across of [0, 1]) addStrip(walls, sideRow(near, across), sideRow(far, across), -1);
  }
  addStrip(walls, topRow(1), [corner(1, 0, false), corner(1, 1, false)], -1);
  return [top, walls];
}
