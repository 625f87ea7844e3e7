import {
  addScaled,
  copy,
  distanceSquared,
  scale,
  set,
  smoothstep,
  wrap,
} from '../../base/math/index.ts';
import { type Course, nearestOf, standingPlace, type Track } from '../track/index.ts';
import {
  createFrame,
  type Frame,
  isOutOfBounds,
  isOutside,
  onRoute,
  type Spawn,
  stationAt,
  type World,
} from '../world/index.ts';
import { emit, type RescueReason } from './events.ts';
import { cancelBoosts } from './kart/boost.ts';
import { cancelDrift } from './kart/drift.ts';
import { isHeld, isHelpless } from './kart/engine.ts';
import { resetGravity } from './kart/gravity.ts';
import type { Mode } from './mode.ts';
import { chooseRescueSpot, rollingStartSpeed } from './rescue-spot.ts';
import type { Kart, Race } from './state.ts';
import { TICK_SECONDS, ticksIn } from './units.ts';

/** A rescue first lifts the kart where it is, then lowers it onto the road. */
export const RESCUE_LIFT_TICKS = ticksIn(0.45);
export const RESCUE_LOWER_TICKS = ticksIn(0.75);
const LOWER_FROM_METRES = 2.5;
const GHOST_TICKS = ticksIn(1.5);

const MIN_FALL_TICKS = ticksIn(1.5);
const MAX_AIR_TICKS = ticksIn(8);
const STUCK_TICKS = ticksIn(4);
const STUCK_WITHIN_METRES = 4;

const frame = createFrame();

export function startRescue(race: Race, kart: Kart, track: Track, reason: RescueReason): void {
  const { rescue, progress } = kart;
  const { course } = track;
  const atMetres = course ? wrap(progress.metres, course.lengthMetres) : 0;
  emit(race, kart, { type: 'rescue', reason, atMetres });
  if (course) chooseRescueSpot(kart, course);
  kart.mode = 'rescue';
  rescue.count++;
  rescue.ticksLeft = RESCUE_LIFT_TICKS + RESCUE_LOWER_TICKS;
  rescue.stuckTicks = 0;
  progress.wrongWay = false;
  progress.wrongWayTicks = 0;
  kart.turnRadiansPerSecond = 0;
  kart.airTicks = 0;
  kart.drift.hopping = false;
  kart.gear.spinTicks = 0;
  kart.gear.isTrailing = false;
  kart.frozenTicks = 0;
  cancelDrift(kart);
  cancelBoosts(kart);
}

/** Karts are set down in three lanes, so two that fall together do not land on each other. */
function spotOf({ rescue, index, position }: Kart, track: Track): Frame {
  const route = track.course?.routes[rescue.safeRoute];
  if (!route)
    return (track.navigation && nearestOf(track.world.spawns, position)) ?? track.world.start;
  const laneMetres = Math.min(2.5, stationAt(route, rescue.safeMetres).halfWidthMetres / 3);
  // One lane of a level may lead straight to another fall, so each rescue there takes the next lane.
  const lane = ((index + (route.isOverLevel ? rescue.count : 1)) % 3) - 1;
  return standingPlace(frame, route, rescue.safeMetres, lane * laneMetres, track.world.collision);
}

function relocate(kart: Kart, track: Track): void {
  const { location, progress, rescue } = kart;
  const route = track.course?.routes[rescue.safeRoute];
  if (!route) return;
  location.route = route.index;
  location.station = stationAt(route, rescue.safeMetres).index;
  location.metres = rescue.safeMetres;
  progress.metres = rescue.safeProgressMetres;
}

/** Makes a spawn the place that a kart counts as having come from. */
function markSafePlace({ rescue }: Kart, spawn: Spawn, course: Course | undefined): void {
  if (!course) return;
  rescue.safeRoute = 0;
  rescue.safeMetres = onRoute(course.routes[0], spawn.courseMetres);
  rescue.safeProgressMetres = spawn.courseMetres;
}

export function advanceRescue(race: Race, kart: Kart, track: Track, mode: Mode): void {
  const { rescue, velocity, position } = kart;
  if (--rescue.ticksLeft > RESCUE_LOWER_TICKS) {
    addScaled(position, position, scale(velocity, velocity, 0.8), TICK_SECONDS);
    return;
  }
  const spawn = mode.spawn?.(race, kart, track);
  if (spawn) markSafePlace(kart, spawn, track.course);
  const spot = spawn ?? spotOf(kart, track);
  const heightMetres = LOWER_FROM_METRES * smoothstep(0, RESCUE_LOWER_TICKS, rescue.ticksLeft);
  addScaled(position, spot.position, spot.up, heightMetres);
  copy(kart.forward, spot.forward);
  copy(kart.up, spot.up);
  set(velocity, 0, 0, 0);
  relocate(kart, track);
  resetGravity(kart, track.world);
  if (rescue.ticksLeft > 0) return;
  kart.mode = 'ground';
  kart.groundTriangle = -1;
  rescue.ghostTicks = GHOST_TICKS;
  scale(velocity, spot.forward, rollingStartSpeed(kart, track.course));
}

function hasFallen(kart: Kart, world: World): boolean {
  if (isOutside(world, kart)) return true;
  if (kart.mode !== 'air' || kart.drift.hopping) return false;
  return (
    kart.airTicks > MAX_AIR_TICKS || isOutOfBounds(world, kart, kart.airTicks > MIN_FALL_TICKS)
  );
}

function isStuck(race: Race, kart: Kart): boolean {
  const { rescue, position, input } = kart;
  const isTrying = input.throttle > 0 || (input.throttle < 0 && race.rules.reverse);
  const hasMoved =
    distanceSquared(position, rescue.stuckAt) > STUCK_WITHIN_METRES * STUCK_WITHIN_METRES;
  if (hasMoved || isHelpless(race, kart)) {
    copy(rescue.stuckAt, position);
    rescue.stuckTicks = 0;
  }
  // A jam of karts clears by itself, sooner than a rescue would.
  return isTrying && kart.bumpTicks === 0 && ++rescue.stuckTicks > STUCK_TICKS;
}

export function rescueIfNeeded(race: Race, kart: Kart, track: Track): void {
  // A flying kart cannot leave its path, so it never needs a rescue.
  if (kart.mode === 'rescue' || kart.mode === 'flight') return;
  const mayAsk = !isHeld(race, kart) && kart.rescue.ghostTicks === 0;
  if (hasFallen(kart, track.world)) startRescue(race, kart, track, 'fell');
  else if (isStuck(race, kart)) startRescue(race, kart, track, 'stuck');
  else if (kart.input.rescue && mayAsk) startRescue(race, kart, track, 'asked');
}
