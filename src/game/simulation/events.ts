import type { BoostKind } from './tuning.ts';

export type RescueReason = 'fell' | 'stuck' | 'shortcut' | 'asked';

export type EventDetails =
  | { readonly type: 'countdown'; readonly secondsLeft: number }
  | { readonly type: 'hop' }
  | { readonly type: 'land'; readonly metresPerSecond: number }
  | { readonly type: 'drift'; readonly tier: number }
  /** A trick has begun. If it is landed, a boost of the kind `trick` follows. */
  | { readonly type: 'trick' }
  | { readonly type: 'boost'; readonly kind: BoostKind }
  | { readonly type: 'wall'; readonly metresPerSecond: number }
  | { readonly type: 'bump'; readonly other: number; readonly metresPerSecond: number }
  | { readonly type: 'rescue'; readonly reason: RescueReason; readonly atMetres: number }
  | { readonly type: 'takeOff' }
  | { readonly type: 'touchDown' }
  | { readonly type: 'find'; readonly name: string }
  | { readonly type: 'box'; readonly box: number }
  /** `pulse` counts the shots of a burst from 0, and is 0 for any other use. */
  | { readonly type: 'use'; readonly item: string; readonly pulse: number }
  | { readonly type: 'hit'; readonly item: string; readonly by: number; readonly shielded: boolean }
  /** The kart has put its item out behind it. */
  | { readonly type: 'trail'; readonly item: string }
  /** The item that the kart was trailing has stopped `item`, which the kart `by` had used. */
  | { readonly type: 'block'; readonly item: string; readonly by: number }
  /** A seeker has set off after the kart. */
  | { readonly type: 'targeted'; readonly item: string; readonly by: number }
  | { readonly type: 'lap'; readonly lap: number; readonly seconds: number }
  /** `score` is the kart's new total. */
  | { readonly type: 'score'; readonly score: number }
  | { readonly type: 'finish'; readonly seconds: number };

export type EventType = EventDetails['type'];

export type RaceEvent = EventDetails & {
  /**
   * The id stays the same when a rollback replays the event, even if it then falls on another tick.
   */
  readonly id: string;
  readonly tick: number;
  readonly kart: number;
};

export const NO_EVENTS: readonly RaceEvent[] = [];

export function createEventCounts(): Record<EventType, number> {
  return {
    countdown: 0,
    hop: 0,
    land: 0,
    drift: 0,
    trick: 0,
    boost: 0,
    wall: 0,
    bump: 0,
    rescue: 0,
    takeOff: 0,
    touchDown: 0,
    find: 0,
    box: 0,
    use: 0,
    hit: 0,
    trail: 0,
    block: 0,
    targeted: 0,
    lap: 0,
    score: 0,
    finish: 0,
  };
}

export function emit(
  race: { readonly tick: number; events: readonly RaceEvent[] },
  kart: { readonly index: number; readonly eventCounts: Record<EventType, number> },
  details: EventDetails,
): void {
  const id = `${kart.index}:${details.type}:${++kart.eventCounts[details.type]}`;
  race.events = [...race.events, { ...details, id, tick: race.tick, kart: kart.index }];
}
