import type { Random, Vector } from '../../base/math/index.ts';
import type { Location, Surface } from '../world/index.ts';
import type { EventType, RaceEvent } from './events.ts';
import type { KartInput } from './input.ts';
import type { Item } from './items/definition.ts';
import type { BoostKind, KartSpec, SpeedClass } from './tuning.ts';

export const SKILLS = ['easy', 'normal', 'hard', 'expert'] as const;
export type Skill = (typeof SKILLS)[number];

/** A mode's own settings, such as the number of laps, by name. */
export type ModeOptions = Readonly<Record<string, number | undefined>>;

export interface Rules<Options = ModeOptions> {
  /** The id of the mode, which decides who leads and when the race ends. */
  readonly mode: string;
  readonly options: Options;
  readonly reverse: boolean;
  readonly drift: boolean;
  readonly speedClass: SpeedClass;
  /** The items that boxes can give. If the list is empty, there are no boxes. */
  readonly items: readonly Item[];
}

export interface Drift {
  /** 1 to the left, -1 to the right, 0 when not drifting. */
  side: number;
  chargeTicks: number;
  /** How far the kart has turned to the drift's side since the drift began. */
  turnedRadians: number;
  /** How far the drift has charged, from 0 to 3. */
  tier: number;
  /** The kart is in the air by its own hop, during which it still handles as on the ground. */
  hopping: boolean;
  buttonWasDown: boolean;
}

export interface Trick {
  /** Counts down from a press of the drift button. A kart that leaves the ground meanwhile does a trick. */
  askedTicks: number;
  /** Counts up from the start of a trick until the kart lands, and is otherwise 0. */
  ticks: number;
}

export interface Slipstream {
  /** The index of the kart whose wake this one is in, or -1. */
  leader: number;
  /** How far the slipstream has built up, from 0 to 1, where it gives its boost. */
  share: number;
}

/** How a kart is doing. The simulation follows it along the course, and the mode writes the rest. */
export interface Progress {
  /**
   * The distance along the course from the start line. It is negative on the grid, and never wraps.
   */
  metres: number;
  lapsDone: number;
  /** Race time at the end of each lap, to a fraction of a tick; 0 for laps to come. */
  readonly lapEndSeconds: number[];
  /** Points, in a mode that gives any. */
  score: number;
  finished: boolean;
  /** The race time at which it finished, and 0 until then. */
  finishSeconds: number;
  /** 1 for the leader. */
  place: number;
  wrongWay: boolean;
  wrongWayTicks: number;
}

export interface Rescue {
  count: number;
  /** Counts down while the kart is carried. */
  ticksLeft: number;
  /** Other karts pass through a rescued kart until this has counted down. */
  ghostTicks: number;
  /** The last place where the kart was on the track. */
  safeRoute: number;
  safeMetres: number;
  safeProgressMetres: number;
  /** The kart is stuck if it drives for long without getting away from this point. */
  readonly stuckAt: Vector;
  stuckTicks: number;
}

/** The item that a kart holds, and what items have done to it. */
export interface Gear {
  /** An index into the race's items, or -1. */
  item: number;
  usesLeft: number;
  /** A new item cannot be used until this has counted down. */
  rollTicks: number;
  heldTicks: number;
  buttonWasDown: boolean;
  /** The item is held out behind the kart, where it stops one hit. */
  isTrailing: boolean;
  // Each of these effects acts until its timer has counted down.
  spinTicks: number;
  shieldTicks: number;
  towTicks: number;
  immuneTicks: number;
  /** The index of the item that is towing the kart, or that last did. */
  towItem: number;
}

/** A shot, a trap or a blast. A race has a fixed number of these, most of them unused. */
export interface Hazard {
  /** An index into the race's items, or -1 when unused. */
  item: number;
  owner: number;
  /** The index of the kart that a seeker is after, or -1. */
  target: number;
  ageTicks: number;
  bouncesLeft: number;
  /** Counts down while a thrown trap is in the air. */
  airTicks: number;
  radiusMetres: number;
  /** The position of the hazard's centre. */
  readonly position: Vector;
  readonly velocity: Vector;
  readonly forward: Vector;
  readonly up: Vector;
  readonly location: Location;
}

export interface BotMemory {
  readonly skill: Skill;
  readonly random: Random;
  /** Forks have their own draws, so that a seed gives the same routes in any kart and any class. */
  readonly forkRandom: Random;
  /**
   * Where the bot is on the route that it means to follow. At a fork, that may not be the route
   * under its wheels.
   */
  readonly location: Location;
  /** The route to take at the next fork: 0 is the main road, and -1 undecided. */
  nextRoute: number;
  /** How far left of the racing line the bot is aiming now, and how far it wants to be. */
  laneMetres: number;
  wantedLaneMetres: number;
  /**
   * How far left of the line the bot drives when nothing is in its way. This changes now and then.
   */
  wanderMetres: number;
  willDrift: boolean;
  willTrick: boolean;
  /** Whether the bot is watching out for traps and shots just now. */
  isAlert: boolean;
  /** How long before the start the bot opens the throttle. */
  readonly revTicks: number;
  slowTicks: number;
  reverseTicks: number;
  furthestMetres: number;
  ticksSinceFurthest: number;
  /** Which of an arena's sights the bot is touring to, or -1. */
  sight: number;
  /** How long the bot has waited for a mover. It is negative while the bot takes its chance. */
  waitTicks: number;
}

export interface Kart {
  readonly index: number;
  readonly name: string;
  /** The kart's figures in the race's class. */
  readonly spec: KartSpec;
  /** What the race's class multiplies every speed by. */
  readonly speedScale: number;
  /** The kart's turning limit over the standard kart's. */
  readonly agility: number;
  mode: 'ground' | 'air' | 'flight' | 'rescue';
  /** The point under the middle of the kart, which is on the ground when the kart is at rest. */
  readonly position: Vector;
  readonly velocity: Vector;
  readonly forward: Vector;
  readonly up: Vector;
  /** The unit vector along which this kart falls. */
  readonly gravity: Vector;
  /** True where gravity follows the surface. */
  allTerrain: boolean;
  /** The displacement that other karts have forced on this one. Its next move uses that up. */
  readonly shove: Vector;
  /** How fast the kart is turning. Positive is to the left. */
  turnRadiansPerSecond: number;
  /** The fastest that the kart could turn, and its top speed, in the latest tick. */
  turnLimitRadiansPerSecond: number;
  limitMetresPerSecond: number;
  /** The triangle that the kart last stood on, or -1, and what that is made of. */
  groundTriangle: number;
  surface: Surface;
  airTicks: number;
  /** These count down after the kart has touched a wall, and another kart, respectively. */
  scrapeTicks: number;
  bumpTicks: number;
  /** While this counts down, engine power is 0. */
  frozenTicks: number;
  /** How long the throttle has been open in the countdown. */
  revTicks: number;
  /** Has one bit for each of the track's finds, which is set once the kart has collected it. */
  finds: number;
  /** The input of the latest tick. */
  readonly input: KartInput;
  readonly drift: Drift;
  readonly trick: Trick;
  readonly slipstream: Slipstream;
  /** The ticks left of each kind of boost. */
  readonly boostTicks: Record<BoostKind, number>;
  readonly location: Location;
  readonly progress: Progress;
  readonly rescue: Rescue;
  readonly gear: Gear;
  readonly bot: BotMemory;
  readonly eventCounts: Record<EventType, number>;
}

/** A whole race as plain data: it survives `structuredClone` and JSON. */
export interface Race<Options = ModeOptions, State = unknown> {
  readonly rules: Rules<Options>;
  tick: number;
  phase: 'countdown' | 'racing' | 'finished';
  /**
   * Only item rolls may draw from this, because online the server replaces its state with secret
   * entropy.
   */
  readonly random: Random;
  /** Whatever else the mode keeps. */
  modeState: State;
  readonly karts: readonly Kart[];
  readonly hazards: readonly Hazard[];
  /** For each of the track's item boxes, the tick from which it can be collected. */
  readonly boxReturnTicks: number[];
  /**
   * Has one bit for each find that the players at this screen had already found. It is only for
   * show: no tick reads it, and the hash leaves it out.
   */
  knownFinds?: number | undefined;
  /** What happened in the latest tick. The list is replaced, never changed, so it may be kept. */
  events: readonly RaceEvent[];
}
