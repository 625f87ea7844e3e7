import {
  BoxGeometry,
  Color,
  CylinderGeometry,
  Matrix4,
  OctahedronGeometry,
  TorusGeometry,
} from 'three';
import { lerp, scale, type Vector, vector } from '../../../base/math/index.ts';
import type { Route, Track } from '../../../game/track/index.ts';
import {
  createFrame,
  FLIGHT_HEIGHT_METRES,
  frameAt,
  type Station,
  stationAt,
} from '../../../game/world/index.ts';
import { frameMatrix, glow, Model } from '../render/model.ts';
import type { Theme } from '../themes.ts';
import { usedMetres } from './keep-out.ts';
import { isPlankBridge, roadPoint, runsOf } from './place.ts';
import type { Block, RoadsideBuilder } from './roadside-builder.ts';
import { addTunnel } from './tunnels.ts';

/** These colours are the same in every theme, so that a driver learns what they mean. */
export const SIGNALS = { gravity: '#c05cff', flight: '#19c3ff', marker: '#ffd21f' };
const BEYOND_EDGE_METRES = 1.4;
const CASING = { colour: '#2c2f5c', thickMetres: 1.1, rimMetres: 0.28 };
const MARKER = { everyStations: 5, asideMetres: 2.5, radiusMetres: 0.8 };
const SHORTEST_TUNNEL_STATIONS = 5;
const BRIDGE = { pylonMetres: 9, sagMetres: 6.5, asideMetres: 1.6, rope: '#e8cf9a' };

function placeAt(route: Route, metres: number, leftMetres = 0, upMetres = 0): Matrix4 {
  const position = roadPoint(route, metres, leftMetres, upMetres);
  return frameMatrix({ ...frameAt(createFrame(), route, metres, leftMetres), position });
}

/** Two posts and a beam. `heightMetres` is to the middle of the beam. */
function portal(
  station: Station,
  paint: Color,
  heightMetres: number,
  thickMetres: number,
): Block[] {
  const [left, right] = [1, -1].map(
    (side) => side * (usedMetres(station, side) + BEYOND_EDGE_METRES + thickMetres / 2),
  );
  const posts = [left, right].map(
    (x): Block => ({
      paint,
      at: [x, (heightMetres - 1) / 2, 0],
      size: [thickMetres, heightMetres + 1, thickMetres],
    }),
  );
  const size = [left - right + thickMetres * 2, thickMetres, thickMetres * 1.2] as const;
  return [...posts, { paint, at: [(left + right) / 2, heightMetres, 0], size }];
}

/** A portal of light in a dark casing. Returns whether there was room. */
function addLitPortal(
  roadside: RoadsideBuilder,
  station: Station,
  place: Matrix4,
  light: Color,
  heightMetres: number,
): boolean {
  const casing = portal(station, new Color(CASING.colour), heightMetres, CASING.thickMetres);
  if (!roadside.addBlocks(casing, place)) return false;
  for (const { at, size } of casing) {
    const [width, height] = [size[0] - CASING.rimMetres * 2, size[1] - CASING.rimMetres * 2];
    const strip = new BoxGeometry(width, height, size[2] + 0.16).translate(...at);
    roadside.shape.append(strip, place, light);
  }
  return true;
}

function addGravityGate(roadside: RoadsideBuilder, route: Route, metres: number): void {
  for (const step of [0, 1, 2]) {
    const at = metres - step * 4;
    const paint = glow(new Color(SIGNALS.gravity).lerp(new Color('white'), step === 1 ? 0.6 : 0));
    addLitPortal(roadside, stationAt(route, at), placeAt(route, at), paint, 8.5);
  }
}

/** A portal that bears a rotor between two wings. */
function addLaunchGate(roadside: RoadsideBuilder, route: Route, metres: number): void {
  const [blue, white, heightMetres] = [glow(SIGNALS.flight), glow('#bfe9ff'), 10];
  const place = placeAt(route, metres);
  if (!addLitPortal(roadside, stationAt(route, metres), place, blue, heightMetres)) return;
  const emblem = new Model(false);
  const y = heightMetres + 2.2;
  emblem.add(
    new CylinderGeometry(2.6, 2.6, 1.4, 16),
    glow('#0b5fd0'),
    [0, y, 0],
    [Math.PI / 2, 0, 0],
  );
  emblem.add(new TorusGeometry(2.7, 0.3, 4, 16), white, [0, y, -0.6]);
  emblem.box(white, [0, y - 0.5, 0], [0.7, 2.6, 1.6]);
  emblem.mirrored(() => {
    emblem.box(white, [0.65, y + 0.65, 0], [2.3, 0.7, 1.6], [0, 0, -0.8]);
    for (const feather of [0, 1, 2]) {
      const long = 6.5 - feather * 1.6;
      emblem.box(
        white,
        [2.8 + long / 2, y + 1.7 - feather * 1.2, 0],
        [long, 0.75, 0.4],
        [0, 0, 0.25],
      );
    }
  });
  roadside.add(emblem.toGeometry(), place);
}

/** A ribbon of light along each edge, strung with beacons. */
function addFlightPath(roadside: RoadsideBuilder, route: Route, path: readonly Station[]): void {
  const beacon = new OctahedronGeometry(MARKER.radiusMetres).scale(1, 1.6, 1);
  const [blue, gold] = [glow(SIGNALS.flight), glow(SIGNALS.marker)];
  for (const station of path) {
    for (const side of [1, -1]) {
      const asideAt = (metres: number): number =>
        side * (stationAt(route, metres).halfWidthMetres + MARKER.asideMetres);
      const at = (metres: number, outMetres: number, upMetres: number): Vector =>
        roadPoint(
          route,
          metres,
          asideAt(metres) + side * outMetres,
          FLIGHT_HEIGHT_METRES + upMetres,
        );
      const [near, far] = [station.metres, station.metres + route.spacingMetres];
      const corners = [
        at(near, -0.3, -0.25),
        at(near, 0.3, 0.25),
        at(far, 0.3, 0.25),
        at(far, -0.3, -0.25),
      ] as const;
      for (const facing of [1, -1])
        roadside.shape.quad(corners, scale(vector(), station.up, facing), blue);
      if (station.index % MARKER.everyStations > 0) continue;
      roadside.add(beacon, placeAt(route, near, asideAt(near), FLIGHT_HEIGHT_METRES), gold);
    }
  }
}

/** Roofs a walled side road wherever there is room. */
function addTunnels(roadside: RoadsideBuilder, route: Route, { road }: Theme): void {
  if (
    !road.arch ||
    route.stations.some(
      ({ leftSide, rightSide }) => leftSide.edge === 'open' || rightSide.edge === 'open',
    )
  )
    return;
  const hasRoom = (station: Station): boolean =>
    station.solid &&
    roadside.haveRoom(portal(station, new Color(), 7, 1.6), placeAt(route, station.metres));
  for (const run of runsOf(route, hasRoom)) {
    if (run.length >= SHORTEST_TUNNEL_STATIONS) addTunnel(roadside.shape, route, run, road.arch);
  }
}

/** Pylons, and ropes that hang too high and wide to be taken for a rail. */
function addRopes(
  roadside: RoadsideBuilder,
  route: Route,
  deck: readonly Station[],
  timber: Color,
): void {
  const frames = deck.filter((station) =>
    roadside.haveRoom(
      portal(station, timber, BRIDGE.pylonMetres, 0.8),
      placeAt(route, station.metres),
    ),
  );
  if (frames.length < 8) return;
  const [first, last] = [frames[0], frames[frames.length - 1]];
  for (const end of [first, last]) {
    roadside.addBlocks(portal(end, timber, BRIDGE.pylonMetres, 0.8), placeAt(route, end.metres));
  }
  const model = new Model(false, true);
  const spans = Math.ceil((last.metres - first.metres) / 5);
  for (const side of [1, -1]) {
    const knot = (span: number, isHigh: boolean): [number, number, number] => {
      const share = span / spans;
      const metres = lerp(first.metres, last.metres, share);
      const edge = usedMetres(stationAt(route, metres), side);
      const height = BRIDGE.pylonMetres - BRIDGE.sagMetres * 4 * share * (1 - share);
      const { x, y, z } = isHigh
        ? roadPoint(route, metres, side * (edge + BRIDGE.asideMetres), height)
        : roadPoint(route, metres, side * (edge + 0.15), -0.3);
      return [x, y, z];
    };
    for (let span = 1; span <= spans; span++) {
      model.rod(BRIDGE.rope, knot(span - 1, true), knot(span, true), 0.16);
      if (span < spans) model.rod(BRIDGE.rope, knot(span, true), knot(span, false), 0.11);
    }
  }
  roadside.shape.append(model.toGeometry(), new Matrix4());
}

/** Adds the gates, tunnels and markers that tell a driver what happens on the road ahead. */
export function addGates(roadside: RoadsideBuilder, track: Track, theme: Theme): void {
  for (const route of track.course?.routes ?? []) {
    for (const feature of route.features) {
      if (feature.kind === 'gravity') addGravityGate(roadside, route, feature.atMetres);
      if (feature.kind === 'flight') addLaunchGate(roadside, route, feature.fromMetres - 2);
    }
    for (const path of runsOf(route, (station) => station.flight))
      addFlightPath(roadside, route, path);
    // A level has tunnels and bridges of its own.
    if (track.look.level) continue;
    if (route.index > 0) addTunnels(roadside, route, theme);
    const { planks } = theme.road;
    if (!planks) continue;
    for (const deck of runsOf(route, isPlankBridge))
      addRopes(roadside, route, deck, new Color(planks[1]));
  }
}
