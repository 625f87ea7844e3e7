import { z } from 'zod';
import { validate } from '../../base/text/index.ts';
import { lapRace } from '../modes/index.ts';
import {
  type ItemFile,
  itemSchema,
  KART_BODIES,
  type KartSpec,
  MAX_KARTS,
  type Rules,
  SKILLS,
  type Skill,
  SPEED_CLASSES,
  STANDARD_KART,
} from '../simulation/index.ts';

export interface Entrant {
  readonly name?: string;
  /** Whatever is left out is as on the standard kart. */
  readonly spec?: Partial<KartSpec>;
  /** The skill of the bot that drives whenever the kart is given no input. */
  readonly skill?: Skill;
}

export interface RaceOptions extends Partial<Pick<Rules, 'reverse' | 'drift' | 'speedClass'>> {
  /** 0 laps means free roam. If this is left out, the track's usual number is driven. */
  readonly laps?: number;
  /** The karts in grid order, pole position first. */
  readonly entrants: readonly Entrant[];
  /** What item boxes can give. Without any, the race has no items. */
  readonly items?: readonly ItemFile[];
  readonly seed?: number;
}

const figure = (key: Exclude<keyof KartSpec, 'body'>): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0.01).max(10_000).default(STANDARD_KART[key]);

const entrant = z.strictObject({
  name: z.string().optional(),
  spec: z
    .strictObject({
      topSpeedMph: figure('topSpeedMph'),
      accelerationMetresPerSecondSquared: figure('accelerationMetresPerSecondSquared'),
      maxTurnDegreesPerSecond: figure('maxTurnDegreesPerSecond'),
      turnAccelerationDegreesPerSecondSquared: figure('turnAccelerationDegreesPerSecondSquared'),
      weightKilograms: figure('weightKilograms'),
      body: z.enum(KART_BODIES).optional(),
    })
    .prefault({}),
  skill: z.enum(SKILLS).default('normal'),
});

const options = z.strictObject({
  entrants: z.array(entrant).min(1).max(MAX_KARTS),
  items: z.array(itemSchema).default([]),
  seed: z.int().default(1),
  laps: z.int().min(0).max(lapRace.options.laps.most).optional(),
  reverse: z.boolean().default(true),
  drift: z.boolean().default(true),
  speedClass: z.enum(SPEED_CLASSES).default('normal'),
});

export function checkOptions(given: RaceOptions): z.output<typeof options> {
  return validate(options, given);
}
