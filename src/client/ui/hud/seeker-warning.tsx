import './seeker-warning.css';
import type { VNode } from 'preact';
import { seekerWarning } from '../../../game/play/index.ts';
import { canTrail } from '../../../game/race/index.ts';
import { Fit } from '../fit.tsx';
import { Binding } from '../key-help.tsx';
import type { RaceModel } from '../model.ts';
import { nameOf, t } from '../words.ts';
import { ItemIcon } from './item-icon.tsx';

const CHEVRONS = 5;

/** Says that the kart is safe, or how its item can make it so. */
function Advice({ race, player: { gear }, device, isSpectator }: RaceModel): VNode | null {
  if (gear.isTrailing || gear.shieldTicks > 0) return <small>{t('race:warning.guarded')}</small>;
  const item = gear.rollTicks === 0 ? race.rules.items[gear.item] : undefined;
  return item && canTrail(item.effect) && !isSpectator ? (
    <small>
      <Binding device={device} action="item" /> {t('race:warning.hold')}
    </small>
  ) : null;
}

/** Shows which seeker is after the player, and chevrons that fill as it comes nearer. */
export function SeekerWarning(model: RaceModel): VNode | null {
  const warning = seekerWarning(model.race, model.player);
  if (!warning) return null;
  const lit = Math.min(CHEVRONS, 1 + Math.floor(warning.nearness * CHEVRONS));
  return (
    <div class={`seeker-warning ${lit >= CHEVRONS - 1 ? 'near' : ''}`} data-testid="seeker-warning">
      <div class="approach">
        <ItemIcon item={warning.item} />
        {Array.from({ length: CHEVRONS }, (_, index) => (
          <svg
            key={index}
            class={index < lit ? 'chevron lit' : 'chevron'}
            viewBox="0 0 20 28"
            aria-hidden="true"
          >
            <path d="M2 2h8l8 12-8 12H2l8-12z" />
          </svg>
        ))}
      </div>
      <b role="alert">
        <Fit>{t('race:warning.behind', { item: nameOf('item', warning.item) })}</Fit>
      </b>
      <Advice {...model} />
    </div>
  );
}
