import type { ClassChoice } from '../../game/content/index.ts';
import type { CupModel } from './model.ts';
import { phrase, t, withDecimalMark } from './words.ts';

/**
 * 83.456 gives "1:23.45". It rounds down, as a stopwatch does, so it never shows a time not yet
 * reached.
 */
export function formatTime(seconds: number): string {
  const hundredths = Math.floor(seconds * 100 + 1e-6);
  const twoDigits = (value: number): string => String(value).padStart(2, '0');
  return withDecimalMark(
    `${Math.floor(hundredths / 6000)}:${twoDigits(Math.floor(hundredths / 100) % 60)}.${twoDigits(hundredths % 100)}`,
  );
}

export function ordinalSuffix(place: number): string {
  return t('race:suffix', { count: place, ordinal: true });
}

export function ordinal(place: number): string {
  return t('race:place', { place, suffix: ordinalSuffix(place) });
}

export function formatRound({
  name,
  round,
  rounds,
}: Pick<CupModel, 'name' | 'round' | 'rounds'>): string {
  return t('race:round', { cup: phrase(name), round, rounds });
}

/** Gives "Fast class · Mirror", for example. A race in the normal class on the plain track has no label. */
export function formatClass({ speedClass, mirror }: ClassChoice): string {
  const parts = [
    speedClass !== 'normal' && t(`menu:inClass.${speedClass}`),
    mirror && t('menu:choice.mirror'),
  ];
  return parts.filter(Boolean).join(' · ');
}
