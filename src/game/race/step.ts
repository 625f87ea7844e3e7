import { modeOf } from '../modes/index.ts';
import type { Kart, Race } from '../simulation/index.ts';
import {
  acceptInput,
  advanceRescue,
  assistSteering,
  bumpKarts,
  COUNTDOWN_TICKS,
  countDownBoosts,
  countDownGear,
  drive,
  driveBot,
  emit,
  enterZones,
  fly,
  followCourse,
  followWakes,
  moveHazards,
  moveKart,
  NO_EVENTS,
  operateItem,
  type RaceEvent,
  rescueIfNeeded,
  TICKS_PER_SECOND,
  type TickInputs,
  timeStart,
  turnGravity,
  updateDrift,
  updateTrick,
} from '../simulation/index.ts';
import type { Track } from '../track/index.ts';

function countDown(race: Race): void {
  const ticksLeft = COUNTDOWN_TICKS - race.tick;
  if (ticksLeft === 0) race.phase = 'racing';
  for (const kart of race.karts) timeStart(race, kart);
  if (ticksLeft % TICKS_PER_SECOND !== 0) return;
  const secondsLeft = ticksLeft / TICKS_PER_SECOND;
  for (const kart of race.karts) emit(race, kart, { type: 'countdown', secondsLeft });
}

function countDownTimers(kart: Kart): void {
  countDownBoosts(kart);
  countDownGear(kart);
  if (kart.scrapeTicks > 0) kart.scrapeTicks--;
  if (kart.bumpTicks > 0) kart.bumpTicks--;
  if (kart.frozenTicks > 0) kart.frozenTicks--;
  if (kart.rescue.ghostTicks > 0) kart.rescue.ghostTicks--;
}

const hasFinished = (kart: Kart): boolean => kart.progress.finished;

/** Advances a race by one sixtieth of a second, and returns what happened in it. */
export function stepRace(race: Race, inputs: TickInputs, track: Track): readonly RaceEvent[] {
  const mode = modeOf(race);
  const { world } = track;
  race.events = NO_EVENTS;
  if (race.phase === 'countdown') countDown(race);

  // Every bot decides before any kart moves, so it sees just what a player would have seen.
  for (const kart of race.karts) {
    const isOnAutopilot = kart.progress.finished || kart.gear.towTicks > 0;
    const given = isOnAutopilot ? undefined : inputs[kart.index];
    acceptInput(kart.input, given ?? driveBot(race, kart, track, mode.botGoal(race, kart, track)));
    if (kart.input.assist && track.course) assistSteering(kart, track.course);
  }
  for (const kart of race.karts) {
    countDownTimers(kart);
    if (kart.mode === 'rescue') continue;
    operateItem(race, kart, track);
    turnGravity(kart, world);
    updateDrift(race, kart, track.course);
    if (kart.mode !== 'flight') drive(race, kart);
  }
  // Karts meet each other before they meet the track, so a crowd cannot force one through a wall.
  bumpKarts(race);
  for (const kart of race.karts) {
    if (kart.mode === 'rescue') {
      advanceRescue(race, kart, track, mode);
      continue;
    }
    if (kart.mode === 'flight') fly(race, kart, world);
    else moveKart(race, kart, track);
    updateTrick(race, kart, world);
    const step = followCourse(race, kart, track, mode);
    mode.afterMove?.(race, kart, track, step);
    enterZones(race, kart, world);
    rescueIfNeeded(race, kart, track);
  }
  followWakes(race);
  moveHazards(race, track);
  mode.afterTick(race, track);

  if (race.karts.every(hasFinished)) race.phase = 'finished';
  race.tick++;
  return race.events;
}
