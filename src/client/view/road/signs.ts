import type { BufferGeometry } from 'three';
import { Matrix4 } from 'three';
import type { Track } from '../../../game/track/index.ts';
import { createFrame, frameAt, reachMetres, sideOf } from '../../../game/world/index.ts';
import { frameMatrix, Model } from '../render/model.ts';
import { patchUnder, roadPoint, turnAt } from './place.ts';
import type { RoadsideBuilder } from './roadside-builder.ts';

const SHARP_TURN_PER_METRE = 1 / 62;
const EVERY_STATIONS = 5;
/** Boards begin this far before the corner does. */
const WARNING_METRES = 10;
const BEYOND_WALL_METRES = 2.7;
/** A board is turned by this from facing straight back down the road, towards the road's middle. */
const TURN_RADIANS = 0.75;

/** The board's arrows point left, as seen from a kart that drives up to it. */
function chevronBoard(): BufferGeometry {
  const model = new Model(false);
  model.box('#ffd21f', [0, 2.4, 0], [3.2, 1.7, 0.12]);
  model.mirrored(() => model.box('#e9e6dc', [1.1, 0.4, 0.14], [0.16, 4, 0.16]));
  for (const x of [-0.65, 0.65]) {
    for (const half of [1, -1]) {
      model.box('#262833', [x, 2.4 + half * 0.27, -0.08], [1.05, 0.3, 0.08], [0, 0, -half * 0.8]);
    }
  }
  return model.toGeometry();
}

/**
 * Stands boards outside the sharp corners of the main road. Side roads get none, as they may be
 * tunnels.
 */
export function addChevrons(roadside: RoadsideBuilder, track: Track): void {
  const board = chevronBoard();
  for (const route of track.look.roads.slice(0, 1)) {
    for (const station of route.stations.filter(({ index }) => index % EVERY_STATIONS === 0)) {
      const turn = turnAt(route, station.metres + WARNING_METRES);
      const side = -Math.sign(turn);
      if (Math.abs(turn) < SHARP_TURN_PER_METRE || !station.solid) continue;
      if (sideOf(station, side).edge !== 'wall') continue;
      const leftMetres = side * (reachMetres(station, side) + BEYOND_WALL_METRES);
      const isInTheWay = [-1, 0, 2].some((aside) => {
        const point = roadPoint(route, station.metres, leftMetres + side * aside, 4);
        return patchUnder(track, point, station.up, 7);
      });
      if (isInTheWay) continue;
      const matrix = frameMatrix(frameAt(createFrame(), route, station.metres, leftMetres))
        .multiply(new Matrix4().makeRotationY(side * TURN_RADIANS))
        .multiply(new Matrix4().makeScale(-side, 1, 1));
      roadside.add(board, matrix);
    }
  }
}
