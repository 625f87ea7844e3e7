import { BoxGeometry, Color, Matrix4 } from 'three';
import {
  addScaled,
  cross,
  lerp,
  scale,
  subtract,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import {
  type Area,
  type Route,
  type Track,
  TWO_FACED_THICKNESS_METRES,
} from '../../../game/track/index.ts';
import { reachMetres, type Station } from '../../../game/world/index.ts';
import type { Shape } from '../render/shape.ts';
import type { Terrain } from '../scenery/terrain.ts';
import type { Theme } from '../themes.ts';
import { isPlankBridge, isTube, roadPoint } from './place.ts';
import type { RoadsideBuilder } from './roadside-builder.ts';

/** The slab starts just under the lowest of the surfaces that may overlap it. */
const TOP_METRES = 0.07;
const RIB_EVERY_STATIONS = 3;
const PIER = { everyStations: 7, widthMetres: 1.6, minHeightMetres: 1, headMetres: 2 };

function slabRow(route: Route, station: Station, depthMetres: number, columns: number): Vector[] {
  const [right, left] = [-reachMetres(station, -1), reachMetres(station, 1)];
  return Array.from({ length: columns + 1 }, (_, column) =>
    roadPoint(route, station.metres, lerp(right, left, column / columns), -depthMetres),
  );
}

function addRouteSlab(
  shape: Shape,
  route: Route,
  depthMetres: number,
  colour: Color,
  isRim: boolean,
): void {
  const { stations } = route;
  const rib = colour.clone().multiplyScalar(0.6);
  for (const from of stations.slice(0, -1)) {
    if (!from.solid) continue;
    const to = stations[from.index + 1];
    const underside = from.index % RIB_EVERY_STATIONS === 0 ? rib : colour;
    const columns = 1 + Math.ceil(Math.abs(from.bend) * from.halfWidthMetres * 6);
    const [nearTop, farTop] = [from, to].map((end) => slabRow(route, end, TOP_METRES, columns));
    const [near, far] = [from, to].map((end) => slabRow(route, end, depthMetres, columns));
    for (const [edge, inner] of isTube(from)
      ? []
      : [
          [0, 1],
          [columns, columns - 1],
        ]) {
      const outward = subtract(vector(), near[edge], near[inner]);
      shape.quad([nearTop[edge], farTop[edge], far[edge], near[edge]], outward, colour);
    }
    for (let right = 0; right < columns; right++) {
      const left = right + 1;
      const down = subtract(vector(), near[right], nearTop[right]);
      if (!isRim) shape.quad([near[right], near[left], far[left], far[right]], down, underside);
      const isStage = route.index === 0 && !route.closed;
      if (!to.solid || (isStage && to.index === stations.length - 1)) {
        shape.quad([farTop[right], farTop[left], far[left], far[right]], to.forward, colour);
      }
      if (stations[from.index - 1]?.solid === false || (isStage && from.index === 0)) {
        const back = scale(vector(), from.forward, -1);
        shape.quad([nearTop[right], nearTop[left], near[left], near[right]], back, colour);
      }
    }
  }
}

function addAreaSlab(shape: Shape, area: Area, depthMetres: number, colour: Color): void {
  const { outline, up, patch } = area;
  const [top, bottom] = [TOP_METRES * 2, depthMetres].map((metres) =>
    outline.map((corner) => addScaled(vector(), corner, up, -metres)),
  );
  for (let from = 0; from < outline.length; from++) {
    const to = (from + 1) % outline.length;
    const outward = cross(vector(), subtract(vector(), top[to], top[from]), up);
    shape.quad([top[from], top[to], bottom[to], bottom[from]], outward, colour);
  }
  for (let first = 0; first < patch.indices.length; first += 3) {
    const corners = patch.indices.slice(first, first + 3).map((corner) => bottom[corner]);
    shape.triangle(corners.reverse(), colour);
  }
}

/** Gives roads and areas sides and an underside. */
export function addSlabs(shape: Shape, track: Track, { road }: Theme): void {
  if (road.slabMetres === 0) return;
  const colour = new Color(road.slab);
  // Each face of a two-faced road has half of the rim, and nothing reaches through to the other.
  const depthMetres = track.look.twoFaced ? TWO_FACED_THICKNESS_METRES / 2 : road.slabMetres;
  for (const route of track.look.roads) {
    addRouteSlab(shape, route, depthMetres, colour, track.look.twoFaced && route.index === 0);
  }
  for (const area of track.look.areas) addAreaSlab(shape, area, depthMetres, colour);
}

/** Stands piers under road that is clear of the terrain, but never on another road. */
export function addPiers(
  roadside: RoadsideBuilder,
  track: Track,
  { road }: Theme,
  terrain: Terrain,
): void {
  if (track.look.twoFaced) return;
  const colour = new Color(road.slab);
  const { widthMetres } = PIER;
  for (const route of track.look.roads) {
    for (const station of route.stations) {
      const isAtGap = route.stations[station.index + 2]?.solid === false;
      const isDue = station.index % PIER.everyStations === 0;
      const isCurled = station.bend * station.halfWidthMetres > 0.5;
      if (!station.solid || station.up.y < 0.8 || !isDue || isAtGap || isCurled) continue;
      if (road.planks && isPlankBridge(station)) continue;
      for (const side of [1, -1]) {
        const leftMetres = side * (reachMetres(station, side) - widthMetres);
        const top = roadPoint(route, station.metres, leftMetres, -road.slabMetres * 0.9);
        const heightMetres = top.y - terrain.heightAt(top.x, top.z);
        if (heightMetres < PIER.minHeightMetres) continue;
        const matrix = new Matrix4()
          .makeRotationY(Math.atan2(station.forward.x, station.forward.z))
          .setPosition(top.x, top.y, top.z);
        // A pier's top is meant to touch the road that it carries, so only the rest needs room.
        const size = [widthMetres, heightMetres, widthMetres] as const;
        const shaft = {
          paint: colour,
          at: [0, -heightMetres / 2 - PIER.headMetres, 0],
          size,
        } as const;
        if (!roadside.haveRoom([shaft], matrix)) continue;
        const longMetres = heightMetres + PIER.headMetres;
        const pier = new BoxGeometry(widthMetres, longMetres, widthMetres);
        roadside.shape.append(pier.translate(0, -longMetres / 2, 0), matrix, colour);
      }
    }
  }
}
