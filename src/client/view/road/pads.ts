import { Color } from 'three';
import { addScaled, type Vector, vector } from '../../../base/math/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { createFrame, frameAt, type Zone, zonesOfKind } from '../../../game/world/index.ts';
import { Shape } from '../render/shape.ts';
import { drape, roadPoint } from './place.ts';

const LIFT_METRES = 0.04;
const STEP_METRES = 1.2;
const MOST_STEPS = 100;
const ARROW = { padMetres: 3, launchMetres: 7.5, wideMetres: 9 };
/** A launch strip is drawn from this far before it acts, so that it shows from a distance. */
const RUN_UP_METRES = 9;

/** A point of a zone's paint, measured from the zone's middle, and the way that it faces. */
function paintPoint(
  track: Track,
  zone: Zone,
  aheadMetres: number,
  leftMetres: number,
): { point: Vector; up: Vector } {
  const { onRoad } = zone;
  const route = onRoad && track.course?.routes[onRoad.route];
  if (route) {
    const [along, across] = [onRoad.metres + aheadMetres, onRoad.leftMetres + leftMetres];
    const { up } = frameAt(createFrame(), route, along, across);
    return { point: roadPoint(route, along, across, LIFT_METRES), up };
  }
  const point = addScaled(vector(), zone.position, zone.up, LIFT_METRES - zone.halfSize.y);
  addScaled(point, point, zone.forward, aheadMetres);
  return { point: addScaled(point, point, zone.left, leftMetres), up: zone.up };
}

/** Paints boost pads or launch strips. Each follows its road, or the ground at its zone's floor. */
export function buildPads(track: Track, kind: 'pad' | 'launch'): Shape {
  const shape = new Shape();
  const white = new Color('white');
  const arrowMetres = kind === 'pad' ? ARROW.padMetres : ARROW.launchMetres;
  for (const zone of zonesOfKind(track.world, kind)) {
    const { onRoad, halfSize } = zone;
    // Away from a road, there may be no ground outside the zone to paint a run-up on.
    const longMetres = halfSize.z * 2 + (kind === 'launch' && onRoad ? RUN_UP_METRES : 0);
    const arrows = kind === 'launch' ? Math.ceil((halfSize.x * 2) / ARROW.wideMetres) : 1;
    const [rows, columns] = [longMetres, halfSize.x * 2].map((span) =>
      Math.min(MOST_STEPS, Math.ceil(span / STEP_METRES)),
    );
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const [u, v] = [column / columns, row / rows];
        const aheadMetres = halfSize.z - (1 - v) * longMetres;
        const { point, up } = paintPoint(track, zone, aheadMetres, (u * 2 - 1) * halfSize.x);
        if (!onRoad || track.look.level) drape(track, point, up);
        const far = shape.vertex(point, up, white, u * arrows, (v * longMetres) / arrowMetres);
        const near = far - columns - 1;
        if (row > 0 && column > 0) shape.indices.push(near - 1, far - 1, far, near - 1, far, near);
      }
    }
  }
  return shape;
}
