// When and where an effect plays. docs/effects.md gives the meaning of each key.
import { z } from 'zod';
import { idSchema, listById } from '../../base/text/index.ts';
import { oneOrMore, partSchema } from './effects-parts.ts';

export { type EffectPart, SPRITES } from './effects-parts.ts';

/**
 * A socket can be any node of a model, named after this prefix. Without a prefix, a misspelt socket
 * would be taken for a node and pass unnoticed.
 */
export const NODE_PREFIX = 'node:';

export const SOCKETS = [
  'root',
  'body',
  'tyre_front_left',
  'tyre_front_right',
  'tyre_rear_left',
  'tyre_rear_right',
  'exhaust_left',
  'exhaust_right',
  'head',
  'hand_left',
  'hand_right',
  'rotor',
  'contact',
];

const IMPACTS = ['land', 'wall', 'bump'] as const;
const EVENTS = [
  ...IMPACTS,
  'countdown',
  'hop',
  'drift',
  'trick',
  'boost',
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
  'finish',
] as const;

const STATES = [
  'grounded',
  'flying',
  'drifting',
  'boosting',
  'tricking',
  'slipstreaming',
  'followed',
  'trailing',
  'scraping',
  'shielded',
  'shieldEnding',
  'frozen',
  'dizzy',
  'immune',
  'towed',
  'finished',
  'celebrated',
  'thrown',
] as const;

const SURFACES = ['road', 'dirt', 'ice', 'grass', 'snow', 'sand', 'water', 'ramp'] as const;

const metresPerSecond = z.number().min(0).max(200).optional();
const states = oneOrMore(z.enum(STATES), STATES.length).optional();
const ids = oneOrMore(idSchema, 200).optional();

const conditions = z.strictObject({
  is: states,
  isNot: states,
  driftTier: oneOrMore(z.int().min(0).max(3), 4).optional(),
  surface: oneOrMore(z.enum(SURFACES), SURFACES.length).optional(),
  boost: oneOrMore(z.enum(['pad', 'item', 'nitro', 'trick', 'slipstream']), 5).optional(),
  item: ids,
  minMetresPerSecond: metresPerSecond,
  maxMetresPerSecond: metresPerSecond,
  minImpactMetresPerSecond: metresPerSecond,
});

const socket = z
  .string()
  .max(100)
  .refine(
    (name) => SOCKETS.includes(name) || (name.startsWith(NODE_PREFIX) && name !== NODE_PREFIX),
    `use ${SOCKETS.join(', ')}, or "${NODE_PREFIX}" and the name of a model's node`,
  );

const fields = z.strictObject({
  id: idSchema,
  enabled: z.boolean().default(true),
  source: z.enum(['kart', 'shot', 'seeker', 'trap', 'blast', 'box', 'find']).default('kart'),
  on: z.enum([...EVENTS, 'end']).optional(),
  onCue: z.string().min(1).max(100).optional(),
  seconds: z.number().min(0.02).max(30).optional(),
  when: conditions.default({}),
  karts: ids,
  drivers: ids,
  sockets: oneOrMore(socket, 8).default(['root']),
  parts: z.array(partSchema).max(12).default([]),
});

export type Effect = z.output<typeof fields>;
export type EffectState = (typeof STATES)[number];

/** Finds keys that are each valid, but that together would never show anything. */
function findClash(effect: Effect): [path: string[], message: string] | undefined {
  const { on, onCue, when, source } = effect;
  if (effect.enabled && effect.parts.length === 0)
    return [['parts'], 'give at least one part, or switch the effect off with "enabled": false'];
  if (on && onCue) return [['onCue'], 'an effect has one trigger; remove this or "on"'];
  if (effect.seconds && !on && !onCue)
    return [['seconds'], 'without "on" or "onCue" it lasts while "when" holds; remove this'];
  if (when.minImpactMetresPerSecond !== undefined && !IMPACTS.some((type) => type === on))
    return [['when', 'minImpactMetresPerSecond'], `it needs "on" to be ${IMPACTS.join(', ')}`];
  if ((when.minMetresPerSecond ?? 0) > (when.maxMetresPerSecond ?? Infinity))
    return [['when', 'maxMetresPerSecond'], 'it is below minMetresPerSecond; raise it'];
  const both = when.isNot?.find((state) => when.is?.includes(state));
  if (both) return [['when', 'isNot'], `"${both}" is in "is" too; remove one`];
  if (source !== 'trap' && when.is?.includes('thrown'))
    return [['when', 'is'], 'only a trap is "thrown"; set "source" to "trap"'];
  if (source === 'kart') return undefined;
  const path = [
    on && on !== 'end' && ['on'],
    effect.sockets.some((name) => name !== 'root') && ['sockets'],
    ...(['onCue', 'karts', 'drivers'] as const).map((key) => effect[key] && [key]),
    when.is?.some((state) => state !== 'thrown') && ['when', 'is'],
    ...(['driftTier', 'surface', 'boost'] as const).map((key) => when[key] && ['when', key]),
  ].find((keys) => Array.isArray(keys));
  return path && [path, `this is for karts, and the source is "${source}"; remove one`];
}

const effect = fields.superRefine((value, context) => {
  const [path, message] = findClash(value) ?? [];
  if (path) context.addIssue({ code: 'custom', path, message, input: value });
});

export const effectsSchema = z.strictObject({
  format: z.literal('whirlkart-effects'),
  version: z.literal(1),
  effects: listById(effect, 500),
});
