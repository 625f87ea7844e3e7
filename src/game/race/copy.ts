// A race is copied field by field, because a generic walk is many times slower and boxes every
// number. A test changes every value in a race, so it notices a field that is missing here.
import { copy } from '../../base/math/index.ts';
import type {
  BotMemory,
  EventType,
  Gear,
  Hazard,
  Kart,
  Progress,
  Race,
  Rescue,
} from '../simulation/index.ts';
import { copyLocation } from '../world/index.ts';

/** A field that is read-only during one race may differ in another, so a copy must write it. */
type Writable<Record> = { -readonly [Key in keyof Record]: Record[Key] };

function copyNumbers(target: number[], source: readonly number[]): void {
  for (let index = 0; index < source.length; index++) target[index] = source[index];
}

/**
 * Copies a mode's state by a generic walk, since it is small and may have any shape. The target's
 * objects are reused.
 */
function copyData(target: unknown, source: unknown): unknown {
  if (typeof source !== 'object' || source === null) return source;
  if (Array.isArray(source)) {
    const list = Array.isArray(target) ? target : [];
    list.length = source.length;
    for (let index = 0; index < source.length; index++)
      list[index] = copyData(list[index], source[index]);
    return list;
  }
  const isReusable = typeof target === 'object' && target !== null && !Array.isArray(target);
  const record = (isReusable ? target : {}) as Record<string, unknown>;
  for (const key in record) if (!(key in source)) delete record[key];
  for (const [key, value] of Object.entries(source)) record[key] = copyData(record[key], value);
  return record;
}

function copyMotion(target: Kart, source: Kart): void {
  target.mode = source.mode;
  copy(target.position, source.position);
  copy(target.velocity, source.velocity);
  copy(target.forward, source.forward);
  copy(target.up, source.up);
  copy(target.gravity, source.gravity);
  copy(target.shove, source.shove);
  copyLocation(target.location, source.location);
  target.allTerrain = source.allTerrain;
  target.turnRadiansPerSecond = source.turnRadiansPerSecond;
  target.turnLimitRadiansPerSecond = source.turnLimitRadiansPerSecond;
  target.limitMetresPerSecond = source.limitMetresPerSecond;
  target.groundTriangle = source.groundTriangle;
  target.surface = source.surface;
  target.airTicks = source.airTicks;
  target.scrapeTicks = source.scrapeTicks;
  target.bumpTicks = source.bumpTicks;
  target.frozenTicks = source.frozenTicks;
  target.revTicks = source.revTicks;
}

function copyControls(target: Kart, source: Kart): void {
  target.input.throttle = source.input.throttle;
  target.input.steer = source.input.steer;
  target.input.drift = source.input.drift;
  target.input.item = source.input.item;
  target.input.rescue = source.input.rescue;
  target.input.assist = source.input.assist;
  target.drift.side = source.drift.side;
  target.drift.chargeTicks = source.drift.chargeTicks;
  target.drift.turnedRadians = source.drift.turnedRadians;
  target.drift.tier = source.drift.tier;
  target.drift.hopping = source.drift.hopping;
  target.drift.buttonWasDown = source.drift.buttonWasDown;
  target.trick.askedTicks = source.trick.askedTicks;
  target.trick.ticks = source.trick.ticks;
  target.slipstream.leader = source.slipstream.leader;
  target.slipstream.share = source.slipstream.share;
  target.boostTicks.pad = source.boostTicks.pad;
  target.boostTicks.item = source.boostTicks.item;
  target.boostTicks.nitro = source.boostTicks.nitro;
  target.boostTicks.trick = source.boostTicks.trick;
  target.boostTicks.slipstream = source.boostTicks.slipstream;
}

function copyProgress(target: Progress, source: Progress): void {
  target.metres = source.metres;
  target.lapsDone = source.lapsDone;
  target.score = source.score;
  target.finished = source.finished;
  target.finishSeconds = source.finishSeconds;
  target.place = source.place;
  target.wrongWay = source.wrongWay;
  target.wrongWayTicks = source.wrongWayTicks;
  copyNumbers(target.lapEndSeconds, source.lapEndSeconds);
}

function copyRescue(target: Rescue, source: Rescue): void {
  target.count = source.count;
  target.ticksLeft = source.ticksLeft;
  target.ghostTicks = source.ghostTicks;
  target.safeRoute = source.safeRoute;
  target.safeMetres = source.safeMetres;
  target.safeProgressMetres = source.safeProgressMetres;
  target.stuckTicks = source.stuckTicks;
  copy(target.stuckAt, source.stuckAt);
}

function copyGear(target: Gear, source: Gear): void {
  target.item = source.item;
  target.usesLeft = source.usesLeft;
  target.rollTicks = source.rollTicks;
  target.heldTicks = source.heldTicks;
  target.buttonWasDown = source.buttonWasDown;
  target.isTrailing = source.isTrailing;
  target.spinTicks = source.spinTicks;
  target.shieldTicks = source.shieldTicks;
  target.towTicks = source.towTicks;
  target.immuneTicks = source.immuneTicks;
  target.towItem = source.towItem;
}

function copyBot(target: Writable<BotMemory>, source: BotMemory): void {
  target.skill = source.skill;
  target.random.state = source.random.state;
  target.forkRandom.state = source.forkRandom.state;
  target.nextRoute = source.nextRoute;
  target.laneMetres = source.laneMetres;
  target.wantedLaneMetres = source.wantedLaneMetres;
  target.wanderMetres = source.wanderMetres;
  target.willDrift = source.willDrift;
  target.willTrick = source.willTrick;
  target.isAlert = source.isAlert;
  target.revTicks = source.revTicks;
  target.slowTicks = source.slowTicks;
  target.reverseTicks = source.reverseTicks;
  target.furthestMetres = source.furthestMetres;
  target.ticksSinceFurthest = source.ticksSinceFurthest;
  target.sight = source.sight;
  target.waitTicks = source.waitTicks;
  copyLocation(target.location, source.location);
}

function copyKart(target: Writable<Kart>, source: Kart): void {
  target.index = source.index;
  target.name = source.name;
  target.spec = source.spec;
  target.speedScale = source.speedScale;
  target.agility = source.agility;
  target.finds = source.finds;
  copyMotion(target, source);
  copyControls(target, source);
  copyProgress(target.progress, source.progress);
  copyRescue(target.rescue, source.rescue);
  copyGear(target.gear, source.gear);
  copyBot(target.bot, source.bot);
  for (const type in source.eventCounts)
    target.eventCounts[type as EventType] = source.eventCounts[type as EventType];
}

function copyHazard(target: Hazard, source: Hazard): void {
  target.item = source.item;
  target.owner = source.owner;
  target.target = source.target;
  target.ageTicks = source.ageTicks;
  target.bouncesLeft = source.bouncesLeft;
  target.airTicks = source.airTicks;
  target.radiusMetres = source.radiusMetres;
  copy(target.position, source.position);
  copy(target.velocity, source.velocity);
  copy(target.forward, source.forward);
  copy(target.up, source.up);
  copyLocation(target.location, source.location);
}

/** Overwrites `target`, which must have the same track, karts and rules, reusing its objects. */
export function copyRace(target: Race, source: Race): Race {
  const isAlike =
    target.karts.length === source.karts.length &&
    target.hazards.length === source.hazards.length &&
    target.boxReturnTicks.length === source.boxReturnTicks.length &&
    target.rules.mode === source.rules.mode &&
    target.karts[0].progress.lapEndSeconds.length === source.karts[0].progress.lapEndSeconds.length;
  if (!isAlike)
    throw new RangeError('copyRace needs two races with the same track, karts and rules');
  (target as Writable<Race>).rules = source.rules;
  target.tick = source.tick;
  target.phase = source.phase;
  target.random.state = source.random.state;
  target.modeState = copyData(target.modeState, source.modeState);
  target.events = source.events;
  target.knownFinds = source.knownFinds;
  copyNumbers(target.boxReturnTicks, source.boxReturnTicks);
  for (let index = 0; index < source.karts.length; index++)
    copyKart(target.karts[index], source.karts[index]);
  for (let index = 0; index < source.hazards.length; index++)
    copyHazard(target.hazards[index], source.hazards[index]);
  return target;
}

export function cloneRace(race: Race): Race {
  return JSON.parse(JSON.stringify(race)) as Race;
}
