import type { VNode } from 'preact';
import {
  type RaceEvent,
  RESCUE_LIFT_TICKS,
  RESCUE_LOWER_TICKS,
  standingOf,
  TICKS_PER_SECOND,
} from '../../../game/race/index.ts';
import { Fit } from '../fit.tsx';
import type { RaceModel } from '../model.ts';
import { phrase, racerName, t } from '../words.ts';

interface Message {
  readonly text: string;
  readonly style: 'shout' | 'news' | 'aside';
  readonly seconds: number;
}

function messageFor(event: RaceEvent, { race, track, racers }: RaceModel): Message | undefined {
  switch (event.type) {
    case 'countdown':
      return {
        text: event.secondsLeft > 0 ? String(event.secondsLeft) : t('race:banner.go'),
        style: 'shout',
        seconds: 0.95,
      };
    case 'lap':
      return {
        text: standingOf(race, race.karts[event.kart], track).isInFinalStretch
          ? t('race:banner.finalLap')
          : t('race:lapNumber', { lap: event.lap + 1 }),
        style: 'news',
        seconds: 1.6,
      };
    case 'finish':
      return { text: t('race:banner.finish'), style: 'shout', seconds: 2 };
    case 'rescue':
      return { text: t(`race:rescue.${event.reason}`), style: 'news', seconds: 1.8 };
    case 'find':
      return {
        text: t('race:banner.found', { name: phrase(event.name) }),
        style: 'aside',
        seconds: 2.2,
      };
    case 'block':
    case 'hit': {
      const item = phrase(race.rules.items.find(({ id }) => id === event.item)?.name ?? '');
      const whose = event.by === event.kart ? 'race:banner.ownItem' : 'race:banner.theirItem';
      const cause = t(whose, { item, name: racerName(racers[event.by]) });
      const isStopped = event.type === 'block' || event.shielded;
      return {
        text: t(isStopped ? 'race:banner.bounced' : 'race:banner.hit', { cause }),
        style: 'aside',
        seconds: 1.4,
      };
    }
    default:
      return undefined;
  }
}

/**
 * Shows the newest message that is still current. It is timed by the race, so it stays through a
 * pause.
 */
export function Banner(model: RaceModel): VNode | null {
  const { race, player, recentEvents } = model;
  if (player.progress.wrongWay && !player.progress.finished) {
    return (
      <div class="banner warning" role="alert" data-testid="banner">
        <Fit>{t('race:banner.wrongWay')}</Fit>
      </div>
    );
  }
  for (const event of recentEvents.toReversed()) {
    const message = messageFor(event, model);
    if (!message) continue;
    if (race.tick - event.tick > message.seconds * TICKS_PER_SECOND) return null;
    return (
      <div key={event.id} class={`banner ${message.style}`} role="status" data-testid="banner">
        <Fit>{message.text}</Fit>
      </div>
    );
  }
  return null;
}

/** The fade is darkest at the moment when a rescue moves the kart, which hides the camera's cut. */
export function RescueFade({ player }: RaceModel): VNode | null {
  if (player.mode !== 'rescue') return null;
  const ticksFromCut = Math.abs(player.rescue.ticksLeft - RESCUE_LOWER_TICKS);
  return <div class="fade" style={{ opacity: 1.2 - (2 * ticksFromCut) / RESCUE_LIFT_TICKS }} />;
}
