import { clamp, type ReadonlyVector } from '../../../base/math/index.ts';
import type { Course, Track } from '../../track/index.ts';
import { createInput, type KartInput } from '../input.ts';
import { isHelpless } from '../kart/engine.ts';
import type { Goal } from '../mode.ts';
import type { Kart, Race } from '../state.ts';
import { COUNTDOWN_TICKS } from '../tuning.ts';
import { ticksIn } from '../units.ts';
import { chooseThrottle, workSteering } from './controls.ts';
import { wantsItem } from './item-sense.ts';
import { keepLane } from './lanes.ts';
import { navigate } from './navigate.ts';
import { type Reading, readPoint, readRoad } from './pursuit.ts';

const SLOW_METRES_PER_SECOND = 2.5;
const SLOW_TICKS = ticksIn(1);
const REVERSE_TICKS = ticksIn(0.7);
const LOST_TICKS = ticksIn(12);

/** A point inside the kart's turning circle can be reached only by slowing down. */
const TIGHT_TURN_METRES_PER_SECOND = 10;

const IDLE: Readonly<KartInput> = createInput();
const input = createInput();

const isExcused = (race: Race, kart: Kart): boolean =>
  isHelpless(race, kart) || kart.mode === 'rescue';

/**
 * Whether the bot has got no further along the course for so long that it should ask for a rescue.
 */
function isLost(race: Race, kart: Kart): boolean {
  const { bot, progress } = kart;
  if (progress.metres > bot.furthestMetres || isExcused(race, kart)) {
    bot.furthestMetres = progress.metres;
    bot.ticksSinceFurthest = 0;
  }
  return ++bot.ticksSinceFurthest > LOST_TICKS;
}

/** Makes a bot that has been stopped for a while back away from whatever is in its way. */
function reverseIfStopped(race: Race, kart: Kart, reading: Readonly<Reading>): void {
  const { bot } = kart;
  bot.slowTicks =
    reading.metresPerSecond < SLOW_METRES_PER_SECOND && !isExcused(race, kart)
      ? bot.slowTicks + 1
      : 0;
  if (bot.slowTicks > SLOW_TICKS && race.rules.reverse) {
    bot.slowTicks = -REVERSE_TICKS;
    bot.reverseTicks = REVERSE_TICKS;
  }
  if (bot.reverseTicks === 0) return;
  bot.reverseTicks--;
  input.throttle = -1;
  input.steer = -reading.wantedTurn;
}

function driveAlongCourse(race: Race, kart: Kart, course: Course): void {
  navigate(kart, course);
  keepLane(race, kart, course);
  const reading = readRoad(kart, course);
  workSteering(input, race, kart, course, reading);
  input.throttle = chooseThrottle(kart, course, reading);
  input.item = wantsItem(race, kart, course);
  input.rescue = isLost(race, kart);
  reverseIfStopped(race, kart, reading);
}

/** The bot looks for no way round walls, so a mode must give it points that are in sight. */
function driveAtPoint(race: Race, kart: Kart, point: ReadonlyVector): void {
  const reading = readPoint(kart, point);
  const isTooFast =
    Math.abs(reading.wantedTurn) > 1 && reading.metresPerSecond > TIGHT_TURN_METRES_PER_SECOND;
  input.steer = clamp(reading.wantedTurn, -1, 1);
  input.throttle = isTooFast ? -1 : 1;
  input.item = wantsItem(race, kart, undefined);
  input.drift = false;
  input.rescue = false;
  reverseIfStopped(race, kart, reading);
}

/** A bot's input for this tick. The record is reused by the next call. */
export function driveBot(
  race: Race,
  kart: Kart,
  { course }: Track,
  goal: Goal,
): Readonly<KartInput> {
  if (typeof goal === 'object') driveAtPoint(race, kart, goal);
  else if (goal === 'course' && course) driveAlongCourse(race, kart, course);
  else return IDLE;
  if (race.phase === 'countdown')
    input.throttle = COUNTDOWN_TICKS - race.tick <= kart.bot.revTicks ? 1 : 0;
  return input;
}
