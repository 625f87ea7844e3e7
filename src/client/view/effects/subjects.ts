// What effects play on, and the facts about it that their conditions ask for.
import { addScaled, copy, flatten, length, scale, vector } from '../../../base/math/index.ts';
import type { Effect, EffectState } from '../../../game/content/index.ts';
import type { RaceFrame } from '../../../game/play/index.ts';
import {
  activeBoost,
  type Hazard,
  hasFound,
  type Item,
  isBoxThere,
  type Kart,
  TICK_SECONDS,
} from '../../../game/race/index.ts';
import type { Zone } from '../../../game/world/index.ts';

type Conditions = Required<Effect['when']>;
type Entry<List> = List extends readonly (infer Value)[] ? Value : never;

const SHIELD_ENDING_SECONDS = 2;
const NO_CUES: readonly string[] = [];

/** A kart, a hazard or a pickup. One that has gone keeps its last place and item. */
export class Subject {
  source: Effect['source'] | undefined;
  isThere = false;
  /** Its index in the race, if it is a kart. */
  kart = -1;
  kartId = '';
  driverId = '';
  readonly position = vector();
  readonly forward = vector();
  readonly up = vector();
  readonly velocity = vector();
  /** The unit vector along which its particles fall. */
  readonly gravity = vector();
  /** How far it is in each state, from 0 to 1. */
  readonly states: Partial<Record<EffectState, number>> = {};
  driftTier: number | undefined;
  surface: Entry<Conditions['surface']> | undefined;
  boost: Entry<Conditions['boost']> | undefined;
  metresPerSecond = 0;
  /** What a hazard is, or what shields or tows a kart. */
  item: Item | undefined;
  cues = NO_CUES;
}

function boostOf(kart: Kart): Subject['boost'] {
  return kart.mode === 'rescue' ? undefined : activeBoost(kart)?.kind;
}

function surfaceOf({ mode, surface }: Kart, isSnowy: boolean): Subject['surface'] {
  if (mode !== 'ground' || surface === 'wall') return undefined;
  return isSnowy && surface === 'grass' ? 'snow' : surface;
}

export function readKart(subject: Subject, frame: RaceFrame, isSnowy: boolean): void {
  const { race, poses, events, focus, staging } = frame;
  const kart = race.karts[subject.kart];
  const pose = poses[subject.kart];
  const { gear, drift, mode } = kart;
  const { states } = subject;
  subject.source = 'kart';
  subject.isThere = true;
  copy(subject.position, pose.position);
  copy(subject.forward, pose.forward);
  copy(subject.up, pose.up);
  copy(subject.gravity, kart.gravity);
  copy(subject.velocity, pose.velocity);
  // The pose of a kart that has just landed may still fall, and would carry dust under the road.
  if (mode === 'ground') flatten(subject.velocity, subject.velocity, subject.up);
  subject.metresPerSecond = length(subject.velocity);
  subject.driftTier = drift.side === 0 ? undefined : drift.tier;
  subject.surface = surfaceOf(kart, isSnowy);
  subject.boost = boostOf(kart);
  states.grounded = Number(mode === 'ground');
  states.flying = Number(mode === 'flight');
  states.drifting = Math.abs(drift.side);
  states.boosting = Number(subject.boost !== undefined);
  states.scraping = Number(kart.scrapeTicks > 0);
  states.shielded = Number(gear.shieldTicks > 0);
  states.shieldEnding =
    states.shielded * Number(gear.shieldTicks * TICK_SECONDS < SHIELD_ENDING_SECONDS);
  states.frozen = Number(kart.frozenTicks > 0);
  states.dizzy = Number(gear.spinTicks > 0);
  states.immune = Number(gear.immuneTicks > 0);
  states.towed = Number(gear.towTicks > 0);
  states.finished = Number(kart.progress.finished);
  states.celebrated = kart.index === focus ? (staging?.confetti ?? 0) : 0;
  // The race does not record which item a shield came from.
  for (const event of events) {
    if (event.type !== 'use' || event.kart !== kart.index) continue;
    const item = race.rules.items.find(({ id }) => id === event.item);
    if (item?.effect.kind === 'shield') subject.item = item;
  }
  if (gear.towTicks > 0 && gear.shieldTicks === 0) subject.item = race.rules.items[gear.towItem];
}

export function readHazard(subject: Subject, hazard: Hazard, frame: RaceFrame): void {
  subject.isThere = hazard.item >= 0;
  if (!subject.isThere) return;
  const item = frame.race.rules.items[hazard.item];
  const { kind } = item.effect;
  const isHazard = kind === 'shot' || kind === 'seeker' || kind === 'trap' || kind === 'blast';
  subject.source = isHazard ? kind : undefined;
  subject.item = item;
  const lagSeconds = (frame.tickShare - 1) * TICK_SECONDS;
  addScaled(subject.position, hazard.position, hazard.velocity, lagSeconds);
  copy(subject.forward, hazard.forward);
  copy(subject.up, hazard.up);
  // A blast stays on its owner.
  copy(subject.velocity, (kind === 'blast' ? frame.poses[hazard.owner] : hazard).velocity);
  scale(subject.gravity, hazard.up, -1);
  subject.metresPerSecond = length(subject.velocity);
}

export function readPickup(subject: Subject, zone: Zone, { race, focus }: RaceFrame): void {
  const isBox = zone.kind === 'box';
  subject.source = isBox ? 'box' : 'find';
  subject.isThere = isBox ? isBoxThere(race, zone.number) : !hasFound(race.karts[focus], zone);
  copy(subject.position, zone.position);
  copy(subject.forward, zone.forward);
  copy(subject.up, zone.up);
  scale(subject.gravity, zone.up, -1);
}
