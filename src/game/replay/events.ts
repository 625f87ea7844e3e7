// The events that the file holds. A new event of the simulation is left out until it is listed here.
import { z } from 'zod';
import type { Race, RaceEvent } from '../race/index.ts';
import { BOOST_KINDS } from './strips.ts';

const count = z.int().min(0).max(1_000_000);
const amount = z.number().min(-1_000_000).max(1_000_000);
const word = z.string().max(80);

function kind<const Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; tick: z.ZodInt; kart: z.ZodInt } & Shape> {
  return z.object({ type: z.literal(type), tick: count, kart: count, ...shape });
}

export const eventSchema = z.discriminatedUnion('type', [
  kind('countdown', { secondsLeft: count }),
  kind('hop', {}),
  kind('land', { metresPerSecond: amount }),
  kind('drift', { tier: z.int().min(0).max(3) }),
  kind('trick', {}),
  kind('boost', { kind: z.enum(BOOST_KINDS) }),
  kind('wall', { metresPerSecond: amount }),
  kind('bump', { other: count, metresPerSecond: amount }),
  kind('rescue', { reason: z.enum(['fell', 'stuck', 'shortcut', 'asked']), atMetres: amount }),
  kind('takeOff', {}),
  kind('touchDown', {}),
  kind('find', { name: word }),
  kind('box', { box: count, returnTick: count }),
  kind('use', { item: word, pulse: count }),
  kind('hit', { item: word, by: count, shielded: z.boolean() }),
  kind('trail', { item: word }),
  kind('block', { item: word, by: count }),
  kind('targeted', { item: word, by: count }),
  kind('lap', { lap: count, seconds: amount }),
  kind('score', { score: amount }),
  kind('finish', { seconds: amount }),
]);

export type StoredEvent = z.output<typeof eventSchema>;

/** Returns undefined for a kind of event that the file does not store. */
export function storeEvent(event: RaceEvent, race: Race): StoredEvent | undefined {
  const returnTick = event.type === 'box' ? race.boxReturnTicks[event.box] : undefined;
  const rounded = Object.entries({ ...event, returnTick }).map(([key, value]) => [
    key,
    typeof value === 'number' ? Math.round(value * 100) / 100 : value,
  ]);
  return eventSchema.safeParse(Object.fromEntries(rounded)).data;
}

/** The karts that an event names. */
export function kartsIn(event: StoredEvent): number[] {
  if (event.type === 'bump') return [event.kart, event.other];
  return 'by' in event ? [event.kart, event.by] : [event.kart];
}
