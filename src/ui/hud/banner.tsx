import type { VNode } from 'preact';
import {
  type Race,
  type RaceEvent,
  RESCUE_LIFT_TICKS,
  RESCUE_LOWER_TICKS,
  type RescueReason,
  TICKS_PER_SECOND,
} from '../../race/index.ts';
import type { RaceModel } from '../model.ts';

interface Message {
  readonly text: string;
  readonly style: 'shout' | 'news' | 'aside';
  readonly seconds: number;
}

const RESCUE_TEXTS: Readonly<Record<RescueReason, string>> = {
  fell: 'Up you come!',
  stuck: 'Unsticking you…',
  asked: 'Back on the road',
  shortcut: 'Too big a short cut!',
};

function messageFor(event: RaceEvent, race: Race): Message | undefined {
  switch (event.type) {
    case 'countdown':
      return {
        text: event.secondsLeft > 0 ? String(event.secondsLeft) : 'Go!',
        style: 'shout',
        seconds: 0.95,
      };
    case 'lap':
      return {
        text: event.lap + 1 === race.rules.laps ? 'Final lap!' : `Lap ${event.lap + 1}`,
        style: 'news',
        seconds: 1.6,
      };
    case 'finish':
      return { text: 'Finish!', style: 'shout', seconds: 2 };
    case 'rescue':
      return { text: RESCUE_TEXTS[event.reason], style: 'news', seconds: 1.8 };
    case 'find':
      return { text: `Found: ${event.name}`, style: 'news', seconds: 2.2 };
    case 'hit': {
      const item = race.rules.items.find(({ id }) => id === event.item)?.name;
      const cause =
        event.by === event.kart ? `Your own ${item}` : `${race.karts[event.by].name}’s ${item}`;
      return {
        text: event.shielded ? `${cause} bounced off` : `${cause}!`,
        style: 'aside',
        seconds: 1.4,
      };
    }
    default:
      return undefined;
  }
}

/** The newest message that is still current. Race time drives it, so it waits through a pause. */
export function Banner({ race, player, recentEvents }: RaceModel): VNode | null {
  if (player.progress.wrongWay && !player.progress.finished) {
    return (
      <div class="banner warning" role="alert" data-testid="banner">
        Wrong way!
      </div>
    );
  }
  const seeker = race.hazards.find(({ item, target }) => item >= 0 && target === player.index);
  if (seeker && !player.progress.finished) {
    return (
      <div class="banner aside alarm" role="alert" data-testid="banner">
        {race.rules.items[seeker.item].name} behind you!
      </div>
    );
  }
  for (const event of recentEvents.toReversed()) {
    const message = messageFor(event, race);
    if (!message) continue;
    if (race.tick - event.tick > message.seconds * TICKS_PER_SECOND) return null;
    return (
      <div key={event.id} class={`banner ${message.style}`} role="status" data-testid="banner">
        {message.text}
      </div>
    );
  }
  return null;
}

/** Darkest at the moment when a rescue moves the kart, which hides the camera's cut. */
export function RescueFade({ player }: RaceModel): VNode | null {
  if (player.mode !== 'rescue') return null;
  const ticksFromCut = Math.abs(player.rescue.ticksLeft - RESCUE_LOWER_TICKS);
  return <div class="fade" style={{ opacity: 1.2 - (2 * ticksFromCut) / RESCUE_LIFT_TICKS }} />;
}
