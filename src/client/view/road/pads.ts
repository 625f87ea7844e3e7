import { Color } from 'three';
import type { Track } from '../../../game/track/index.ts';
import { createFrame, frameAt, zonesOfKind } from '../../../game/world/index.ts';
import { Shape } from '../render/shape.ts';
import { roadPoint } from './place.ts';

const LIFT_METRES = 0.04;
const STEP_METRES = 1.2;
const ARROW = { padMetres: 3, launchMetres: 7.5, wideMetres: 9 };
/** A launch strip is drawn from this far before it acts, so that it shows from a distance. */
const RUN_UP_METRES = 9;

/** Boost pads or launch strips, as sheets that follow the road's curves. */
export function buildPads(track: Track, kind: 'pad' | 'launch'): Shape {
  const shape = new Shape();
  const [white, frame] = [new Color('white'), createFrame()];
  const arrowMetres = kind === 'pad' ? ARROW.padMetres : ARROW.launchMetres;
  for (const { onRoad, halfSize } of zonesOfKind(track.world, kind)) {
    if (!onRoad) continue;
    const { metres, leftMetres } = onRoad;
    const route = track.look.roads[onRoad.route];
    const longMetres = halfSize.z * 2 + (kind === 'launch' ? RUN_UP_METRES : 0);
    const arrows = kind === 'launch' ? Math.ceil((halfSize.x * 2) / ARROW.wideMetres) : 1;
    const [rows, columns] = [longMetres, halfSize.x * 2].map((span) =>
      Math.ceil(span / STEP_METRES),
    );
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [u, v] = [column / columns, row / rows];
        const along = metres + halfSize.z - (1 - v) * longMetres;
        const across = leftMetres + (u * 2 - 1) * halfSize.x;
        const point = roadPoint(route, along, across, LIFT_METRES);
        const { up } = frameAt(frame, route, along, across);
        const far = shape.vertex(point, up, white, u * arrows, (v * longMetres) / arrowMetres);
        const near = far - columns - 1;
        if (row > 0 && column > 0) shape.indices.push(near - 1, far - 1, far, near - 1, far, near);
      }
    }
  }
  return shape;
}
