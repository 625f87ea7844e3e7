// What makes a run a time trial that a leaderboard can compare with others.
import { type Content, type Racer, usualLapsOf } from '../content/index.ts';
import { findMode } from '../modes/index.ts';
import { BOT_INPUT, INPUT_BITS, TICKS_PER_SECOND } from '../race/index.ts';
import { mirrorTrack, type TrackDefinition } from '../track/index.ts';
import { courseOf, driverTuningOf, kartTuningOf } from './driving-fields.ts';
import type { Division } from './leaderboard.ts';
import type { Replay } from './replay.ts';
import { judgeRules } from './verify.ts';

export const MOST_TRIAL_TICKS = 30 * 60 * TICKS_PER_SECOND;

const isSame = (first: object, second: object): boolean =>
  JSON.stringify(first) === JSON.stringify(second);

export const trackAsRaced = (track: TrackDefinition, { mirror }: Division): TrackDefinition =>
  mirror ? mirrorTrack(track) : track;

/** Whether the steering assist was on for a kart in any tick. */
export const isAssisted = ({ inputs }: Replay, kart = 0): boolean =>
  Array.from(inputs[kart]).some((input) => input & INPUT_BITS.assist);

/** Finds the content's own kart and driver with a racer's ids, if they are tuned as the racer's are. */
export function stockRacer({ karts, drivers }: Content, racer: Racer): Racer | undefined {
  const kart = karts.find(({ id }) => id === racer.kart.id);
  const driver = drivers.find(({ id }) => id === racer.driver.id);
  if (!kart || !isSame(kartTuningOf(kart), kartTuningOf(racer.kart))) return undefined;
  if (!driver || !isSame(driverTuningOf(driver), driverTuningOf(racer.driver))) return undefined;
  return { name: racer.name, kart, driver };
}

/** Says why a replay cannot go on this content's leaderboards, as far as that shows without running it. */
export function whyUnranked(replay: Replay, content: Content): string | undefined {
  const { plan } = replay;
  const track = content.tracks.find(({ id }) => id === plan.track.id);
  if (judgeRules(replay)) return 'the run is from another release; reload the game';
  if (!track) return `this host has no track "${plan.track.id}"`;
  if (courseOf(trackAsRaced(track, plan)) !== courseOf(plan.track))
    return "the run's track is not as this host has it; reload the game";
  if (plan.racers.length > 1) return 'only a time trial counts, and this race has rivals';
  if (
    plan.items.length > 0 ||
    replay.entropy.size > 0 ||
    !plan.drift ||
    !findMode(plan.mode).hasRecords
  )
    return 'only a time trial counts, and this race has items or other rules';
  if (plan.options.laps !== usualLapsOf(track))
    return `only runs of ${usualLapsOf(track)} laps count on this track`;
  if (!stockRacer(content, plan.racers[0]))
    return "the run's kart or driver is not tuned as this host has it; reload the game";
  if (replay.finishSeconds[0] === undefined) return 'the run does not reach the finish';
  if (replay.ticks > MOST_TRIAL_TICKS) return 'only runs of under 30 minutes count';
  // Past the finish a bot always drives.
  const finishTick = replay.events.find(({ type }) => type === 'finish')?.tick ?? replay.ticks;
  const driven = Array.from(replay.inputs[0]).slice(0, finishTick + 1);
  return driven.some((input) => input & BOT_INPUT) ? 'a bot drove some of the run' : undefined;
}
