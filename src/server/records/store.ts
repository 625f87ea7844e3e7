import { type Kysely, type SelectQueryBuilder, sql } from 'kysely';
import type { RecordEntry } from '../../game/replay/index.ts';
import type { Board } from './boards.ts';
import type { Database } from './database.ts';
import type { RecordLimits } from './limits.ts';
import type { RunRow, Tables } from './schema.ts';

const DAY_MILLISECONDS = 86_400_000;
const MOST_REMOVED_AT_ONCE = 200;
const LISTED = ['id', 'name', 'seconds', 'kart', 'driver', 'date'] as const;

/** A run that the server has driven for itself. */
export interface Run extends Omit<RunRow, 'date' | 'size' | 'is_kept'> {
  readonly bytes: Uint8Array;
}

export interface Receipt {
  readonly isNew: boolean;
  readonly record: RecordEntry;
}

function runsOn(kysely: Kysely<Tables>, board: Board): SelectQueryBuilder<Tables, 'runs', object> {
  return kysely
    .selectFrom('runs')
    .where('board', '=', board.key)
    .where('kart_tuning', 'in', board.kartTunings)
    .where('driver_tuning', 'in', board.driverTunings);
}

/** The names with a better time than this one. */
async function namesAhead(
  kysely: Kysely<Tables>,
  board: Board,
  seconds: number,
): Promise<string[]> {
  const faster = runsOn(kysely, board).where('seconds', '<', seconds);
  return (await faster.select('name').distinct().execute()).map(({ name }) => name);
}

export class Store {
  readonly #database: Database;
  readonly #limits: RecordLimits;

  constructor(database: Database, limits: RecordLimits) {
    this.#database = database;
    this.#limits = limits;
  }

  /** The best run of each name, fastest first. */
  list(board: Board): Promise<RecordEntry[]> {
    return this.#database.use(async (kysely) => {
      const nth = sql<number>`row_number() over (partition by name order by seconds, date)`;
      const columns = [...LISTED, 'is_kept'] as const;
      const rows = await kysely
        .selectFrom(runsOn(kysely, board).select(columns).select(nth.as('nth')).as('ranked'))
        .select(columns)
        .where('nth', '=', 1)
        .orderBy('seconds')
        .orderBy('date')
        .limit(this.#limits.boardPlaces)
        .execute();
      // A run also gets onto a board later, when a faster one is taken down or its kart is retuned.
      const risen = rows.filter(({ is_kept }) => is_kept === 0).map(({ id }) => id);
      if (risen.length > 0)
        await kysely.updateTable('runs').set({ is_kept: 1 }).where('id', 'in', risen).execute();
      return rows.map(({ is_kept, ...row }, index) => ({ rank: index + 1, ...row }));
    });
  }

  /** It returns once the run is committed. Nothing, if the store is full. */
  add(board: Board, { bytes, ...run }: Run): Promise<Receipt | undefined> {
    return this.#database.transact(async (kysely) => {
      const find = kysely.selectFrom('runs').select(LISTED).where('id', '=', run.id);
      const ahead = await namesAhead(kysely, board, run.seconds);
      let isNew = !(await find.executeTakeFirst());
      if (isNew) {
        if (!(await this.#makeRoom(kysely, bytes.length))) return undefined;
        const isListed = ahead.length < this.#limits.boardPlaces && !ahead.includes(run.name);
        const date = new Date().toISOString();
        // Another process may be adding the same run.
        isNew = !!(await kysely
          .insertInto('runs')
          .values({ ...run, date, size: bytes.length, is_kept: Number(isListed) })
          .onConflict((conflict) => conflict.doNothing())
          .returning('id')
          .executeTakeFirst());
      }
      // The `sqlite3` shell leaves the replay behind when a run is taken down in it.
      if (isNew)
        await kysely
          .insertInto('replays')
          .values({ id: run.id, bytes })
          .onConflict((conflict) => conflict.column('id').doUpdateSet({ bytes }))
          .execute();
      const stored = await find.executeTakeFirstOrThrow();
      const rank = ahead.filter((name) => name !== stored.name).length + 1;
      return { isNew, record: { rank, ...stored } };
    });
  }

  /** Someone has its link, so from now on it is kept. */
  fetch(id: string): Promise<Uint8Array | undefined> {
    return this.#database.use(async (kysely) => {
      const found = await kysely
        .selectFrom('replays')
        .innerJoin('runs', 'runs.id', 'replays.id')
        .select(['bytes', 'is_kept'])
        .where('replays.id', '=', id)
        .executeTakeFirst();
      if (found?.is_kept === 0)
        await kysely.updateTable('runs').set({ is_kept: 1 }).where('id', '=', id).execute();
      // libsql gives an ArrayBuffer, and pg a Buffer.
      return found && new Uint8Array(found.bytes);
    });
  }

  async #makeRoom(kysely: Kysely<Tables>, neededBytes: number): Promise<boolean> {
    const { storeBytes, spareDays } = this.#limits;
    const { used } = await kysely
      .selectFrom('runs')
      .select(({ fn }) => fn.sum('size').as('used'))
      .executeTakeFirstOrThrow();
    let lackingBytes = Number(used) + neededBytes - storeBytes;
    if (lackingBytes <= 0) return true;
    const spare = await kysely
      .selectFrom('runs')
      .select(['id', 'size'])
      .where('is_kept', '=', 0)
      .where('date', '<=', new Date(Date.now() - spareDays * DAY_MILLISECONDS).toISOString())
      .orderBy('date')
      .limit(MOST_REMOVED_AT_ONCE)
      .execute();
    const going: string[] = [];
    for (const { id, size } of spare) {
      if (lackingBytes > 0) going.push(id);
      lackingBytes -= size;
    }
    if (lackingBytes > 0) return false;
    await kysely.deleteFrom('runs').where('id', 'in', going).where('is_kept', '=', 0).execute();
    return true;
  }
}
