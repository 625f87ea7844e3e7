import { emit } from '../events.ts';
import { cancelBoosts } from '../kart/boost.ts';
import { cancelDrift } from '../kart/drift.ts';
import type { Kart, Race } from '../state.ts';
import { ticksIn } from '../units.ts';

/** How long a kart is safe once a hit has worn off, or once its shield has taken one. */
const IMMUNE_TICKS = ticksIn(1.5);

export function isImmune(kart: Kart): boolean {
  const { gear } = kart;
  return (
    gear.immuneTicks > 0 ||
    gear.towTicks > 0 ||
    kart.mode === 'rescue' ||
    kart.rescue.ghostTicks > 0
  );
}

/** Spins or freezes a kart, or else takes its shield. */
export function strike(kart: Kart, hit: { readonly kind: string; readonly seconds: number }): void {
  const { gear } = kart;
  const shielded = gear.shieldTicks > 0;
  const ticks = shielded ? 0 : ticksIn(hit.seconds);
  gear.shieldTicks = 0;
  gear.immuneTicks = ticks + IMMUNE_TICKS;
  if (shielded) return;
  if (hit.kind === 'freeze') kart.frozenTicks = ticks;
  else gear.spinTicks = ticks;
  cancelDrift(kart);
  cancelBoosts(kart);
}

/** `item` is an index into the race's items, and `by` the kart that used it. */
export function hitKart(race: Race, kart: Kart, item: number, by: number): void {
  const { id, effect } = race.rules.items[item];
  if (isImmune(kart) || !('hit' in effect)) return;
  emit(race, kart, { type: 'hit', item: id, by, shielded: kart.gear.shieldTicks > 0 });
  strike(kart, effect.hit);
}
