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

function stronger(
  best: BoostSpec | undefined,
  ticks: number,
  boost: BoostSpec,
): BoostSpec | undefined {
  return ticks > 0 && (!best || boost.extraMph > best.extraMph) ? boost : best;
}

export function activeBoost({ boostTicks }: Kart): BoostSpec | undefined {
  const fromPad = stronger(undefined, boostTicks.pad, BOOSTS.pad);
  return stronger(stronger(fromPad, boostTicks.item, BOOSTS.item), boostTicks.nitro, BOOSTS.nitro);
}

export function countDownBoosts({ boostTicks }: Kart): void {
  if (boostTicks.pad > 0) boostTicks.pad--;
  if (boostTicks.item > 0) boostTicks.item--;
  if (boostTicks.nitro > 0) boostTicks.nitro--;
}

export function cancelBoosts({ boostTicks }: Kart): void {
  boostTicks.pad = 0;
  boostTicks.item = 0;
  boostTicks.nitro = 0;
}
