// How a bot uses the drift button: for corners, and for tricks.
import type { Course } from '../../track/index.ts';
import type { KartInput } from '../input.ts';
import { MIN_DRIFT_STEER, steerForTurn } from '../kart/drift.ts';
import type { Kart, Race } from '../state.ts';
import { DRIFT_TIERS } from '../tuning.ts';
import { stationAhead } from './navigate.ts';
import type { SteeringPlan } from './pursuit.ts';
import { lineOf } from './racing-line.ts';
import { type CornerAhead, type DriftStyle, SKILL_PROFILES } from './skills.ts';

const MIN_DRIFT_METRES_PER_SECOND = 15;
const NARROW = { halfMetres: 4.25, stationsAhead: 4 } as const;
/** A bot asks for a trick this long after it has left the ground, so not on a mere bump. */
const TRICK_AIR_TICKS = 5;

/** A narrow road leaves no room for a drift that is held too long, so every bot is careful there. */
function styleOf(kart: Kart, course: Course): DriftStyle {
  const isNarrow =
    stationAhead(kart, course, NARROW.stationsAhead).halfWidthMetres < NARROW.halfMetres;
  return SKILL_PROFILES[isNarrow ? 'hard' : kart.bot.skill].drifting;
}

/** Whether the line needs a turn to one side, some time ahead. */
function isCornerAhead(
  kart: Kart,
  course: Course,
  { metresPerSecond }: Readonly<SteeringPlan>,
  side: number,
  { seconds, turn }: CornerAhead,
): boolean {
  const stations = Math.round((metresPerSecond * seconds) / course.routes[0].spacingMetres);
  const { route, index, solid } = stationAhead(kart, course, stations);
  const radiansPerSecond = lineOf(kart, course, route).curvature[index] * metresPerSecond;
  return solid && side * radiansPerSecond > (turn * kart.turnLimitRadiansPerSecond) / kart.agility;
}

function startsDrift(kart: Kart, course: Course, plan: Readonly<SteeringPlan>): boolean {
  const isReady =
    kart.bot.willDrift &&
    !kart.drift.buttonWasDown &&
    kart.mode === 'ground' &&
    plan.metresPerSecond >= MIN_DRIFT_METRES_PER_SECOND * kart.speedScale;
  if (!isReady) return false;
  const { startTurn, turnsAhead } = styleOf(kart, course);
  if (Math.abs(plan.wantedTurn) * kart.agility < startTurn) return false;
  for (const ahead of turnsAhead)
    if (!isCornerAhead(kart, course, plan, Math.sign(plan.wantedTurn), ahead)) return false;
  return true;
}

function isReadyForTrick({ bot, mode, drift, airTicks }: Kart): boolean {
  return bot.willTrick && mode === 'air' && !drift.hopping && airTicks >= TRICK_AIR_TICKS;
}

function holdsDrift(kart: Kart, course: Course, plan: Readonly<SteeringPlan>): boolean {
  const { releaseTurn, chainsIn } = styleOf(kart, course);
  const { side, tier } = kart.drift;
  // The button has to come up before it can be pressed for a trick.
  if (isReadyForTrick(kart)) return false;
  if (tier === 0) return plan.wantedTurn * side > releaseTurn.uncharged;
  if (plan.wantedTurn * side <= releaseTurn.charged) return false;
  if (!chainsIn) return tier < DRIFT_TIERS.length;
  // Nitro that is fired during another boost is wasted.
  if (kart.boostTicks.nitro > 0 || kart.boostTicks.pad > 0) return true;
  return tier < DRIFT_TIERS.length && !isCornerAhead(kart, course, plan, side, chainsIn);
}

export function steerAndDrift(
  input: KartInput,
  race: Race,
  kart: Kart,
  course: Course,
  plan: Readonly<SteeringPlan>,
): void {
  const { side } = kart.drift;
  const { wantedTurn } = plan;
  const wantsDrift = side === 0 ? startsDrift : holdsDrift;
  input.drift = race.rules.drift && !plan.isFacingAway && wantsDrift(kart, course, plan);
  if (!input.drift) input.steer = wantedTurn;
  else if (side !== 0) input.steer = steerForTurn(wantedTurn, side);
  else input.steer = Math.sign(wantedTurn) * Math.max(Math.abs(wantedTurn), MIN_DRIFT_STEER);
  if (side === 0) input.drift ||= isReadyForTrick(kart) && kart.airTicks === TRICK_AIR_TICKS + 1;
}
