import type { Course } from '../../track/index.ts';
import type { Kart } from '../state.ts';
import { DRIFT_TURN } from '../tuning.ts';
import { stationAhead } from './navigate.ts';
import type { SteeringPlan } from './pursuit.ts';
import { lineOf } from './racing-line.ts';
import { SKILL_PROFILES } from './skills.ts';

/** Bots come to every jump at full speed, whatever their skill. */
const JUMP_WARNING_STATIONS = 22;
const RUNNING_WIDE = { turn: 1.25, metresPerSecond: 12 };

function isJumpComing(kart: Kart, course: Course): boolean {
  for (let stations = 0; stations <= JUMP_WARNING_STATIONS; stations += 2) {
    if (!stationAhead(kart, course, stations).solid) return true;
  }
  return false;
}

export function chooseThrottle(kart: Kart, course: Course, plan: Readonly<SteeringPlan>): number {
  const { metresPerSecond: speed, wantedTurn } = plan;
  const { pace, cornering } = SKILL_PROFILES[kart.bot.skill];
  const isBelowPace = kart.gear.towTicks > 0 || speed < kart.limitMetresPerSecond * pace;
  if (kart.mode === 'flight') return isBelowPace ? 1 : 0;

  const turning = kart.drift.side === 0 ? 1 : DRIFT_TURN.tightest;
  const { route, index } = stationAhead(kart, course, 2);
  const safeSpeed =
    lineOf(kart, course, route).safeMetresPerSecond[index] *
    kart.turnLimitRadiansPerSecond *
    turning *
    cornering;
  const isRunningWide =
    Math.abs(wantedTurn) > turning * Math.max(1, cornering) * RUNNING_WIDE.turn &&
    speed > RUNNING_WIDE.metresPerSecond;
  if ((speed < safeSpeed && isBelowPace && !isRunningWide) || isJumpComing(kart, course)) return 1;
  return isRunningWide || speed > safeSpeed + 1 ? -1 : 0;
}
