// Keeps the results and the replay of each online race for a time.
import { randomBytes } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import {
  type FinishedRace,
  type KeptRace,
  type RaceResults,
  withoutNumber,
} from '../../game/net/index.ts';
import { REPLAY_LIMITS } from '../../game/replay/index.ts';
import {
  type Database,
  DatabaseDown,
  daysFromNow,
  type Queries,
  type RaceRow,
} from '../database/index.ts';
import type { Moderation } from '../moderation/index.ts';
import type { RecordLimits } from './limits.ts';
import type { ReplayWorker } from './replay-worker.ts';

/** This outlasts a failover of the database. */
const RETRY = { tries: 12, milliseconds: 5000 };

const now = (): string => new Date().toISOString();

export class RaceStore {
  readonly #database: Database;
  readonly #moderation: Moderation;
  readonly #worker: ReplayWorker;
  readonly #limits: RecordLimits;
  readonly #log: Logger;
  readonly #unstored = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();

  constructor(
    { database, moderation, log }: { database: Database; moderation: Moderation; log: Logger },
    worker: ReplayWorker,
    limits: RecordLimits,
  ) {
    this.#database = database;
    this.#moderation = moderation;
    this.#worker = worker;
    this.#limits = limits;
    this.#log = log;
    database.afterEachProbe(() => database.use(deleteExpired));
  }

  /** Never rejects. It gives null for a race that could not be kept. */
  async keep(race: FinishedRace): Promise<KeptRace | null> {
    const kept = this.#store(race).catch((error) => {
      this.#log.warn({ cause: error.message || 'the database is down' }, 'a race was not kept');
      return null;
    });
    this.#unstored.add(kept);
    await kept;
    this.#unstored.delete(kept);
    return kept;
  }

  async readResults(id: string): Promise<RaceResults | undefined> {
    const row = await this.#find(id, ['results']);
    return row && this.#shownResults(row);
  }

  async readReplay(id: string): Promise<Uint8Array | undefined> {
    const row = await this.#find(id, ['results', 'bytes', 'replay_names']);
    if (!row?.bytes) return undefined;
    const { places } = this.#shownResults(row);
    const names = places
      .toSorted((first, second) => first.kart - second.kart)
      .map(({ name }) => name);
    const replay_names = JSON.stringify(names);
    if (replay_names === row.replay_names) return new Uint8Array(row.bytes);
    const bytes = await this.#worker.call('rename', new Uint8Array(row.bytes), names);
    await this.#database.use((kysely) =>
      kysely
        .updateTable('whirlkart_races')
        .set({ bytes, replay_names })
        .where('id', '=', id)
        .execute(),
    );
    return bytes;
  }

  /** Waits for the races that have ended to be stored. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#unstored);
    await this.#worker.close();
  }

  #shownResults(row: Pick<RaceRow, 'results'>): RaceResults {
    const results: RaceResults = JSON.parse(row.results);
    const masked = <Row extends { name: string; isBot: boolean }>(rows: readonly Row[]): Row[] =>
      rows.map((each) => (each.isBot ? each : { ...each, name: this.#shownName(each.name) }));
    const { places, cup } = results;
    return {
      ...results,
      places: masked(places),
      cup: cup && { ...cup, standings: masked(cup.standings) },
    };
  }

  #shownName(name: string): string {
    const typed = withoutNumber(name);
    return this.#moderation.shownName(this.#moderation.isNameHidden(typed) ? typed : name);
  }

  #find<Column extends keyof RaceRow>(
    id: string,
    columns: Column[],
  ): Promise<Pick<RaceRow, Column> | undefined> {
    return this.#database.use(async (kysely) => {
      const query = kysely
        .selectFrom('whirlkart_races')
        .where('id', '=', id)
        .where('expires', '>', now());
      return (await query.select(columns).executeTakeFirst()) as Pick<RaceRow, Column> | undefined;
    });
  }

  async #store({ inputs, results }: FinishedRace): Promise<KeptRace> {
    if (this.#unstored.size >= this.#limits.racesAtOnce) throw new Error('too many are waiting');
    const days = this.#limits.raceDays;
    const expires = daysFromNow(days);
    const hasReplay = inputs.ticks <= REPLAY_LIMITS.ticks;
    const stored: RaceResults = { ...results, date: now(), expires, hasReplay };
    const [text, bytes] = [
      JSON.stringify(stored),
      hasReplay ? await this.#worker.call('record', inputs) : null,
    ];
    const row: RaceRow = {
      // Only those who were given the link can find the race.
      id: randomBytes(10).toString('hex'),
      expires,
      size: text.length + (bytes?.length ?? 0),
      results: text,
      replay_names: JSON.stringify(inputs.plan.racers.map(({ name }) => name)),
      bytes,
    };
    for (let tries = 1; ; tries++) {
      try {
        if (await this.#database.write((kysely) => this.#insert(kysely, row)))
          return { id: row.id, days };
        throw new Error('the store is full');
      } catch (error) {
        if (!(error instanceof DatabaseDown) || tries === RETRY.tries) throw error;
        await setTimeout(RETRY.milliseconds, undefined, { signal: this.#closing.signal });
      }
    }
  }

  /** A full store refuses a new race, since the older ones have been promised their time. */
  async #insert(kysely: Queries, row: RaceRow): Promise<boolean> {
    const { used } = await kysely
      .selectFrom('whirlkart_races')
      .select(({ fn }) => fn.sum('size').as('used'))
      .where('expires', '>', now())
      .executeTakeFirstOrThrow();
    if (Number(used) + row.size > this.#limits.storeBytes) return false;
    await kysely
      .insertInto('whirlkart_races')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return true;
  }
}

/** It looks first, because in SQLite even a delete of nothing waits for the other writers. */
async function deleteExpired(kysely: Queries): Promise<void> {
  const expired = await kysely
    .selectFrom('whirlkart_races')
    .select('id')
    .where('expires', '<=', now())
    .limit(100)
    .execute();
  const ids = expired.map(({ id }) => id);
  if (ids.length > 0) await kysely.deleteFrom('whirlkart_races').where('id', 'in', ids).execute();
}
