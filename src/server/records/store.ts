import { type Kysely, type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { RecordEntry } from '../../game/replay/index.ts';
import type { Tunings } from './boards.ts';
import type { Database } from './database.ts';
import type { RecordLimits } from './limits.ts';
import type { BoardRow, RunRow, Tables } from './schema.ts';

const DAY_MILLISECONDS = 86_400_000;
const MOST_REMOVED_AT_ONCE = 200;
const LISTED = ['id', 'name', 'seconds', 'kart', 'driver', 'date'] as const;

/** A run that the server has driven for itself. */
export interface Run extends Omit<RunRow, 'board' | 'date' | 'size' | 'is_kept'> {
  readonly board: BoardRow;
  readonly bytes: Uint8Array;
}

export interface Receipt {
  readonly isNew: boolean;
  readonly record: RecordEntry;
}

/** A board that has runs. */
export interface StoredBoard extends BoardRow {
  /** The date of its latest run. */
  readonly date: string;
  /** Whether any run used a kart or a driver that the host no longer has in that tuning. */
  readonly hasOtherTunings: boolean;
}

const usesTunings = ({ karts, drivers }: Tunings): RawBuilder<boolean> =>
  sql`kart_tuning in (${sql.join(karts)}) and driver_tuning in (${sql.join(drivers)})`;

function runsOn(
  kysely: Kysely<Tables>,
  boardId: string,
  tunings?: Tunings,
): SelectQueryBuilder<Tables, 'runs', object> {
  const runs = kysely.selectFrom('runs').where('board', '=', boardId);
  return tunings ? runs.where(usesTunings(tunings)) : runs;
}

export class Store {
  readonly #database: Database;
  readonly #limits: RecordLimits;

  constructor(database: Database, limits: RecordLimits) {
    this.#database = database;
    this.#limits = limits;
  }

  /** Lists a track's boards, starting with the one that took a run most recently. */
  boardsOn(track: string, mode: string, tunings: Tunings): Promise<StoredBoard[]> {
    return this.#database.use(async (kysely) => {
      const rows = await kysely
        .selectFrom('whirlkart_boards as boards')
        .innerJoin('runs', 'runs.board', 'boards.id')
        .selectAll('boards')
        .select(({ fn }) => fn.max('runs.date').as('latest'))
        .select(sql<number>`max(case when ${usesTunings(tunings)} then 0 else 1 end)`.as('others'))
        .where('boards.track', '=', track)
        .where('boards.mode', '=', mode)
        .groupBy('boards.id')
        .orderBy('latest', 'desc')
        .execute();
      return rows.map(({ latest, others, ...board }) => ({
        ...board,
        date: latest,
        hasOtherTunings: others === 1,
      }));
    });
  }

  /** Lists the best run of each name, fastest first. Without `tunings`, runs of any tuning count. */
  list(boardId: string, tunings?: Tunings): Promise<RecordEntry[]> {
    return this.#database.use(async (kysely) => {
      const nth = sql<number>`row_number() over (partition by name order by seconds, date)`;
      const columns = [...LISTED, 'is_kept'] as const;
      const rows = await kysely
        .selectFrom(
          runsOn(kysely, boardId, tunings).select(columns).select(nth.as('nth')).as('ranked'),
        )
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

  /** Returns once the run is committed, or returns undefined if the store is full. */
  add({ board, bytes, ...run }: Run, tunings: Tunings): Promise<Receipt | undefined> {
    return this.#database.transact(async (kysely) => {
      // A run is looked up by its exact time, because the first release gave runs other ids.
      const find = runsOn(kysely, board.id).select(LISTED).where('seconds', '=', run.seconds);
      const faster = runsOn(kysely, board.id, tunings).where('seconds', '<', run.seconds);
      const ahead = (await faster.select('name').distinct().execute()).map(({ name }) => name);
      let isNew = !(await find.executeTakeFirst());
      if (isNew) {
        if (!(await this.#makeRoom(kysely, bytes.length))) return undefined;
        const isListed = ahead.length < this.#limits.boardPlaces && !ahead.includes(run.name);
        const date = new Date().toISOString();
        // Another process may be adding the same board, or the same run.
        await kysely
          .insertInto('whirlkart_boards')
          .values(board)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
        isNew = !!(await kysely
          .insertInto('runs')
          .values({ ...run, board: board.id, date, size: bytes.length, is_kept: Number(isListed) })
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

  /** A run that is fetched has a link somewhere, so from then on it is never removed. */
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
