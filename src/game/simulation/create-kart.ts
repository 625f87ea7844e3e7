import {
  copy,
  createRandom,
  nextRandom,
  RADIANS_PER_DEGREE,
  scale,
  scramble,
  vector,
} from '../../base/math/index.ts';
import type { Track } from '../track/index.ts';
import { createLocation, locate, type Spawn, stationAt } from '../world/index.ts';
import { UNDECIDED } from './bots/navigate.ts';
import { SKILL_PROFILES } from './bots/skills.ts';
import { createEventCounts } from './events.ts';
import { createInput } from './input.ts';
import { createGear } from './items/held-item.ts';
import { START_WINDOW_TICKS } from './kart/start.ts';
import type { BotMemory, Kart, Skill } from './state.ts';
import {
  CLASS_SCALES,
  type KartSpec,
  type SpeedClass,
  STANDARD_KART,
  specInClass,
} from './tuning.ts';

function createBot(skill: Skill, seed: number): BotMemory {
  const random = createRandom(seed);
  const isWellTimed = nextRandom(random) < SKILL_PROFILES[skill].alertness;
  return {
    skill,
    random,
    forkRandom: createRandom(scramble(seed)),
    location: createLocation(),
    nextRoute: UNDECIDED,
    laneMetres: 0,
    wantedLaneMetres: 0,
    wanderMetres: 0,
    willDrift: false,
    willTrick: false,
    isAlert: false,
    revTicks: isWellTimed ? START_WINDOW_TICKS / 2 : 0,
    slowTicks: 0,
    reverseTicks: 0,
    furthestMetres: 0,
    ticksSinceFurthest: 0,
    sight: -1,
    waitTicks: 0,
  };
}

/** Creates a kart's state. The kart has no position until `placeKart` is called. */
export function createKart(
  entrant: { readonly name: string; readonly spec: KartSpec; readonly skill: Skill },
  index: number,
  seed: number,
  speedClass: SpeedClass,
): Kart {
  const spec = specInClass(entrant.spec, speedClass);
  return {
    index,
    name: entrant.name,
    spec,
    speedScale: CLASS_SCALES[speedClass].speed,
    agility: entrant.spec.maxTurnDegreesPerSecond / STANDARD_KART.maxTurnDegreesPerSecond,
    mode: 'ground',
    position: vector(),
    velocity: vector(),
    forward: vector(),
    up: vector(),
    gravity: vector(),
    allTerrain: false,
    shove: vector(),
    turnRadiansPerSecond: 0,
    turnLimitRadiansPerSecond: spec.maxTurnDegreesPerSecond * RADIANS_PER_DEGREE,
    limitMetresPerSecond: 0,
    groundTriangle: -1,
    surface: 'road',
    airTicks: 0,
    scrapeTicks: 0,
    bumpTicks: 0,
    frozenTicks: 0,
    revTicks: 0,
    finds: 0,
    input: createInput(),
    drift: {
      side: 0,
      chargeTicks: 0,
      turnedRadians: 0,
      tier: 0,
      hopping: false,
      buttonWasDown: false,
    },
    trick: { askedTicks: 0, ticks: 0 },
    slipstream: { leader: -1, share: 0 },
    boostTicks: { pad: 0, item: 0, nitro: 0, trick: 0, slipstream: 0 },
    location: createLocation(),
    progress: {
      metres: 0,
      lapsDone: 0,
      lapEndSeconds: [],
      score: 0,
      finished: false,
      finishSeconds: 0,
      place: index + 1,
      wrongWay: false,
      wrongWayTicks: 0,
    },
    rescue: {
      count: 0,
      ticksLeft: 0,
      ghostTicks: 0,
      safeRoute: 0,
      safeMetres: 0,
      safeProgressMetres: 0,
      stuckAt: vector(),
      stuckTicks: 0,
    },
    gear: createGear(),
    bot: createBot(entrant.skill, scramble(seed) + index),
    eventCounts: createEventCounts(),
  };
}

/** Stands a kart on a spawn, before the race begins. */
export function placeKart(kart: Kart, spawn: Spawn, { world, course }: Track): void {
  const { location, progress, rescue } = kart;
  copy(kart.position, spawn.position);
  copy(kart.forward, spawn.forward);
  copy(kart.up, spawn.up);
  copy(kart.gravity, world.gravity ?? scale(kart.gravity, spawn.up, -1));
  kart.allTerrain = world.gravity === undefined;
  if (course) {
    location.station = stationAt(course.routes[0], spawn.courseMetres).index;
    locate(location, course.routes[0], spawn.position);
  }
  progress.metres = spawn.courseMetres;
  kart.bot.furthestMetres = spawn.courseMetres;
  rescue.safeProgressMetres = spawn.courseMetres;
  rescue.safeMetres = location.metres;
  copy(rescue.stuckAt, spawn.position);
}
