import { along, distanceSquared, dot } from '../../../base/math/index.ts';
import type { Kart, Race } from '../state.ts';
import { METRES_PER_SECOND_PER_MPH, ticksIn } from '../units.ts';
import { startBoost } from './boost.ts';
import { isHelpless } from './engine.ts';
import { onSameFace } from './trigger-box.ts';

/** A kart's wake is a strip behind it. */
export const WAKE = { lengthMetres: 18, halfWidthMetres: 2.2 } as const;
/** Both karts must be going the leader's way at this share of the follower's top speed. */
const MIN_SPEED_SHARE = 0.7;
/** These shares of a whole slipstream are gained in each tick in a wake, and lost in each outside it. */
const BUILD_SHARE = 1 / ticksIn(1.3);
const FADE_SHARE = 1 / ticksIn(1);
const SLIPSTREAM_BOOST_TICKS = ticksIn(1.5);

function isInWake(kart: Kart, leader: Kart): boolean {
  const square = distanceSquared(kart.position, leader.position);
  if (square > WAKE.lengthMetres * WAKE.lengthMetres) return false;
  const behind = along(leader.position, kart.position, leader.forward);
  if (behind <= 0 || square - behind * behind > WAKE.halfWidthMetres * WAKE.halfWidthMetres)
    return false;
  const least = kart.spec.topSpeedMph * METRES_PER_SECOND_PER_MPH * MIN_SPEED_SHARE;
  return (
    dot(leader.velocity, leader.forward) > least &&
    dot(kart.velocity, leader.forward) > least &&
    leader.mode !== 'rescue' &&
    onSameFace(kart, leader)
  );
}

function findLeader(race: Race, kart: Kart): number {
  if (kart.mode === 'rescue' || kart.boostTicks.slipstream > 0 || isHelpless(race, kart)) return -1;
  for (const other of race.karts) if (other !== kart && isInWake(kart, other)) return other.index;
  return -1;
}

/** Builds up the slipstream of each kart that follows another closely, and boosts it once that is full. */
export function followWakes(race: Race): void {
  for (const kart of race.karts) {
    const { slipstream } = kart;
    slipstream.leader = findLeader(race, kart);
    const change = slipstream.leader < 0 ? -FADE_SHARE : BUILD_SHARE;
    slipstream.share = Math.max(0, slipstream.share + change);
    if (slipstream.share < 1) continue;
    slipstream.share = 0;
    startBoost(race, kart, 'slipstream', SLIPSTREAM_BOOST_TICKS);
  }
}
