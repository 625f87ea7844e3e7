import { z } from 'zod';
import { GAME_EVENTS } from '../../game/net/index.ts';
import { DAY_MILLISECONDS, type Database, type EventRow } from '../database/index.ts';

const PRUNE_EVERY_MILLISECONDS = 3_600_000;

export const EVENT_LIMITS = { perBatch: 100, stored: 2_000_000, days: 180 };

const envelope = z.object({
  id: z.guid(),
  visitor: z.guid(),
  name: z.enum(Object.keys(GAME_EVENTS) as (keyof typeof GAME_EVENTS)[]),
  properties: z.unknown(),
});

/** An event that this release does not know gives no row, and does not spoil its batch. */
function rowsOf(event: unknown, day: number): EventRow[] {
  const { data: known } = envelope.safeParse(event);
  const properties: Record<string, string | number | undefined> | undefined =
    known && GAME_EVENTS[known.name].safeParse(known.properties).data;
  if (!known || !properties) return [];
  const { track, chapter, message, step, attempt, outcome, reason, position, seconds, fps } =
    properties;
  return [
    {
      id: known.id,
      day,
      visitor: known.visitor,
      name: known.name,
      // PostgreSQL refuses a text with a zero in it.
      subject: String(track ?? chapter ?? message).replaceAll('\0', ''),
      // The charts group a race's events by its attempt, which is far quicker to read from a column.
      step: String(step ?? attempt ?? ''),
      outcome: String(outcome ?? reason ?? ''),
      figure: Number(position ?? seconds ?? fps ?? 0),
      properties: JSON.stringify(properties),
    },
  ];
}

/** Days are the server's, since a player's clock may be anything. */
export const today = (): number => Math.floor(Date.now() / DAY_MILLISECONDS);

export class EventStore {
  readonly #database: Database;
  #rows = 0;
  #pruneAtMilliseconds = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Returns false if the store is full. An event that is there already is left as it is. */
  async add(events: readonly unknown[]): Promise<boolean> {
    if (Date.now() >= this.#pruneAtMilliseconds) await this.#prune();
    if (this.#rows >= EVENT_LIMITS.stored) return false;
    const rows = events.flatMap((event) => rowsOf(event, today()));
    if (rows.length === 0) return true;
    await this.#database.use((kysely) =>
      kysely
        .insertInto('events')
        .values(rows)
        .onConflict((conflict) => conflict.column('id').doNothing())
        .execute(),
    );
    this.#rows += rows.length;
    return true;
  }

  async #prune(): Promise<void> {
    this.#rows = await this.#database.use(async (kysely) => {
      await kysely
        .deleteFrom('events')
        .where('day', '<', today() - EVENT_LIMITS.days)
        .execute();
      const [{ rows }] = await kysely
        .selectFrom('events')
        .select(({ fn }) => fn.countAll().as('rows'))
        .execute();
      return Number(rows);
    });
    this.#pruneAtMilliseconds = Date.now() + PRUNE_EVERY_MILLISECONDS;
  }
}
