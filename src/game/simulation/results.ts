// Times, scores and places: what a mode writes, and what everything else reads.
import { emit } from './events.ts';
import type { Kart, Race } from './state.ts';
import { COUNTDOWN_TICKS } from './tuning.ts';
import { TICK_SECONDS } from './units.ts';

/** The time on the race clock, which starts when the countdown ends. */
export function raceSeconds(race: Pick<Race, 'tick'>): number {
  return Math.max(0, race.tick - COUNTDOWN_TICKS) * TICK_SECONDS;
}

/** The time of each lap that a kart has done. */
export function lapSeconds({ progress }: Kart): number[] {
  const ends = progress.lapEndSeconds.slice(0, progress.lapsDone);
  return ends.map((end, lap) => end - (lap === 0 ? 0 : ends[lap - 1]));
}

/** A finished kart's race time. */
export function finishSeconds({ progress }: Kart): number | undefined {
  return progress.finished ? progress.finishSeconds : undefined;
}

/** Ends one kart's race, after which its bot drives it. A second call does nothing. */
export function finishKart(race: Race, kart: Kart, seconds = raceSeconds(race)): void {
  if (kart.progress.finished) return;
  kart.progress.finished = true;
  kart.progress.finishSeconds = seconds;
  emit(race, kart, { type: 'finish', seconds });
}

/** `points` is a whole number. A finished kart's score no longer changes. */
export function addScore(race: Race, kart: Kart, points: number): void {
  if (kart.progress.finished) return;
  kart.progress.score += points;
  emit(race, kart, { type: 'score', score: kart.progress.score });
}

/** Gives every kart its place. A tie goes to the kart that started further ahead. */
export function rankKarts({ karts }: Race, isAhead: (first: Kart, second: Kart) => boolean): void {
  for (let index = 0; index < karts.length; index++) {
    const kart = karts[index];
    kart.progress.place = 1;
    for (let earlier = 0; earlier < index; earlier++) {
      (isAhead(kart, karts[earlier]) ? karts[earlier] : kart).progress.place++;
    }
  }
}
