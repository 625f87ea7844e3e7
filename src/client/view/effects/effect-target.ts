// The things that effects play on, and the facts about them that effects' conditions ask for.
import { copy, flatten, length, scale, vector } from '../../../base/math/index.ts';
import type { Effect, EffectState } from '../../../game/content/index.ts';
import type { DrawnFrame, DrawnHazard, DrawnKart, ItemLook } from '../../../game/play/index.ts';
import type { Zone } from '../../../game/world/index.ts';

type Conditions = Required<Effect['when']>;
type Entry<List> = List extends readonly (infer Value)[] ? Value : never;

const SHIELD_ENDING_SECONDS = 2;
const NO_CUES: readonly string[] = [];

/** A kart, a hazard or a pickup. One that has gone keeps its last place and item. */
export class EffectTarget {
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
  /** The item that a hazard came from, or the one that a kart trails, or that shields or tows it. */
  item: ItemLook | undefined;
  cues = NO_CUES;
}

function surfaceOf({ surface }: DrawnKart, isSnowy: boolean): EffectTarget['surface'] {
  if (surface === 'wall') return undefined;
  return isSnowy && surface === 'grass' ? 'snow' : surface;
}

export function readKart(target: EffectTarget, frame: DrawnFrame, isSnowy: boolean): void {
  const { drawn, poses, events, focus, staging } = frame;
  const kart = drawn.karts[target.kart];
  const pose = poses[target.kart];
  const { states } = target;
  target.source = 'kart';
  target.isThere = true;
  copy(target.position, pose.position);
  copy(target.forward, pose.forward);
  copy(target.up, pose.up);
  copy(target.gravity, kart.gravity);
  copy(target.velocity, pose.velocity);
  // The pose of a kart that has just landed may still fall, and would carry dust under the road.
  if (kart.surface) flatten(target.velocity, target.velocity, target.up);
  target.metresPerSecond = length(target.velocity);
  target.driftTier = kart.driftTier;
  target.surface = surfaceOf(kart, isSnowy);
  target.boost = kart.boost;
  states.grounded = Number(kart.surface !== undefined);
  states.flying = Number(kart.isFlying);
  states.drifting = Math.abs(kart.driftSide);
  states.boosting = Number(kart.boost !== undefined);
  states.tricking = Number(kart.stunt !== undefined);
  states.slipstreaming = kart.slipstreamShare;
  states.followed = kart.wakeShare;
  states.trailing = Number(kart.trailed !== undefined);
  states.scraping = Number(kart.isScraping);
  states.shielded = Number(kart.shieldSecondsLeft > 0);
  states.shieldEnding = states.shielded * Number(kart.shieldSecondsLeft < SHIELD_ENDING_SECONDS);
  states.frozen = Number(kart.isFrozen);
  states.dizzy = Number(kart.spinSeconds > 0);
  states.immune = Number(kart.isImmune);
  states.towed = Number(kart.towedBy !== undefined);
  states.finished = Number(kart.hasFinished);
  states.celebrated = target.kart === focus ? (staging?.confetti ?? 0) : 0;
  // The race does not record which item a shield came from, so the event has to tell us.
  for (const event of events) {
    if (event.type !== 'use' || event.kart !== target.kart) continue;
    const item = drawn.items.find(({ id }) => id === event.item);
    if (item?.kind === 'shield') target.item = item;
  }
  if (kart.shieldSecondsLeft === 0) target.item = kart.towedBy ?? kart.trailed ?? target.item;
}

export function readHazard(target: EffectTarget, hazard: DrawnHazard): void {
  const { item } = hazard;
  target.isThere = item !== undefined;
  if (!item) return;
  const { kind } = item;
  const isHazard = kind === 'shot' || kind === 'seeker' || kind === 'trap' || kind === 'blast';
  target.source = isHazard ? kind : undefined;
  target.item = item;
  target.states.thrown = Number(hazard.isThrown);
  copy(target.position, hazard.position);
  copy(target.forward, hazard.forward);
  copy(target.up, hazard.up);
  copy(target.velocity, hazard.velocity);
  scale(target.gravity, hazard.up, -1);
  target.metresPerSecond = length(target.velocity);
}

export function readPickup(target: EffectTarget, zone: Zone, { drawn, focus }: DrawnFrame): void {
  const isBox = zone.kind === 'box';
  target.source = isBox ? 'box' : 'find';
  target.isThere = isBox
    ? drawn.boxes[zone.number].isThere
    : !drawn.karts[focus].hasFound[zone.number];
  copy(target.position, zone.position);
  copy(target.forward, zone.forward);
  copy(target.up, zone.up);
  scale(target.gravity, zone.up, -1);
}
