import type { VNode } from 'preact';
import { Binding } from '../key-help.tsx';
import type { RaceModel } from '../model.ts';
import { nameOf } from '../words.ts';
import { ItemIcon } from './item-icon.tsx';

const ROULETTE_TICKS = 5;

export function ItemSlot({ race, player, device }: RaceModel): VNode | null {
  const { items } = race.rules;
  if (items.length === 0) return null;
  const { item: held, rollTicks, usesLeft } = player.gear;
  const isReady = held >= 0 && rollTicks === 0;
  const shown = isReady
    ? items[held]
    : items[Math.floor(race.tick / ROULETTE_TICKS) % items.length];
  return (
    <div class={`item-slot ${isReady ? 'ready' : ''}`} data-testid="item">
      <div>
        {held >= 0 && <ItemIcon item={shown} />}
        {isReady && usesLeft > 1 && <b>×{usesLeft}</b>}
      </div>
      {isReady && (
        <span>
          <Binding device={device} action="item" /> {nameOf('item', shown)}
        </span>
      )}
    </div>
  );
}
