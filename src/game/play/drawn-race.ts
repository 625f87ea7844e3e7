// What the view draws of a race. These records are all that it knows of the simulation, so the
// simulation's fields can change without touching the view. `read-drawn-race.ts` fills them.
import type { ReadonlyVector, Vector } from '../../base/math/index.ts';
import type { BoostKind } from '../race/index.ts';
import type { Surface } from '../world/index.ts';

/** What decides how an item is drawn. */
export interface ItemLook {
  readonly id: string;
  readonly colour: string;
  readonly kind: 'boost' | 'shield' | 'tow' | 'shot' | 'seeker' | 'trap' | 'blast';
  /** It is a shot that bounces off walls. */
  readonly bounces: boolean;
  /** It freezes the kart that it hits. */
  readonly freezes: boolean;
}

export interface Segment {
  readonly from: ReadonlyVector;
  readonly to: ReadonlyVector;
}

/** The shapes that a kart collides with, in metres to its left, above it and ahead of it. */
export interface DrawnBody {
  readonly centre: ReadonlyVector;
  /** It runs from the back of the kart to the front. */
  readonly capsule: Segment & { readonly radiusMetres: number };
  /** Half of the size of the box round `centre` that sets off pads and pickups. */
  readonly triggerHalfSize: ReadonlyVector;
  /** The rays that look for the ground. */
  readonly probes: readonly Segment[];
}

/** How a trick is shown. A `whip` swings out and back, for a jump too short for a whole turn. */
export type Stunt = 'roll' | 'flip' | 'spin' | 'whip';

/** How a kart looks, apart from where it is, which the frame's `poses` give. */
export interface DrawnKart {
  readonly body: DrawnBody;
  /** The unit vector along which it falls. */
  readonly gravity: Vector;
  /** What it is driving on. It is undefined while the kart is off the ground. */
  surface: Surface | undefined;
  isFlying: boolean;
  isBeingRescued: boolean;
  /** It is hidden in this frame, as it is several times after a rescue. */
  isBlinking: boolean;
  /** How the driver steers, from -1 (right) to 1 (left). */
  steer: number;
  /** Where the driver looks, from -1 (right) to 1 (left). */
  gaze: number;
  /** 1 in a drift to the left, -1 in one to the right, and otherwise 0. */
  driftSide: number;
  /** How far the drift is charged, from 0 to 3. It is undefined outside a drift. */
  driftTier: number | undefined;
  /** The strongest boost that acts on it, if there is any. */
  boost: BoostKind | undefined;
  /** The stunt of the trick that it is in. It is set until the kart lands. */
  stunt: Stunt | undefined;
  /** How much of that stunt is over, from 0 to 1. It reaches 1 before the kart lands. */
  stuntShare: number;
  /** How far its slipstream has built up, from 0 to 1, where it gives a boost. */
  slipstreamShare: number;
  /** The most that any kart has built up in this one's wake. */
  wakeShare: number;
  /** The item that it holds out behind it, if any. */
  trailed: ItemLook | undefined;
  isScraping: boolean;
  isFrozen: boolean;
  isImmune: boolean;
  /** The whole length of the spin-out that it is in, or 0. */
  spinSeconds: number;
  /** How much of that spin-out is over, from 0 to 1. */
  spinShare: number;
  shieldSecondsLeft: number;
  /** The item that tows it, if any does. */
  towedBy: ItemLook | undefined;
  towSecondsLeft: number;
  hasFinished: boolean;
  isCheering: boolean;
  isSulking: boolean;
  /** Whether each of the track's finds has been found, now or earlier, by the zone's `number`. */
  readonly hasFound: boolean[];
  /** Whether it has collected each find in this race, and so has had its boost. */
  readonly hasCollected: boolean[];
}

/** A shot, a trap or a blast. */
export interface DrawnHazard {
  /** It is undefined while this record is unused, and the other fields then mean nothing. */
  item: ItemLook | undefined;
  /** The index of the kart that released it. */
  owner: number;
  /** Where its centre is at the moment that the karts' poses show. */
  readonly position: Vector;
  readonly velocity: Vector;
  readonly forward: Vector;
  readonly up: Vector;
  ageSeconds: number;
  lifeSeconds: number;
  /** For a blast, this is the radius that it grows to. */
  radiusMetres: number;
  /** It hangs in a flight path, with no road under it. */
  isFloating: boolean;
  /** It is a trap that has been thrown, and has not landed yet. */
  isThrown: boolean;
}

export interface DrawnBox {
  isThere: boolean;
  /** The time since it last appeared. */
  ageSeconds: number;
}

/** A race keeps one record for life, so the view treats a different record as a cut. */
export interface DrawnRace {
  /** The moment that the poses show, from the start of the countdown. It places the movers. */
  seconds: number;
  /** How much of the countdown is over, from 0 to 1. */
  countdownShare: number;
  readonly karts: readonly DrawnKart[];
  readonly hazards: readonly DrawnHazard[];
  /** The track's item boxes, by the zone's `number`. */
  readonly boxes: readonly DrawnBox[];
  /** Every item of the race, since events name an item only by its id. */
  readonly items: readonly ItemLook[];
}
