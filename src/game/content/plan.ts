// Turns a set-up, which names things by id, into all that one race needs.
import { findMode, modesFor, resolveOptions } from '../modes/index.ts';
import {
  createRaceInMode,
  type Item,
  MAX_KARTS,
  type ModeOptions,
  type OptionContext,
  type Race,
} from '../race/index.ts';
import { mirrorTrack, type Track, type TrackDefinition } from '../track/index.ts';
import type { Content } from './content.ts';
import { entrantOf, type Racer } from './roster.ts';
import type { RaceSetup } from './setup.ts';

/** All that a race starts from. With this, one can draw and run it with no other content. */
export interface RacePlan
  extends Pick<RaceSetup, 'mode' | 'options' | 'skill' | 'drift' | 'speedClass' | 'mirror'> {
  /** The track as it is raced, so in a mirrored race it has been mirrored already. */
  readonly track: TrackDefinition;
  /** The racers, in grid order. */
  readonly racers: readonly Racer[];
  readonly items: readonly Item[];
  readonly seed: number;
}

/** How many bots join this many players. */
export function countBots(
  { mode, bots, seating }: Pick<RaceSetup, 'mode' | 'bots' | 'seating'>,
  players: number,
): number {
  if (!findMode(mode).hasRivals) return 0;
  const wanted = seating === 'online' ? bots + 1 - players : bots;
  return Math.max(0, Math.min(wanted, MAX_KARTS - players));
}

/** Lists the tracks that a mode can use. A mode that keeps to a course cannot use an arena. */
export function tracksFor({ tracks }: Pick<Content, 'tracks'>, mode: string): TrackDefinition[] {
  return tracks.filter((track) => modesFor(track).some(({ id }) => id === mode));
}

/** A stage is driven once, whatever its file or a player says. */
export const fixedOptionsOn = ({ kind }: Pick<TrackDefinition, 'kind'>): ModeOptions =>
  kind === 'stage' ? { laps: 1 } : {};

export const usualLapsOf = (track: Pick<TrackDefinition, 'kind' | 'laps'>): number =>
  fixedOptionsOn(track).laps ?? track.laps;

export function optionContextOf(
  { series, seating }: Pick<RaceSetup, 'series' | 'seating'>,
  track: Pick<TrackDefinition, 'kind' | 'laps'>,
): OptionContext {
  return { usualLaps: usualLapsOf(track), mustEnd: series === 'cup' || seating === 'online' };
}

export function planRace(
  content: Content,
  setup: Omit<RaceSetup, 'track' | 'cup' | 'bots'>,
  { track, racers, seed }: Pick<RacePlan, 'track' | 'racers' | 'seed'>,
  context = optionContextOf(setup, track),
): RacePlan {
  const mode = findMode(setup.mode);
  const given = { ...setup.options, ...fixedOptionsOn(track) };
  const options = { ...resolveOptions(mode, given, context) };
  // A track may suggest more laps than a room allows.
  if (setup.seating === 'online') {
    for (const [name, value = 0] of Object.entries(options))
      options[name] = Math.min(value, mode.options[name].mostOffered);
  }
  const items = setup.items && mode.hasItems ? content.items : [];
  const { skill, drift, speedClass, mirror } = setup;
  const rules = { mode: mode.id, options, skill, drift, speedClass, mirror };
  return { ...rules, track: mirror ? mirrorTrack(track) : track, racers, items, seed };
}

/** Creates the race that a plan describes. `track` must have been built from `plan.track`. */
export function startRace(plan: RacePlan, track: Track): Race {
  const { racers, skill, drift, speedClass, items, seed } = plan;
  const entrants = racers.map((racer) => entrantOf(racer, skill));
  return createRaceInMode(track, plan, { entrants, drift, speedClass, items, seed });
}
