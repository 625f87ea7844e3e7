import { addScaled, dot } from '../../../base/math/index.ts';
import type { Course } from '../../track/index.ts';
import { emit } from '../events.ts';
import type { Kart, Race } from '../state.ts';
import { DRIFT_TIERS, DRIFT_TURN } from '../tuning.ts';
import { startBoost } from './boost.ts';
import { chargeDrift } from './drift-charge.ts';
import { isHelpless } from './engine.ts';
import { askForTrick } from './trick.ts';

const HOP_METRES_PER_SECOND = 2.6;
const MIN_START_METRES_PER_SECOND = 10;
const MIN_KEEP_METRES_PER_SECOND = 7;
export const MIN_DRIFT_STEER = 0.25;

/** The steering that gives a drift to `side` this share of the kart's turning limit. */
export function steerForTurn(turn: number, side: number): number {
  const beyond = turn * side - DRIFT_TURN.neutral;
  const extreme = beyond > 0 ? DRIFT_TURN.tightest : DRIFT_TURN.widest;
  return (side * beyond) / Math.abs(extreme - DRIFT_TURN.neutral);
}

/** Ends a drift with no reward. */
export function cancelDrift({ drift }: Kart): void {
  drift.side = 0;
  drift.chargeTicks = 0;
  drift.turnedRadians = 0;
  drift.tier = 0;
}

function hop(race: Race, kart: Kart): void {
  kart.mode = 'air';
  kart.drift.hopping = true;
  addScaled(kart.velocity, kart.velocity, kart.up, HOP_METRES_PER_SECOND * kart.speedScale);
  emit(race, kart, { type: 'hop' });
}

/**
 * Pressing the drift button makes the kart hop. Holding it while steering starts a drift to that
 * side, and letting go of a charged drift fires nitro.
 */
export function updateDrift(race: Race, kart: Kart, course: Course | undefined): void {
  const { drift, input } = kart;
  const isPressed = input.drift && !drift.buttonWasDown;
  drift.buttonWasDown = input.drift;
  const isAble = kart.mode !== 'flight' && !isHelpless(race, kart);
  if (isPressed && isAble) askForTrick(kart);
  if (!race.rules.drift || !isAble) {
    cancelDrift(kart);
    return;
  }
  if (isPressed && kart.mode === 'ground') hop(race, kart);

  const speed = dot(kart.velocity, kart.forward);
  const hasTraction = kart.mode === 'ground' || drift.hopping;
  if (drift.side === 0) {
    const isAsked = input.drift && Math.abs(input.steer) >= MIN_DRIFT_STEER;
    if (!isAsked || !hasTraction || speed < MIN_START_METRES_PER_SECOND) return;
    drift.side = Math.sign(input.steer);
    emit(race, kart, { type: 'drift', tier: 0 });
  } else if (!input.drift) {
    if (drift.tier > 0) startBoost(race, kart, 'nitro', DRIFT_TIERS[drift.tier - 1].nitroTicks);
    cancelDrift(kart);
  } else if (speed < MIN_KEEP_METRES_PER_SECOND) {
    cancelDrift(kart);
  } else if (hasTraction) {
    chargeDrift(race, kart, course);
  }
}
