import { lerp, nextRandom } from '../../../base/math/index.ts';
import type { Track } from '../../track/index.ts';
import { emit } from '../events.ts';
import { startBoost } from '../kart/boost.ts';
import { isHelpless } from '../kart/engine.ts';
import type { Gear, Kart, Race } from '../state.ts';
import { ticksIn } from '../units.ts';
import type { Item } from './definition.ts';
import { releaseHazard } from './hazards.ts';
import { canTrail } from './trailing.ts';

const ROLL_TICKS = ticksIn(1);
/** A box returns quickly, so that karts at the back of a pack still find most of a row. */
const BOX_RETURN_TICKS = ticksIn(0.6);

export function createGear(): Gear {
  return {
    item: -1,
    usesLeft: 0,
    rollTicks: 0,
    heldTicks: 0,
    buttonWasDown: false,
    isTrailing: false,
    spinTicks: 0,
    shieldTicks: 0,
    towTicks: 0,
    towItem: -1,
    immuneTicks: 0,
  };
}

export function countDownGear({ gear }: Kart): void {
  if (gear.rollTicks > 0) gear.rollTicks--;
  else if (gear.item >= 0) gear.heldTicks++;
  if (gear.spinTicks > 0) gear.spinTicks--;
  if (gear.shieldTicks > 0) gear.shieldTicks--;
  if (gear.towTicks > 0) gear.towTicks--;
  if (gear.immuneTicks > 0) gear.immuneTicks--;
}

/** `behind` runs from 0 for the leader to 1 for the last kart. */
function weightOf({ odds }: Item, behind: number): number {
  return behind < 0.5
    ? lerp(odds.front, odds.middle, behind * 2)
    : lerp(odds.middle, odds.back, behind * 2 - 1);
}

/** Returns an index into the race's items, or -1 if none has any odds in this place. */
export function rollItem(race: Race, place: number): number {
  const { items } = race.rules;
  const behind = race.karts.length > 1 ? (place - 1) / (race.karts.length - 1) : 0.5;
  let left = nextRandom(race.random) * items.reduce((sum, item) => sum + weightOf(item, behind), 0);
  return items.findIndex((item) => {
    left -= weightOf(item, behind);
    return left < 0;
  });
}

export function isBoxThere(race: Race, box: number): boolean {
  return race.rules.items.length > 0 && race.tick >= race.boxReturnTicks[box];
}

/** A kart that already holds an item breaks the box all the same. */
export function openBox(race: Race, kart: Kart, box: number): void {
  if (!isBoxThere(race, box)) return;
  const { gear } = kart;
  race.boxReturnTicks[box] = race.tick + BOX_RETURN_TICKS;
  emit(race, kart, { type: 'box', box });
  if (gear.item >= 0 || gear.towTicks > 0) return;
  gear.item = rollItem(race, kart.progress.place);
  if (gear.item < 0) return;
  gear.usesLeft = race.rules.items[gear.item].uses;
  gear.rollTicks = ROLL_TICKS;
  gear.heldTicks = 0;
}

/**
 * Uses the held item when its button goes down, and carries on a burst that has begun. A shot or a
 * trap trails behind the kart instead, and is used when the button comes up.
 */
export function operateItem(race: Race, kart: Kart, track: Track): void {
  const { gear, input } = kart;
  const isPressed = input.item && !gear.buttonWasDown;
  const wasTrailing = gear.isTrailing;
  gear.buttonWasDown = input.item;
  gear.isTrailing = false;
  if (gear.item < 0 || gear.rollTicks > 0 || isHelpless(race, kart)) return;

  const { id, effect, uses, burstSeconds } = race.rules.items[gear.item];
  const pulse = burstSeconds ? uses - gear.usesLeft : 0;
  if (burstSeconds && pulse > 0) {
    if (gear.heldTicks >= ticksIn(burstSeconds)) useItem(race, kart, track, pulse);
  } else if (!canTrail(effect)) {
    if (isPressed) useItem(race, kart, track, pulse);
  } else if (input.item) {
    gear.isTrailing = true;
    if (!wasTrailing) emit(race, kart, { type: 'trail', item: id });
  } else if (wasTrailing && !kart.progress.finished) {
    useItem(race, kart, track, pulse);
  }
}

function useItem(race: Race, kart: Kart, track: Track, pulse: number): void {
  const { gear } = kart;
  const { id, effect } = race.rules.items[gear.item];
  const ticks = ticksIn(effect.seconds);
  emit(race, kart, { type: 'use', item: id, pulse });
  if (effect.kind === 'boost' || effect.kind === 'tow') startBoost(race, kart, 'item', ticks);
  else if (effect.kind === 'shield') gear.shieldTicks = ticks;
  else releaseHazard(race, kart, track, gear.item);
  if (effect.kind === 'tow') {
    gear.towTicks = ticks;
    gear.towItem = gear.item;
  }
  gear.heldTicks = 0;
  if (--gear.usesLeft === 0) gear.item = -1;
}
