import type { Course } from '../../track/index.ts';
import type { KartInput } from '../input.ts';
import type { Kart, Race } from '../state.ts';
import { DRIFT_TIERS, DRIFT_TURN } from '../tuning.ts';
import { stationAhead } from './navigate.ts';
import type { SteeringPlan } from './pursuit.ts';
import { lineOf } from './racing-line.ts';
import { SKILL_PROFILES } from './skills.ts';

/** A corner must still need these shares of a turn that is worth a drift, this far ahead. */
const DRIFT_CHECKS = [
  { seconds: 0.3, share: 1 },
  { seconds: 0.75, share: 0.8 },
];
const MIN_DRIFT_METRES_PER_SECOND = 15;
/**
 * A bot ends a drift once it wants less turn than this. Until the drift has charged its first tier,
 * the bot holds on for longer.
 */
const RELEASE_TURN = { charged: 0.02, uncharged: -0.25 };
/** A bot asks for a trick this long after it has left the ground, so not on a mere bump. */
const TRICK_AIR_TICKS = 5;
/** Bots come to every jump at full speed, whatever their skill. */
const JUMP_WARNING_STATIONS = 22;
const RUNNING_WIDE = { turn: 1.25, metresPerSecond: 12 };

function isCornerComing(kart: Kart, course: Course, plan: Readonly<SteeringPlan>): boolean {
  const { metresPerSecond, wantedTurn } = plan;
  const { driftWorthyTurn } = SKILL_PROFILES[kart.bot.skill];
  if (Math.abs(wantedTurn) < driftWorthyTurn) return false;
  for (const { seconds, share } of DRIFT_CHECKS) {
    const turn = driftWorthyTurn * share;
    const stations = Math.round((metresPerSecond * seconds) / course.routes[0].spacingMetres);
    const { route, index, solid } = stationAhead(kart, course, stations);
    const radiansPerSecond = lineOf(kart, course, route).curvature[index] * metresPerSecond;
    if (!solid || Math.sign(wantedTurn) * radiansPerSecond <= turn * kart.turnLimitRadiansPerSecond)
      return false;
  }
  return true;
}

function wantsDrift(kart: Kart, course: Course, plan: Readonly<SteeringPlan>): boolean {
  const { side, tier, buttonWasDown } = kart.drift;
  if (side !== 0) {
    const least = tier === 0 ? RELEASE_TURN.uncharged : RELEASE_TURN.charged;
    return tier < DRIFT_TIERS.length && plan.wantedTurn * side > least;
  }
  return (
    kart.bot.willDrift &&
    !buttonWasDown &&
    kart.mode === 'ground' &&
    plan.metresPerSecond >= MIN_DRIFT_METRES_PER_SECOND &&
    isCornerComing(kart, course, plan)
  );
}

function wantsTrick({ bot, mode, drift, airTicks }: Kart): boolean {
  return bot.willTrick && mode === 'air' && !drift.hopping && airTicks === TRICK_AIR_TICKS;
}

export function steerAndDrift(
  input: KartInput,
  race: Race,
  kart: Kart,
  course: Course,
  plan: Readonly<SteeringPlan>,
): void {
  const { side } = kart.drift;
  input.drift = race.rules.drift && !plan.isFacingAway && wantsDrift(kart, course, plan);
  input.steer = plan.wantedTurn;
  if (side === 0) input.drift ||= wantsTrick(kart);
  if (side === 0 || !input.drift) return;
  const beyond = plan.wantedTurn * side - DRIFT_TURN.neutral;
  const extreme = beyond > 0 ? DRIFT_TURN.tightest : DRIFT_TURN.widest;
  input.steer = (side * beyond) / Math.abs(extreme - DRIFT_TURN.neutral);
}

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
    Math.abs(wantedTurn) > turning * RUNNING_WIDE.turn && speed > RUNNING_WIDE.metresPerSecond;
  if ((speed < safeSpeed && isBelowPace && !isRunningWide) || isJumpComing(kart, course)) return 1;
  return isRunningWide || speed > safeSpeed + 1 ? -1 : 0;
}
