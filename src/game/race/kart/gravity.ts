import {
  clamp,
  copy,
  type ReadonlyVector,
  scale,
  turnTowards,
  vector,
} from '../../../base/math/index.ts';
import { createFrame, frameAt, type Track } from '../../track/index.ts';
import type { Kart } from '../state.ts';
import { TICK_SECONDS } from '../units.ts';

/** A trigger's quarter turn takes half a second. Following a surface must keep up with any bend. */
const TRIGGER_TURN_RADIANS = Math.PI * TICK_SECONDS;
const SURFACE_TURN_RADIANS = 6 * TICK_SECONDS;

const frame = createFrame();
const down = vector();

/** Also notes whether the kart is on an all-terrain stretch. */
function gravityHere(kart: Kart, track: Track): ReadonlyVector {
  const { route, station, metres, leftMetres } = kart.location;
  const isBare = track.routes.length === 0;
  const fixed = isBare ? track.gravity : track.routes[route].stations[station].gravity;
  kart.allTerrain = fixed === undefined;
  if (fixed) return fixed;
  if (isBare) return kart.mode === 'air' ? kart.gravity : scale(down, kart.up, -1);
  // From the road's shape and not its triangles: past an edge, down stays as it was at the edge.
  const { halfWidthMetres } = track.routes[route].stations[station];
  frameAt(frame, track.routes[route], metres, clamp(leftMetres, -halfWidthMetres, halfWidthMetres));
  return scale(down, frame.up, -1);
}

export function turnGravity(kart: Kart, track: Track): void {
  const wanted = gravityHere(kart, track);
  const { gravity } = kart;
  if (wanted.x === gravity.x && wanted.y === gravity.y && wanted.z === gravity.z) return;
  turnTowards(
    gravity,
    gravity,
    wanted,
    kart.allTerrain ? SURFACE_TURN_RADIANS : TRIGGER_TURN_RADIANS,
  );
}

export function resetGravity(kart: Kart, track: Track): void {
  copy(kart.gravity, gravityHere(kart, track));
}
