import { createRace, type Item, type Race, type Skill } from '../race/index.ts';
import type { Track, TrackDefinition } from '../track/index.ts';
import { entrantOf, type Racer } from './roster.ts';

/** All that a race starts from. With this, one can draw and run it with no other content. */
export interface RaceSetup {
  readonly track: TrackDefinition;
  /** In grid order. */
  readonly racers: readonly Racer[];
  /** Of every bot, and of the one that stands in for a player. */
  readonly skill: Skill;
  /** 0 is free roam. */
  readonly laps: number;
  readonly items: readonly Item[];
  readonly seed: number;
}

/** `track` is the set-up's own, built. */
export function startRace({ racers, skill, laps, items, seed }: RaceSetup, track: Track): Race {
  const entrants = racers.map((racer) => entrantOf(racer, skill));
  return createRace(track, { entrants, laps, items, seed });
}
