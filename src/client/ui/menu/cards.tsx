// The tracks and the cups, as cards to pick from.
import type { VNode } from 'preact';
import { type Cup, findTrack } from '../../../game/content/index.ts';
import type { TrackDefinition } from '../../../game/track/index.ts';
import { bestRank, lockOn } from '../../profile/index.ts';
import { ordinal } from '../format.ts';
import { Icon } from '../icon.tsx';
import type { MenuModel } from '../model.ts';
import { TrackSketch } from '../track-map.tsx';
import { nameOf, t } from '../words.ts';
import { LockNote } from './page.tsx';

export function TrackCards({ content, choice, actions }: MenuModel): VNode {
  const card = (track: TrackDefinition): VNode => (
    <button
      type="button"
      key={track.id}
      class={`tile theme-${track.theme}`}
      data-sound="SLIDER"
      aria-pressed={track.id === choice.track}
      onClick={() => actions.choose({ track: track.id })}
    >
      <TrackSketch track={track} />
      <b>{nameOf('track', track)}</b>
    </button>
  );
  return (
    <fieldset
      class="cards"
      aria-label={t('menu:choice.track')}
      data-guide="tracks"
      data-testid="tracks"
    >
      {content.tracks.map(card)}
    </fieldset>
  );
}

export function CupCards({ content, choice, profile, actions }: MenuModel): VNode {
  const card = (cup: Cup): VNode => {
    const [lock, rank] = [lockOn(profile, 'cup', cup.id), bestRank(profile, cup.id)];
    return (
      <button
        type="button"
        key={cup.id}
        class={`tile cup-card theme-${findTrack(content, cup.tracks.at(-1) ?? '').theme} rank-${rank}`}
        data-sound="SLIDER"
        aria-pressed={cup.id === choice.cup}
        onClick={() => actions.choose({ cup: cup.id })}
      >
        <Icon name="cup" />
        <span>
          {lock ? (
            <LockNote lock={lock} content={content} />
          ) : rank ? (
            t('menu:bestPlace', { place: ordinal(rank) })
          ) : (
            t('menu:races', { count: cup.tracks.length })
          )}
        </span>
        <b>{nameOf('cup', cup)}</b>
      </button>
    );
  };
  return (
    <fieldset class="cards" aria-label={t('menu:choice.cup')} data-guide="cups" data-testid="cups">
      {content.cups.map(card)}
    </fieldset>
  );
}
