import type { Track } from '../../track/index.ts';
import { createInput, type KartInput } from '../input.ts';
import { isHelpless } from '../kart/engine.ts';
import type { Kart, Race } from '../state.ts';
import { COUNTDOWN_TICKS } from '../tuning.ts';
import { ticksIn } from '../units.ts';
import { chooseThrottle, workSteering } from './controls.ts';
import { wantsItem } from './item-sense.ts';
import { keepLane } from './lanes.ts';
import { navigate } from './navigate.ts';
import { type Reading, readRoad } from './pursuit.ts';

const SLOW_METRES_PER_SECOND = 2.5;
const SLOW_TICKS = ticksIn(1);
const REVERSE_TICKS = ticksIn(0.7);
const LOST_TICKS = ticksIn(12);

const IDLE: Readonly<KartInput> = createInput();
const input = createInput();

/** Backs away from whatever has stopped it, and asks for a rescue if it gets nowhere for long. */
function recover(race: Race, kart: Kart, reading: Readonly<Reading>): void {
  const { bot, progress } = kart;
  const isExcused = isHelpless(race, kart) || kart.mode === 'rescue';
  if (progress.metres > bot.furthestMetres || isExcused) {
    bot.furthestMetres = progress.metres;
    bot.ticksSinceFurthest = 0;
  }
  input.rescue = ++bot.ticksSinceFurthest > LOST_TICKS;
  bot.slowTicks =
    reading.metresPerSecond < SLOW_METRES_PER_SECOND && !isExcused ? bot.slowTicks + 1 : 0;
  if (bot.slowTicks > SLOW_TICKS && race.rules.reverse) {
    bot.slowTicks = -REVERSE_TICKS;
    bot.reverseTicks = REVERSE_TICKS;
  }
  if (bot.reverseTicks === 0) return;
  bot.reverseTicks--;
  input.throttle = -1;
  input.steer = -reading.wantedTurn;
}

/** A bot's input for this tick. The record is reused, so it is good until the next call. */
export function driveBot(race: Race, kart: Kart, track: Track): Readonly<KartInput> {
  if (track.routes.length === 0) return IDLE;
  navigate(kart, track);
  keepLane(race, kart, track);
  const reading = readRoad(kart, track);
  workSteering(input, race, kart, track, reading);
  input.throttle = chooseThrottle(kart, track, reading);
  input.item = wantsItem(race, kart, track);
  recover(race, kart, reading);
  if (race.phase === 'countdown')
    input.throttle = COUNTDOWN_TICKS - race.tick <= kart.bot.revTicks ? 1 : 0;
  return input;
}
