import type { Track } from '../track/index.ts';
import { driveBot } from './bots/bot.ts';
import { emit, NO_EVENTS, type RaceEvent } from './events.ts';
import { acceptInput, type TickInputs } from './input.ts';
import { moveHazards } from './items/hazards.ts';
import { countDownGear, operateItem } from './items/held-item.ts';
import { countDownBoosts } from './kart/boost.ts';
import { bumpKarts } from './kart/bump.ts';
import { updateDrift } from './kart/drift.ts';
import { drive } from './kart/drive.ts';
import { fly } from './kart/flight.ts';
import { turnGravity } from './kart/gravity.ts';
import { moveKart } from './kart/move.ts';
import { timeStart } from './kart/start.ts';
import { rankKarts, updateProgress } from './progress.ts';
import { carryRescued, watchForTrouble } from './rescue.ts';
import type { Kart, Race } from './state.ts';
import { enterZones } from './triggers.ts';
import { COUNTDOWN_TICKS } from './tuning.ts';
import { TICKS_PER_SECOND } from './units.ts';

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
  race.events = NO_EVENTS;
  if (race.phase === 'countdown') countDown(race);

  // Every bot decides before any kart moves, so it sees just what a player would have seen.
  for (const kart of race.karts) {
    const isOnAutopilot = kart.progress.finished || kart.gear.towTicks > 0;
    const given = isOnAutopilot ? undefined : inputs[kart.index];
    acceptInput(kart.input, given ?? driveBot(race, kart, track));
  }
  for (const kart of race.karts) {
    countDownTimers(kart);
    if (kart.mode === 'rescue') continue;
    operateItem(race, kart, track);
    turnGravity(kart, track);
    updateDrift(race, kart);
    if (kart.mode !== 'flight') drive(race, kart);
  }
  // Karts meet each other before they meet the track, so a crowd cannot force one through a wall.
  bumpKarts(race);
  for (const kart of race.karts) {
    if (kart.mode === 'rescue') {
      carryRescued(kart, track);
      continue;
    }
    if (kart.mode === 'flight') fly(race, kart, track);
    else moveKart(race, kart, track);
    updateProgress(race, kart, track);
    enterZones(race, kart, track);
    watchForTrouble(race, kart, track);
  }
  moveHazards(race, track);
  rankKarts(race);

  if (race.karts.every(hasFinished)) race.phase = 'finished';
  race.tick++;
  return race.events;
}
