// Each body is quicker than the rest in one kind of place, so the best kart depends on the track.
import type { Kart } from '../state.ts';
import type { BoostKind, KartBody } from '../tuning.ts';

/** A kart that is tilted by over 45° is on a wall or a ceiling. */
const WALL_COSINE = 0.7;

/** What a talent multiplies the top speed by. */
const SPEED_SHARES: Readonly<Record<KartBody, number>> = {
  racer: 1.04,
  buggy: 1.2,
  rocket: 1.08,
  tub: 1.25,
  truck: 1,
};
/** A truck's weight carries it on, so its boost from a pad or a trick lasts this much longer. */
const TRUCK_BOOST_SHARE = 1.45;

function isAtHome({ surface, mode, up }: Kart, body: KartBody): boolean {
  if (mode === 'flight') return body === 'rocket';
  if (body === 'buggy') return surface === 'dirt' || surface === 'grass' || surface === 'sand';
  if (body === 'tub') return surface === 'ice' || surface === 'water';
  return body === 'racer' && up.y < WALL_COSINE;
}

export function talentSpeedShare(kart: Kart): number {
  const { body } = kart.spec;
  return body && isAtHome(kart, body) ? SPEED_SHARES[body] : 1;
}

export function talentBoostTicks({ spec, mode }: Kart, kind: BoostKind, ticks: number): number {
  const isLonger =
    spec.body === 'truck' && mode !== 'flight' && (kind === 'pad' || kind === 'trick');
  return isLonger ? Math.round(ticks * TRUCK_BOOST_SHARE) : ticks;
}
