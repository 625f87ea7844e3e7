// A stage is one lap to the rules, but a player should never read of laps there.
import type { Standing } from '../../game/race/index.ts';
import type { Track } from '../../game/track/index.ts';
import { phrase, t } from './words.ts';

export const isStage = ({ course }: Track): boolean => course?.routes[0].closed === false;

export interface CounterText {
  readonly label: string;
  readonly value: number;
  /** What follows the value, such as `/3` or `%`. */
  readonly suffix: string;
}

/** The mode's figure in the player's language. On a stage, the share that is done replaces the lap. */
export function counterText(
  { counter, share = 0 }: Standing,
  track: Track,
): CounterText | undefined {
  if (!counter) return undefined;
  if (counter.id === 'lap' && isStage(track))
    return { label: t('race:stage'), value: Math.floor(share * 100), suffix: '%' };
  const suffix = counter.outOf === undefined ? '' : `/${counter.outOf}`;
  return { label: phrase(counter.label), value: counter.value, suffix };
}
