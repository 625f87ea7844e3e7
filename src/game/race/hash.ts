// Replays store this hash. It is made from explicit lists of fields, so that a new field does not
// change it. If a new field decides how a race goes on, list it here and raise HANDLING_VERSION.
import { type ReadonlyVector, scramble } from '../../base/math/index.ts';
import { modeOf } from '../modes/index.ts';
import type { Effect, EventType, Hazard, Item, Kart, Race } from '../simulation/index.ts';
import type { Location } from '../world/index.ts';

const COUNTED_EVENTS: readonly EventType[] = [
  'countdown',
  'hop',
  'land',
  'drift',
  'trick',
  'boost',
  'wall',
  'bump',
  'rescue',
  'takeOff',
  'touchDown',
  'find',
  'box',
  'use',
  'hit',
  'trail',
  'block',
  'targeted',
  'lap',
  'score',
  'finish',
];

const bits = new DataView(new ArrayBuffer(8));
let hash = 0;

function addWord(word: number): void {
  hash = (scramble(hash ^ word) + 0x632be5ab) | 0;
}

function add(...values: readonly (number | boolean | string)[]): void {
  for (const value of values) {
    if (typeof value === 'string') {
      for (let index = 0; index < value.length; index++) addWord(value.charCodeAt(index));
    } else {
      // Adding 0 turns -0 into 0, as JSON does.
      bits.setFloat64(0, Number(value) + 0);
      addWord(bits.getInt32(0));
      addWord(bits.getInt32(4));
    }
  }
}

function addVectors(...vectors: readonly ReadonlyVector[]): void {
  for (const { x, y, z } of vectors) add(x, y, z);
}

function addLocation({ route, station, metres, leftMetres, heightMetres }: Location): void {
  add(route, station, metres, leftMetres, heightMetres);
}

function addEffect(effect: Effect): void {
  add(effect.kind, effect.seconds);
  if ('hit' in effect) add(effect.hit.kind, effect.hit.seconds);
  if (effect.kind === 'shot') add(effect.metresPerSecond, effect.bounces);
  if (effect.kind === 'seeker') add(effect.metresPerSecond, effect.seeks);
  if (effect.kind === 'trap' || effect.kind === 'blast') add(effect.radiusMetres);
}

function addItem(item: Item): void {
  add(item.id, item.name, item.description, item.colour);
  add(item.odds.front, item.odds.middle, item.odds.back, item.uses);
  if (item.burstSeconds !== undefined) add(item.burstSeconds);
  addEffect(item.effect);
}

function addMotion(kart: Kart): void {
  add(kart.mode);
  addVectors(kart.position, kart.velocity, kart.forward, kart.up, kart.gravity);
  add(kart.allTerrain);
  addVectors(kart.shove);
  add(kart.turnRadiansPerSecond, kart.turnLimitRadiansPerSecond, kart.limitMetresPerSecond);
  add(kart.groundTriangle, kart.surface);
  add(kart.airTicks, kart.scrapeTicks, kart.bumpTicks, kart.frozenTicks, kart.revTicks);
}

function addControls({ input, drift, trick, slipstream, boostTicks }: Kart): void {
  add(input.throttle, input.steer, input.drift, input.item, input.rescue, input.assist);
  add(drift.side, drift.chargeTicks, drift.tier, drift.hopping, drift.buttonWasDown);
  add(drift.turnedRadians, trick.askedTicks, trick.ticks, slipstream.leader, slipstream.share);
  add(boostTicks.pad, boostTicks.item, boostTicks.nitro, boostTicks.trick, boostTicks.slipstream);
}

/** The finishing time is left out: it is the last lap's end, or follows from the tick. */
function addProgress({ progress }: Kart): void {
  add(progress.metres, progress.lapsDone, ...progress.lapEndSeconds);
  add(progress.finished, progress.place, progress.wrongWay, progress.wrongWayTicks);
  add(progress.score);
}

function addRescue({ rescue }: Kart): void {
  add(rescue.count, rescue.ticksLeft, rescue.ghostTicks);
  add(rescue.safeRoute, rescue.safeMetres, rescue.safeProgressMetres);
  addVectors(rescue.stuckAt);
  add(rescue.stuckTicks);
}

function addGear({ gear }: Kart): void {
  add(
    gear.item,
    gear.usesLeft,
    gear.rollTicks,
    gear.heldTicks,
    gear.buttonWasDown,
    gear.isTrailing,
  );
  add(gear.spinTicks, gear.shieldTicks, gear.towTicks, gear.towItem, gear.immuneTicks);
}

function addBot({ bot }: Kart): void {
  add(bot.skill, bot.random.state, bot.forkRandom.state);
  addLocation(bot.location);
  add(bot.nextRoute, bot.laneMetres, bot.wantedLaneMetres, bot.wanderMetres);
  add(bot.willDrift, bot.willTrick, bot.isAlert, bot.revTicks, bot.slowTicks, bot.reverseTicks);
  add(bot.furthestMetres, bot.ticksSinceFurthest);
  // These are used only in an arena and near a mover, and leave other races' hashes alone.
  if (bot.sight >= 0 || bot.waitTicks !== 0) add(bot.sight, bot.waitTicks);
}

function addKart(kart: Kart): void {
  const { spec } = kart;
  add(kart.index, kart.name, spec.topSpeedMph, spec.accelerationMetresPerSecondSquared);
  add(spec.maxTurnDegreesPerSecond, spec.turnAccelerationDegreesPerSecondSquared);
  add(spec.weightKilograms, spec.body ?? '', kart.speedScale, kart.agility);
  addMotion(kart);
  add(kart.finds);
  addControls(kart);
  addLocation(kart.location);
  addProgress(kart);
  addRescue(kart);
  addGear(kart);
  addBot(kart);
  for (const type of COUNTED_EVENTS) add(kart.eventCounts[type]);
}

function addHazard(hazard: Hazard): void {
  add(hazard.item, hazard.owner, hazard.target, hazard.ageTicks, hazard.bouncesLeft);
  add(hazard.airTicks, hazard.radiusMetres);
  addVectors(hazard.position, hazard.velocity, hazard.forward, hazard.up);
  addLocation(hazard.location);
}

/** Eight hexadecimal digits that depend on every bit that decides how the race goes on. */
export function hashRace(race: Race): string {
  const { rules } = race;
  hash = 1;
  for (const value of modeOf(race).hashedValues(race)) add(value);
  add(rules.reverse, rules.drift, rules.speedClass);
  for (const item of rules.items) addItem(item);
  add(race.tick, race.phase, race.random.state);
  for (const kart of race.karts) addKart(kart);
  for (const hazard of race.hazards) addHazard(hazard);
  for (const tick of race.boxReturnTicks) add(tick);
  return (hash >>> 0).toString(16).padStart(8, '0');
}
