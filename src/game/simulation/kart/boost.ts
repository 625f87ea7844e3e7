import { emit } from '../events.ts';
import type { Kart, Race } from '../state.ts';
import { BOOSTS, type BoostKind, type BoostSpec } from '../tuning.ts';

/** A boost renewed within this many ticks is the same one, such as a pad still under the kart. */
const SAME_BOOST_TICKS = 2;

/**
 * The stacking rule: each kind has its own timer, and a second boost of a kind leaves the longer
 * of the two times. Kinds run side by side, and only the one with the most added speed acts.
 */
export function startBoost(race: Race, kart: Kart, kind: BoostKind, ticks: number): void {
  if (ticks - kart.boostTicks[kind] > SAME_BOOST_TICKS) emit(race, kart, { type: 'boost', kind });
  kart.boostTicks[kind] = Math.max(kart.boostTicks[kind], ticks);
}

/** The kinds are tried in the order of the speed that they add. */
export function activeBoost({ boostTicks }: Kart): BoostSpec | undefined {
  if (boostTicks.item > 0) return BOOSTS.item;
  if (boostTicks.pad > 0) return BOOSTS.pad;
  if (boostTicks.nitro > 0) return BOOSTS.nitro;
  if (boostTicks.trick > 0) return BOOSTS.trick;
  return boostTicks.slipstream > 0 ? BOOSTS.slipstream : undefined;
}

export function countDownBoosts({ boostTicks }: Kart): void {
  if (boostTicks.pad > 0) boostTicks.pad--;
  if (boostTicks.item > 0) boostTicks.item--;
  if (boostTicks.nitro > 0) boostTicks.nitro--;
  if (boostTicks.trick > 0) boostTicks.trick--;
  if (boostTicks.slipstream > 0) boostTicks.slipstream--;
}

/** Ends every boost, and the trick that would have given one. */
export function cancelBoosts({ boostTicks, trick }: Kart): void {
  boostTicks.pad = 0;
  boostTicks.item = 0;
  boostTicks.nitro = 0;
  boostTicks.trick = 0;
  boostTicks.slipstream = 0;
  trick.askedTicks = 0;
  trick.ticks = 0;
}
