import { BoxGeometry } from 'three';
import type { Track } from '../../../game/track/index.ts';
import { zonesOfKind } from '../../../game/world/index.ts';
import { frameMatrix, glow } from '../render/model.ts';
import type { Shape } from '../render/shape.ts';
import { SIGNALS } from './gates.ts';

const STRUT_METRES = 0.3;
/** Fog is worked out for each vertex, so a long strut is made of pieces. */
const PIECE_METRES = 40;
const MOST_PIECES = 30;

/** Outlines each gravity zone with twelve struts of violet light. */
export function addGravityZones(shape: Shape, track: Track): void {
  const violet = glow(SIGNALS.gravity);
  for (const zone of zonesOfKind(track.world, 'gravity')) {
    if (zone.onRoad) continue;
    const half = [zone.halfSize.x, zone.halfSize.y, zone.halfSize.z];
    for (const axis of [0, 1, 2]) {
      const size = half.map((metres, each) => STRUT_METRES + (each === axis ? 2 * metres : 0));
      const pieces = size.map((metres) => Math.min(MOST_PIECES, Math.ceil(metres / PIECE_METRES)));
      for (const corner of [0, 1, 2, 3]) {
        const signs = [0, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1];
        const [x, y, z] = half.map((metres, each) => metres * signs[(each + 3 - axis) % 3]);
        const strut = new BoxGeometry(...size, ...pieces).translate(x, y, z);
        shape.append(strut, frameMatrix(zone), violet);
      }
    }
  }
}
