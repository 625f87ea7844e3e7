import { SPAWN_COUNT, type Surface } from '../world/index.ts';
import { ticksIn } from './units.ts';

export const KART_BODIES = ['racer', 'buggy', 'rocket', 'truck', 'tub'] as const;
export type KartBody = (typeof KART_BODIES)[number];

/** What makes one kart handle differently from another. */
export interface KartSpec {
  readonly topSpeedMph: number;
  readonly accelerationMetresPerSecondSquared: number;
  readonly maxTurnDegreesPerSecond: number;
  readonly turnAccelerationDegreesPerSecondSquared: number;
  readonly weightKilograms: number;
  /** Each body has a talent, which kart/talents.ts describes. A kart with no body has none. */
  readonly body?: KartBody | undefined;
}

export const STANDARD_KART: KartSpec = {
  topSpeedMph: 60,
  accelerationMetresPerSecondSquared: 11,
  maxTurnDegreesPerSecond: 72,
  turnAccelerationDegreesPerSecondSquared: 480,
  weightKilograms: 160,
};

export const SPEED_CLASSES = ['slow', 'normal', 'fast'] as const;
export type SpeedClass = (typeof SPEED_CLASSES)[number];

/**
 * A class multiplies speeds by `speed`, and gravity and other accelerations by its square. A jump
 * then has the same shape in every class, on any track. Turning changes by less than speed does,
 * so corners are gentler in the slow class and tighter in the fast one.
 */
export const CLASS_SCALES: Readonly<Record<SpeedClass, { speed: number; turn: number }>> = {
  slow: { speed: 0.8, turn: 0.9 },
  normal: { speed: 1, turn: 1 },
  fast: { speed: 1.25, turn: 1.15 },
};

export function specInClass(spec: KartSpec, speedClass: SpeedClass): KartSpec {
  const { speed, turn } = CLASS_SCALES[speedClass];
  return {
    ...spec,
    topSpeedMph: spec.topSpeedMph * speed,
    accelerationMetresPerSecondSquared: spec.accelerationMetresPerSecondSquared * speed * speed,
    maxTurnDegreesPerSecond: spec.maxTurnDegreesPerSecond * turn,
    turnAccelerationDegreesPerSecondSquared: spec.turnAccelerationDegreesPerSecondSquared * turn,
  };
}

export const MAX_KARTS = SPAWN_COUNT;
export const COUNTDOWN_TICKS = ticksIn(3);
/** Gravity is stronger than the Earth's, or jumps would feel slow at a kart's scale. */
export const GRAVITY_METRES_PER_SECOND_SQUARED = 22;

/** The capsule lies along the kart, and rides clear of the ground on four probes. */
export const BODY = {
  radiusMetres: 0.7,
  halfLengthMetres: 0.45,
  centreHeightMetres: 0.9,
  probeAheadMetres: 0.8,
  probeAsideMetres: 0.55,
} as const;

/**
 * This box touches zones and hazards. It is larger than the capsule, so that whatever looks touched
 * counts.
 */
export const TRIGGER_BOX = {
  halfWidthMetres: 0.9,
  halfHeightMetres: 0.9,
  halfLengthMetres: 1.25,
} as const;

export interface SurfaceHandling {
  readonly topSpeedShare: number;
  readonly gripShare: number;
}

export const SURFACES: Readonly<Record<Surface, SurfaceHandling>> = {
  road: { topSpeedShare: 1, gripShare: 1 },
  ramp: { topSpeedShare: 1, gripShare: 1 },
  wall: { topSpeedShare: 1, gripShare: 1 },
  dirt: { topSpeedShare: 0.92, gripShare: 0.8 },
  ice: { topSpeedShare: 1, gripShare: 0.4 },
  grass: { topSpeedShare: 0.6, gripShare: 0.8 },
  sand: { topSpeedShare: 0.5, gripShare: 0.7 },
  water: { topSpeedShare: 0.9, gripShare: 0.75 },
};

export type BoostKind = 'pad' | 'item' | 'nitro' | 'trick' | 'slipstream';

export interface BoostSpec {
  readonly kind: BoostKind;
  readonly extraMph: number;
  readonly accelerationMetresPerSecondSquared: number;
  readonly ignoresSurface: boolean;
}

export const BOOSTS: Readonly<Record<BoostKind, BoostSpec>> = {
  pad: { kind: 'pad', extraMph: 22, accelerationMetresPerSecondSquared: 45, ignoresSurface: true },
  item: {
    kind: 'item',
    extraMph: 26,
    accelerationMetresPerSecondSquared: 55,
    ignoresSurface: true,
  },
  nitro: {
    kind: 'nitro',
    extraMph: 17,
    accelerationMetresPerSecondSquared: 32,
    ignoresSurface: false,
  },
  trick: {
    kind: 'trick',
    extraMph: 15,
    accelerationMetresPerSecondSquared: 45,
    ignoresSurface: false,
  },
  slipstream: {
    kind: 'slipstream',
    extraMph: 10,
    accelerationMetresPerSecondSquared: 16,
    ignoresSurface: false,
  },
};

/** Touches of a wall that come closer together than this are one scrape. */
export const SCRAPE_TICKS = ticksIn(0.25);

export const PAD_BOOST_TICKS = ticksIn(0.9);

/** How long a drift must charge for each tier, and the nitro that the tier releases. */
export const DRIFT_TIERS = [
  { chargeTicks: ticksIn(0.5), nitroTicks: ticksIn(0.6) },
  { chargeTicks: ticksIn(1.3), nitroTicks: ticksIn(1.35) },
  { chargeTicks: ticksIn(2.2), nitroTicks: ticksIn(2.3) },
] as const;

/**
 * A drift's turn, as a share of the kart's usual limit, when the driver steers out of the drift,
 * not at all, and into it.
 */
export const DRIFT_TURN = { widest: 0.16, neutral: 0.66, tightest: 1.35 } as const;
