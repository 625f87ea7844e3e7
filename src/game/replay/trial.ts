// What makes a run a time trial that a leaderboard can compare with others.
import { type Content, type Racer, specOf } from '../content/index.ts';
import { findMode } from '../modes/index.ts';
import { BOT_INPUT, TICKS_PER_SECOND } from '../race/index.ts';
import type { TrackDefinition } from '../track/index.ts';
import type { Replay } from './replay.ts';
import { judgeRules } from './verify.ts';

export const MOST_TRIAL_TICKS = 30 * 60 * TICKS_PER_SECOND;

/** A run on a leaderboard, as the server gives it. */
export interface RecordEntry {
  readonly rank: number;
  /** Of its replay. */
  readonly id: string;
  readonly name: string;
  readonly seconds: number;
  readonly kart: string;
  readonly driver: string;
  /** When the server took it, in ISO 8601. */
  readonly date: string;
}

export const RECORD_ID = /^[0-9a-f]{20}$/;

/** The same for two tracks that drive the same, whatever they are called and however they look. */
export function courseOf(track: TrackDefinition): string {
  const { $schema: _, name: _name, description: _description, theme: _theme, ...course } = track;
  return JSON.stringify(course);
}

/** This content's own kart and driver with a racer's ids, if they handle as the racer's do. */
export function stockRacer({ karts, drivers }: Content, racer: Racer): Racer | undefined {
  const kart = karts.find(({ id }) => id === racer.kart.id);
  const driver = drivers.find(({ id }) => id === racer.driver.id);
  const stock = kart && driver && { name: racer.name, kart, driver };
  return stock && JSON.stringify(specOf(stock)) === JSON.stringify(specOf(racer))
    ? stock
    : undefined;
}

/** Why a replay cannot go on this content's leaderboards, short of running it. */
export function whyUnranked(replay: Replay, content: Content): string | undefined {
  const { plan } = replay;
  const track = content.tracks.find(({ id }) => id === plan.track.id);
  if (judgeRules(replay)) return 'the run is from another release; reload the game';
  if (!track) return `this host has no track "${plan.track.id}"`;
  if (courseOf(track) !== courseOf(plan.track))
    return "the run's track is not as this host has it; reload the game";
  if (plan.racers.length > 1) return 'only a time trial counts, and this race has rivals';
  if (
    plan.items.length > 0 ||
    replay.entropy.size > 0 ||
    !plan.drift ||
    !findMode(plan.mode).hasRecords
  )
    return 'only a time trial counts, and this race has items or other rules';
  if (plan.options.laps !== track.laps)
    return `only runs of ${track.laps} laps count on this track`;
  if (!stockRacer(content, plan.racers[0]))
    return "the run's kart or driver is not tuned as this host has it; reload the game";
  if (replay.finishSeconds[0] === undefined) return 'the run does not reach the finish';
  if (replay.ticks > MOST_TRIAL_TICKS) return 'only runs of under 30 minutes count';
  // Past the finish a bot always drives.
  const finishTick = replay.events.find(({ type }) => type === 'finish')?.tick ?? replay.ticks;
  const driven = Array.from(replay.inputs[0]).slice(0, finishTick + 1);
  return driven.some((input) => input & BOT_INPUT) ? 'a bot drove some of the run' : undefined;
}
