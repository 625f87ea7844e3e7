import { Color } from 'three';
import { addScaled, lerp, vector, wrapSigned } from '../../../base/math/index.ts';
import type { Route, Track } from '../../../game/track/index.ts';
import {
  createLocation,
  locate,
  reachMetres,
  type Station,
  sideOf,
  stationAt,
  zoneContains,
  zonesOfKind,
} from '../../../game/world/index.ts';
import { glow } from '../render/model.ts';
import { noise } from '../render/noise.ts';
import { Shape } from '../render/shape.ts';
import type { Theme } from '../themes.ts';
import { SIGNALS } from './gates.ts';
import { addKerb, KERB_METRES } from './kerbs.ts';
import { chequerMetres } from './lines.ts';
import { paint, paintAcross, paintQuad, type Span } from './paint.ts';
import { drape, isPlankBridge, isTube, patchUnder, roadPoint, turnAt } from './place.ts';

const LINE = { insetMetres: 0.35, widthMetres: 0.28 };
const KERB_TURN_PER_METRE = 1 / 190;
const CHEQUER = { metres: 1, rows: 3, dark: '#23252e' };
const DANGER = { widthMetres: 0.55, colours: ['#ffd21f', '#23252e'] };
const TUBE_LANES = 6;
const RUNG = { everyStations: 10, metres: 0.22, insetMetres: 3.2 };
const GRIP = { insetMetres: 2.3, halfMetres: 0.65 };
const FOAM = { pieceMetres: 0.35, colour: '#f2fdff' };

type StationTest = (station: Station) => boolean;

/** The start line and the grid have paint of their own. */
function isOnGrid(track: Track, route: Route, metres: number): boolean {
  if (route.index > 0) return false;
  return chequerMetres(track).some((lineMetres, line) => {
    const past = route.closed ? wrapSigned(metres, route.lengthMetres) : metres - lineMetres;
    return past < 6 && past > (line === 0 ? -40 : -4);
  });
}

/** Lanes, which show a driver which way a tube runs from any side of it. */
function paintTube(shape: Shape, route: Route, station: Station, line: Color): void {
  const { index, metres, halfWidthMetres } = station;
  if (index % 4 < 2) return;
  for (let lane = 0; lane < TUBE_LANES; lane++) {
    const middle = ((lane * 2) / TUBE_LANES - 1) * halfWidthMetres;
    paint(
      shape,
      route,
      line,
      [metres, metres + route.spacingMetres],
      [middle - 0.13, middle + 0.13],
    );
  }
}

/** Lines across the road, which show its shape where it curls or has no ground to compare with. */
function paintRungs(shape: Shape, track: Track, route: Route, { road, landscape }: Theme): void {
  const colours = (road.neon ?? [road.line]).map(glow);
  for (const station of route.stations.slice(0, -1)) {
    const { index, metres, bend, halfWidthMetres, up, solid } = station;
    const isShapely = !landscape || up.y < 0.7 || Math.abs(bend) * halfWidthMetres > 0.35;
    if (index % RUNG.everyStations !== 2 || !solid || !isShapely || isOnGrid(track, route, metres))
      continue;
    if (route.index > 0 && [1, -1].some((side) => meetsOtherRoad(track, station, side))) continue;
    const colour = colours[Math.floor(index / RUNG.everyStations) % colours.length];
    paintAcross(
      shape,
      route,
      colour,
      [metres - RUNG.metres, metres],
      isTube(station) ? 0 : RUNG.insetMetres,
    );
  }
}

/** Warning stripes along each edge that has no wall, and the planks of a bridge. */
function paintDrops(shape: Shape, track: Track, route: Route, { road }: Theme): void {
  const stripes = DANGER.colours.map((colour) => new Color(colour));
  const planks = road.planks?.map((colour) => new Color(colour));
  for (const from of route.stations.slice(0, -1)) {
    if (!from.solid || isTube(from)) continue;
    const to = route.stations[from.index + 1];
    const middle = (from.metres + to.metres) / 2;
    const halves: Span[] = [
      [from.metres, middle],
      [middle, to.metres],
    ];
    const sides = [1, -1].filter(
      (side) => sideOf(from, side).edge === 'open' && !meetsOtherRoad(track, from, side),
    );
    for (const [half, stretch] of halves.entries()) {
      for (const side of sides) {
        const [near, far] = [half / 2, (half + 1) / 2].map((share): Span => {
          const reach = lerp(reachMetres(from, side), reachMetres(to, side), share);
          return [side * (reach - DANGER.widthMetres), side * reach];
        });
        paint(shape, route, stripes[half], stretch, near, far);
      }
      if (!planks || !isPlankBridge(from) || sides.length < 2) continue;
      const inner = from.halfWidthMetres - DANGER.widthMetres;
      paint(shape, route, planks[half], [stretch[0] + 0.1, stretch[1]], [-inner, inner]);
    }
  }
}

/** Violet bands lead up to each change of gravity. */
function paintGravityTriggers(shape: Shape, route: Route, isInZone: StationTest): void {
  const triggers = route.features.flatMap((each) => (each.kind === 'gravity' ? each.atMetres : []));
  const entries = route.stations.filter(
    (station) =>
      station.index > 0 && isInZone(station) && !isInZone(route.stations[station.index - 1]),
  );
  for (const atMetres of [...triggers, ...entries.map(({ metres }) => metres)]) {
    for (const metres of [0, 4, 8].map((before) => atMetres - before)) {
      if (!stationAt(route, metres - 1).solid) continue;
      paintAcross(shape, route, glow(SIGNALS.gravity), [metres - 1.5, metres]);
    }
  }
}

/** Violet arrowheads along both edges, wherever a kart is held to a road that it would fall off. */
function paintAntiGravity(
  shape: Shape,
  route: Route,
  everyStations: number,
  isInZone: StationTest,
): void {
  const violet = glow(SIGNALS.gravity);
  for (const station of route.stations.slice(0, -1)) {
    const { index, metres, halfWidthMetres, up, gravity, solid } = station;
    const isHeld = up.y < 0.7 || (gravity !== undefined && gravity.y > -0.9);
    if (!solid || index % everyStations > 0 || !(isHeld || isInZone(station))) continue;
    for (const side of [1, -1]) {
      const middle = side * (halfWidthMetres - GRIP.insetMetres);
      for (const wing of [GRIP.halfMetres, -GRIP.halfMetres]) {
        paintQuad(shape, route, violet, [
          [metres, middle + wing],
          [metres + 0.6, middle + wing],
          [metres + 1.6, middle],
          [metres + 1, middle],
        ]);
      }
    }
  }
}

/** Ragged lines of foam where the road enters water and leaves it. */
function paintFoam(shape: Shape, route: Route): void {
  const foam = new Color(FOAM.colour);
  for (const station of route.stations.slice(1)) {
    const { index, metres, surface, solid } = station;
    const before = route.stations[index - 1];
    if (!solid || !before.solid || (surface === 'water') === (before.surface === 'water')) continue;
    const inward = surface === 'water' ? 1 : -1;
    const shore = (left: number): number => metres - inward * noise(left * 0.5, index) * 0.5;
    const lip = (left: number): number => metres + inward * noise(left * 0.8, index + 9) * 0.9;
    const last = reachMetres(station, 1);
    for (let from = -reachMetres(station, -1); from < last; from += FOAM.pieceMetres) {
      const to = Math.min(last, from + FOAM.pieceMetres);
      paintQuad(shape, route, foam, [
        [shore(from), from],
        [shore(to), to],
        [lip(to), to],
        [lip(from), from],
      ]);
    }
  }
}

function meetsOtherRoad(track: Track, station: Station, side: number): boolean {
  if (track.look.roads.length === 1) return false;
  const route = track.look.roads[station.route];
  return [0, route.spacingMetres].some((ahead) =>
    [-1, 0.2, KERB_METRES].some((aside) => {
      const leftMetres = side * (station.halfWidthMetres + aside);
      const point = roadPoint(route, station.metres + ahead, leftMetres, 0.5);
      const patch = patchUnder(track, point, station.up, 1);
      return patch?.kind === 'road' && patch.owner !== route.index;
    }),
  );
}

function paintRoute(
  shape: Shape,
  track: Track,
  route: Route,
  theme: Theme,
  detailed: boolean,
): void {
  const line = new Color(theme.road.line);
  const kerb = { colours: theme.road.kerb.map((colour) => new Color(colour)), detailed };
  for (const from of route.stations.slice(0, -1)) {
    if (!from.solid || from.surface !== 'road') continue;
    if (isTube(from)) {
      paintTube(shape, route, from, line);
      continue;
    }
    const to = route.stations[from.index + 1];
    const stretch: Span = [from.metres, to.metres];
    const isCorner = Math.abs(turnAt(route, from.metres)) > KERB_TURN_PER_METRE;
    for (const side of [1, -1]) {
      const { edge, vergeMetres } = sideOf(from, side);
      const isStriped = edge === 'open' && vergeMetres < KERB_METRES;
      if (isStriped || meetsOtherRoad(track, from, side)) continue;
      const band = (colour: Color, startMetres: number, widthMetres: number): void => {
        const [near, far] = [from, to].map(({ halfWidthMetres }): Span => {
          const inner = halfWidthMetres + startMetres;
          return [side * inner, side * (inner + widthMetres)];
        });
        paint(shape, route, colour, stretch, near, far);
      };
      const spare = Math.min(KERB_METRES - LINE.insetMetres, vergeMetres);
      if (isCorner) addKerb(shape, route, from, side, spare - KERB_METRES, kerb);
      if (!isCorner || spare + LINE.insetMetres >= KERB_METRES - 0.01) {
        band(line, -LINE.insetMetres - LINE.widthMetres, LINE.widthMetres);
      }
    }
    if (route.index === 0 && !isOnGrid(track, route, from.metres) && from.index % 6 < 2) {
      paint(shape, route, line, stretch, [-0.13, 0.13]);
    }
  }
}

function paintChequers(shape: Shape, main: Route, metres: number, line: Color): void {
  const colours = [line, new Color(CHEQUER.dark)];
  const half = stationAt(main, metres).halfWidthMetres - LINE.insetMetres - LINE.widthMetres;
  const columns = Math.round((half * 2) / CHEQUER.metres);
  const edge = (column: number): number => lerp(-half, half, column / columns);
  for (let row = 0; row < CHEQUER.rows; row++) {
    const stretch: Span = [metres + row * CHEQUER.metres, metres + (row + 1) * CHEQUER.metres];
    for (let column = 0; column < columns; column++) {
      paint(shape, main, colours[(row + column) % 2], stretch, [edge(column), edge(column + 1)]);
    }
  }
}

function paintStart(shape: Shape, track: Track, main: Route, theme: Theme): void {
  const line = new Color(theme.road.line);
  for (const metres of chequerMetres(track)) paintChequers(shape, main, metres, line);
  for (const { position, courseMetres } of track.world.spawns) {
    const near = createLocation(main.index, stationAt(main, courseMetres).index);
    const { metres, leftMetres } = locate(near, main, position);
    const mark = (stretch: Span, from: number, to: number): void =>
      paint(shape, main, line, stretch, [leftMetres + from, leftMetres + to]);
    mark([metres + 1.5, metres + 1.7], -1.25, 1.25);
    for (const side of [1, -1]) mark([metres + 0.4, metres + 1.5], side * 1.1, side * 1.25);
  }
}

/**
 * Edge lines, centre dashes, kerbs, warnings, the start line and the grid. A level gets only the
 * last two, and the signs of gravity.
 */
export function buildMarkings(track: Track, theme: Theme, detailed = true): Shape {
  const shape = new Shape();
  for (const route of track.look.roads) {
    paintRoute(shape, track, route, theme, detailed);
    paintFoam(shape, route);
    paintRungs(shape, track, route, theme);
    paintDrops(shape, track, route, theme);
  }
  const routes = track.course?.routes ?? [];
  const zones = zonesOfKind(track.world, 'gravity');
  const isInZone: StationTest = ({ position, up }) =>
    zones.some((zone) => zoneContains(zone, addScaled(vector(), position, up, 0.5)));
  for (const route of routes) {
    paintAntiGravity(shape, route, detailed ? 2 : 4, isInZone);
    paintGravityTriggers(shape, route, isInZone);
  }
  if (routes.length > 0) paintStart(shape, track, routes[0], theme);
  if (track.look.level) shape.moveVertices((position, up) => drape(track, position, up));
  return shape;
}
