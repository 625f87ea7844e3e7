// Each body is quicker than the rest in one kind of place, so the best kart depends on the track.
import type { Kart } from '../state.ts';
import { type KartBody, SURFACES } from '../tuning.ts';

/** A kart that is tilted by over 45° is on a wall or a ceiling. */
const WALL_COSINE = 0.7;
/** What each talent multiplies the top speed by. The truck's talent is in its landings. */
const SPEED_SHARES = { racer: 1.03, buggy: 1.25, rocket: 1.07, tub: 1.4, truck: 1 } as const;
const TRUCK_TRICK_SHARE = 3.5;

function isAtHome({ surface, mode, up }: Kart, body: KartBody | undefined): boolean {
  if (mode === 'flight') return body === 'rocket';
  if (body === 'buggy') return surface === 'dirt' || surface === 'grass' || surface === 'sand';
  if (body === 'tub') return surface === 'ice' || surface === 'water';
  return body === 'racer' && up.y < WALL_COSINE;
}

/** What the ground, and the kart's talent for it, multiply its top speed by. */
export function speedShareHere(kart: Kart, ignoresSurface: boolean): number {
  const { body } = kart.spec;
  const talent = body && isAtHome(kart, body) ? SPEED_SHARES[body] : 1;
  const { topSpeedShare } = SURFACES[kart.surface];
  return ignoresSurface ? Math.max(1, topSpeedShare * talent) : topSpeedShare * talent;
}

/** A kart grips as on a road wherever it is at home. */
export function gripShareHere(kart: Kart): number {
  return isAtHome(kart, kart.spec.body) ? 1 : SURFACES[kart.surface].gripShare;
}

/** What the kart's talent multiplies the length of a trick's boost by. */
export function trickBoostShare({ spec }: Kart): number {
  return spec.body === 'truck' ? TRUCK_TRICK_SHARE : 1;
}
