// Tells each road which solid props stand on it, so that the bots' line can go round them.
import { length, mix, subtract, vector } from '../../base/math/index.ts';
import { type Box, createFrame, createLocation, fromFrame, locate } from '../world/index.ts';
import { isSolid, type Prop } from './props.ts';
import type { Route } from './route.ts';
import { boundsOf, type Model } from './shape.ts';
import { createStationGrid } from './station-grid.ts';

/** A kart drives over anything lower than the first, and under anything higher than the second. */
const IN_THE_WAY_METRES = { lowest: 0.35, highest: 2 } as const;
const SEARCH_METRES = 64;
/** A prop that leaves less room than this on both sides is a gate or a bridge, and is driven through. */
const LEAST_ROOM_METRES = 2;

export function markObstacles(routes: readonly Route[], props: readonly Prop[]): void {
  const solid = props.filter(isSolid);
  const grid = solid.length > 0 ? createStationGrid(routes) : undefined;
  const boxes = new Map<Model, Box>();
  for (const { model, frame } of solid) {
    const { min, max } = boxes.get(model) ?? boundsOf({ model, frame: createFrame() });
    boxes.set(model, { min, max });
    const middle = fromFrame(vector(), frame, mix(vector(), min, max, 0.5));
    const station = grid?.nearest(middle, SEARCH_METRES);
    if (!station) continue;
    const route = routes[station.route];
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
      const [x, y, z] = [1, 2, 4].map((bit) => (corner & bit ? max : min));
      const point = fromFrame(vector(), frame, vector(x.x, y.y, z.z));
      return locate(createLocation(route.index, station.index), route, point);
    });
    const lefts = corners.map(({ leftMetres }) => leftMetres);
    const heights = corners.map(({ heightMetres }) => heightMetres);
    const [rightMetres, leftMetres] = [Math.min(...lefts), Math.max(...lefts)];
    const { halfWidthMetres } = station;
    const isInTheWay =
      Math.max(...heights) > IN_THE_WAY_METRES.lowest &&
      Math.min(...heights) < IN_THE_WAY_METRES.highest &&
      Math.max(rightMetres, -leftMetres) < halfWidthMetres &&
      halfWidthMetres + Math.max(rightMetres, -leftMetres) > LEAST_ROOM_METRES;
    if (!isInTheWay) continue;
    const size = subtract(vector(), max, min);
    size.y = 0;
    const halfLengthMetres = (length(size) * length(frame.up)) / 2;
    route.obstacles.push({ atMetres: station.metres, halfLengthMetres, rightMetres, leftMetres });
  }
}
