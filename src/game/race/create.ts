import {
  addScaled,
  clone,
  createRandom,
  nextRandom,
  RADIANS_PER_DEGREE,
  scale,
  scramble,
  vector,
} from '../../base/math/index.ts';
import {
  createFrame,
  createLocation,
  type Frame,
  frameAt,
  locate,
  stationAt,
  type Track,
} from '../track/index.ts';
import { UNDECIDED } from './bots/navigate.ts';
import { SKILL_PROFILES } from './bots/skills.ts';
import { createEventCounts, NO_EVENTS } from './events.ts';
import { createInput } from './input.ts';
import { createHazards } from './items/hazards.ts';
import { createGear } from './items/held-item.ts';
import { START_WINDOW_TICKS } from './kart/start.ts';
import { type CheckedEntrant, checkOptions, type RaceOptions } from './options.ts';
import type { BotMemory, Kart, Race, Rules, Skill } from './state.ts';

const GRID = { firstMetres: 5, stepMetres: 2.6, maxAsideMetres: 3 };

/** Two staggered columns behind the line. On bare ground the first kart stands on the start. */
function gridSlot(track: Track, index: number): { frame: Frame; metres: number } {
  const side = index % 2 === 0 ? 1 : -1;
  const main = track.routes.at(0);
  if (!main) {
    const { position, forward, up, left } = track.start;
    const place = addScaled(vector(), position, forward, -index * GRID.stepMetres);
    addScaled(place, place, left, Math.min(0, side) * GRID.maxAsideMetres);
    return { frame: { position: place, forward: clone(forward), up: clone(up), left }, metres: 0 };
  }
  const metres = -GRID.firstMetres - index * GRID.stepMetres;
  const asideMetres = Math.min(GRID.maxAsideMetres, stationAt(main, metres).halfWidthMetres / 2);
  return { frame: frameAt(createFrame(), main, metres, side * asideMetres), metres };
}

function createBot(skill: Skill, seed: number, metres: number): BotMemory {
  const random = createRandom(seed);
  const isWellTimed = nextRandom(random) < SKILL_PROFILES[skill].alertness;
  return {
    skill,
    random,
    location: createLocation(),
    nextRoute: UNDECIDED,
    laneMetres: 0,
    wantedLaneMetres: 0,
    wanderMetres: 0,
    willDrift: false,
    isAlert: false,
    revTicks: isWellTimed ? START_WINDOW_TICKS / 2 : 0,
    slowTicks: 0,
    reverseTicks: 0,
    furthestMetres: metres,
    ticksSinceFurthest: 0,
  };
}

function createKart(
  track: Track,
  rules: Rules,
  entrant: CheckedEntrant,
  index: number,
  seed: number,
): Kart {
  const { spec } = entrant;
  const { frame, metres } = gridSlot(track, index);
  const main = track.routes.at(0);
  const location = createLocation(0, main ? stationAt(main, metres).index : 0);
  if (main) locate(location, main, frame.position);
  return {
    index,
    name: entrant.name ?? `Kart ${index + 1}`,
    spec,
    mode: 'ground',
    position: frame.position,
    velocity: vector(),
    forward: frame.forward,
    up: frame.up,
    gravity: track.gravity ? clone(track.gravity) : scale(vector(), frame.up, -1),
    allTerrain: track.gravity === undefined,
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
    drift: { side: 0, chargeTicks: 0, tier: 0, hopping: false, buttonWasDown: false },
    boostTicks: { pad: 0, item: 0, nitro: 0 },
    location,
    progress: {
      metres,
      lapsDone: 0,
      lapEndSeconds: Array.from({ length: rules.laps }, () => 0),
      finished: false,
      place: index + 1,
      wrongWay: false,
      wrongWayTicks: 0,
    },
    rescue: {
      count: 0,
      ticksLeft: 0,
      ghostTicks: 0,
      safeRoute: 0,
      safeMetres: location.metres,
      safeProgressMetres: metres,
      stuckAt: clone(frame.position),
      stuckTicks: 0,
    },
    gear: createGear(),
    bot: createBot(entrant.skill, scramble(seed) + index, metres),
    eventCounts: createEventCounts(),
  };
}

/** Puts karts on the grid, with the countdown about to begin. */
export function createRace(track: Track, options: RaceOptions): Race {
  const { entrants, seed, laps = track.laps, reverse, drift, items } = checkOptions(options);
  const rules = { laps: track.routes.length > 0 ? laps : 0, reverse, drift, items };
  return {
    rules,
    tick: 0,
    phase: 'countdown',
    random: createRandom(seed),
    karts: entrants.map((entrant, index) => createKart(track, rules, entrant, index, seed)),
    hazards: createHazards(items.length > 0 ? entrants.length : 0),
    boxReturnTicks: track.zones.filter((zone) => zone.kind === 'box').map(() => 0),
    events: NO_EVENTS,
  };
}
