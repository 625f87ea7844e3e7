import { clamp } from '../../base/math/index.ts';
import { type Item, type Kart, nearestSeeker, type Race, secondsToStrike } from '../race/index.ts';

/** A seeker that needs longer than this to strike counts as far away. */
const FAR_SECONDS = 3.5;

export interface SeekerWarning {
  readonly item: Item;
  /** It runs from 0, while the seeker is far away, to 1 as it strikes. */
  readonly nearness: number;
}

/**
 * What a kart's driver is shown and hears of the seeker that will reach them first. It comes from
 * the race's state and not from its events, so a rollback that undoes a seeker ends its warning.
 */
export function seekerWarning(race: Race, kart: Kart): SeekerWarning | undefined {
  const seeker = kart.progress.finished ? undefined : nearestSeeker(race, kart);
  if (!seeker) return undefined;
  const nearness = clamp(1 - secondsToStrike(seeker, kart) / FAR_SECONDS, 0, 1);
  return { item: race.rules.items[seeker.item], nearness };
}
