import { z } from 'zod';
import { createRandom, shuffled } from '../../base/math/index.ts';
import { colourSchema, idSchema, listById } from '../../base/text/index.ts';
import { type Entrant, KART_BODIES, type KartSpec, type Skill } from '../race/index.ts';

const identity = {
  id: idSchema,
  name: z.string().trim().min(1).max(40),
  colour: colourSchema,
  /** The id of a controller. Without one, `body` or `head` picks a built-in model. */
  model: idSchema.optional(),
};

const kart = z.strictObject({
  ...identity,
  body: z.enum(KART_BODIES),
  topSpeedMph: z.number().min(20).max(150),
  accelerationMetresPerSecondSquared: z.number().min(4).max(50),
  maxTurnDegreesPerSecond: z.number().min(30).max(180),
  turnAccelerationDegreesPerSecondSquared: z.number().min(100).max(2000),
  weightKilograms: z.number().min(60).max(1000),
});

const driver = z.strictObject({
  ...identity,
  head: z.enum(['fox', 'bear', 'rabbit', 'frog', 'robot', 'owl', 'duck', 'pig', 'dragon', 'mouse']),
  extraMph: z.number().min(-5).max(5),
  extraAccelerationMetresPerSecondSquared: z.number().min(-3).max(3),
  extraTurnDegreesPerSecond: z.number().min(-10).max(10),
  extraKilograms: z.number().min(-50).max(100),
});

export const rosterSchema = z.strictObject({
  format: z.literal('whirlkart-roster'),
  version: z.literal(1),
  karts: listById(kart, 200).default([]),
  drivers: listById(driver, 200).default([]),
});

export type KartDefinition = z.output<typeof kart>;
export type DriverDefinition = z.output<typeof driver>;

export interface Roster {
  readonly karts: readonly KartDefinition[];
  readonly drivers: readonly DriverDefinition[];
}

/** A driver in a kart. */
export interface Racer {
  readonly name: string;
  readonly kart: KartDefinition;
  readonly driver: DriverDefinition;
  /** A sound category to speak with, in place of the driver's own. */
  readonly voice?: string | undefined;
}

export function specOf({ kart, driver }: Racer): KartSpec {
  return {
    topSpeedMph: kart.topSpeedMph + driver.extraMph,
    accelerationMetresPerSecondSquared:
      kart.accelerationMetresPerSecondSquared + driver.extraAccelerationMetresPerSecondSquared,
    maxTurnDegreesPerSecond: kart.maxTurnDegreesPerSecond + driver.extraTurnDegreesPerSecond,
    turnAccelerationDegreesPerSecondSquared: kart.turnAccelerationDegreesPerSecondSquared,
    weightKilograms: kart.weightKilograms + driver.extraKilograms,
    body: kart.body,
  };
}

export function entrantOf(racer: Racer, skill: Skill): Entrant {
  return { name: racer.name, spec: specOf(racer), skill };
}

/**
 * Picks bots by a seed. The players' karts and drivers are picked last, so they repeat only in a
 * full field.
 */
export function drawRivals(
  roster: Roster,
  count: number,
  seed: number,
  ...players: Racer[]
): Racer[] {
  const random = createRandom(seed);
  const draw = <Item>(items: readonly Item[], taken: Item[]): Item[] =>
    shuffled(random, items).sort((a, b) => Number(taken.includes(a)) - Number(taken.includes(b)));
  const karts = draw(
    roster.karts,
    players.map(({ kart }) => kart),
  );
  const drivers = draw(
    roster.drivers,
    players.map(({ driver }) => driver),
  );
  return Array.from({ length: count }, (_, index) => {
    const driver = drivers[index % drivers.length];
    const round = Math.floor(index / drivers.length) + 1;
    const name = round === 1 ? driver.name : `${driver.name} ${round}`;
    return { name, kart: karts[index % karts.length], driver };
  });
}

/** An id that is not in the roster, as after a mod is removed, gives the first entry. */
export function racerOf({ karts, drivers }: Roster, kartId: string, driverId: string): Racer {
  const driver = drivers.find(({ id }) => id === driverId) ?? drivers[0];
  return { name: driver.name, kart: karts.find(({ id }) => id === kartId) ?? karts[0], driver };
}
