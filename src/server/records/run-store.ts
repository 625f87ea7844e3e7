// Stores runs with their replays, and lets their players rename and remove them.
import { sql } from 'kysely';
import {
  type BoardRow,
  type Database,
  daysFromNow,
  IS_RUN_ALLOWED,
  type Queries,
  type RunRow,
} from '../database/index.ts';
import type { RecordLimits } from './limits.ts';
import { applyChanges, settle } from './rankings.ts';

const MOST_REMOVED_AT_ONCE = 200;

/** A run that the server has driven for itself. */
export interface Run
  extends Omit<RunRow, 'board' | 'date' | 'size' | 'is_kept' | 'replay_name' | 'marks'> {
  readonly board: BoardRow;
  readonly bytes: Uint8Array;
  readonly marks: readonly number[];
}

export interface Receipt {
  readonly isNew: boolean;
  readonly stored: RunRow;
}

export interface StoredReplay extends Pick<RunRow, 'name' | 'replay_name'> {
  readonly bytes: Uint8Array;
}

async function storeMarks(kysely: Queries, run: string, marks: readonly number[]): Promise<void> {
  if (marks.length === 0) return;
  await kysely
    .insertInto('whirlkart_marks')
    .values(marks.map((mark) => ({ mark, run })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Their replays go with them. */
async function deleteRuns(
  kysely: Queries,
  runs: readonly Pick<RunRow, 'id' | 'marks'>[],
): Promise<void> {
  for (const { id, marks } of runs) {
    await kysely
      .deleteFrom('whirlkart_marks')
      .where('mark', 'in', [0, ...JSON.parse(marks ?? '[]')])
      .where('run', '=', id)
      .execute();
    await kysely.deleteFrom('runs').where('id', '=', id).execute();
  }
}

function findRun(kysely: Queries, id: string): Promise<RunRow | undefined> {
  return kysely.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
}

export class RunStore {
  readonly #database: Database;
  readonly #limits: RecordLimits;

  constructor(database: Database, limits: RecordLimits) {
    this.#database = database;
    this.#limits = limits;
  }

  find(id: string): Promise<RunRow | undefined> {
    return this.#database.use((kysely) => findRun(kysely, id));
  }

  /** Lists runs from the latest back, including those that the host has removed. */
  listRecent(count: number, beforeDate = '9999'): Promise<RunRow[]> {
    return this.#database.use((kysely) =>
      kysely
        .selectFrom('runs')
        .selectAll()
        .where('date', '<', beforeDate)
        .orderBy('date', 'desc')
        .limit(count)
        .execute(),
    );
  }

  /** Returns once the run is committed, or returns undefined if the store is full. */
  async add(run: Run): Promise<Receipt | undefined> {
    await settle(this.#database);
    return this.#database.write(async (kysely) => {
      // Another process may have added it in the meantime.
      const same = await findRun(kysely, run.id);
      if (same) return { isNew: false, stored: same };
      const { board, bytes, marks, ...fields } = run;
      if (!(await this.#makeRoom(kysely, bytes.length))) return undefined;
      const stored: RunRow = {
        ...fields,
        board: board.id,
        date: new Date().toISOString(),
        size: bytes.length,
        is_kept: 0,
        replay_name: null,
        marks: JSON.stringify(marks),
      };
      await kysely
        .insertInto('whirlkart_boards')
        .values(board)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      await kysely.insertInto('runs').values(stored).execute();
      // The `sqlite3` shell leaves the replay behind when a run is taken down in it.
      await kysely
        .insertInto('replays')
        .values({ id: run.id, bytes })
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ bytes }))
        .execute();
      await storeMarks(kysely, run.id, marks);
      await applyChanges(kysely);
      return { isNew: true, stored };
    });
  }

  /** A run that is fetched has a link somewhere, so from then on it is never dropped to make room. */
  fetchReplay(id: string): Promise<StoredReplay | undefined> {
    return this.#database.use(async (kysely) => {
      const found = await kysely
        .selectFrom('replays')
        .innerJoin('runs', 'runs.id', 'replays.id')
        .select(['bytes', 'is_kept', 'name', 'replay_name'])
        .where('replays.id', '=', id)
        .where(IS_RUN_ALLOWED)
        .executeTakeFirst();
      if (found?.is_kept === 0)
        await kysely.updateTable('runs').set({ is_kept: 1 }).where('id', '=', id).execute();
      // libsql gives an ArrayBuffer, and pg a Buffer.
      return found && { ...found, bytes: new Uint8Array(found.bytes) };
    });
  }

  /** Stores a run's replay again, now that it has `name` inside. */
  replaceReplay(id: string, bytes: Uint8Array, name: string): Promise<void> {
    return this.#database.write(async (kysely) => {
      await kysely.updateTable('replays').set({ bytes }).where('id', '=', id).execute();
      await kysely.updateTable('runs').set({ replay_name: name }).where('id', '=', id).execute();
    });
  }

  /** Renames all of a player's runs, and returns how many they have. Each replay follows as it is fetched. */
  rename(player: string, name: string): Promise<number> {
    return this.#database.write(async (kysely) => {
      const renamed = await kysely
        .updateTable('runs')
        .set({ name, replay_name: sql`coalesce(replay_name, name)` })
        .where('player', '=', player)
        .returning('id')
        .execute();
      return renamed.length;
    });
  }

  /** Deletes one of a player's runs, or all without an `id`, and returns how many went. */
  remove(player: string, id?: string): Promise<number> {
    return this.#database.write(
      async (kysely) => {
        const own = kysely.selectFrom('runs').select(['id', 'marks']).where('player', '=', player);
        const going = await (id === undefined ? own : own.where('id', '=', id)).execute();
        await deleteRuns(kysely, going);
        return going.length;
      },
      { isLong: id === undefined },
    );
  }

  async #makeRoom(kysely: Queries, neededBytes: number): Promise<boolean> {
    const { storeBytes, spareDays } = this.#limits;
    const { used } = await kysely
      .selectFrom('whirlkart_run_counts')
      .select(({ fn }) => fn.sum('bytes').as('used'))
      .executeTakeFirstOrThrow();
    let lackingBytes = Number(used) + neededBytes - storeBytes;
    if (lackingBytes <= 0) return true;
    const spare = await kysely
      .selectFrom('runs')
      .select(['id', 'size', 'marks'])
      // The index of spare runs is used only if the value is written out.
      .where('is_kept', '=', sql.lit(0))
      .where('date', '<=', daysFromNow(-spareDays))
      .orderBy('date')
      .limit(MOST_REMOVED_AT_ONCE)
      .execute();
    const going: typeof spare = [];
    for (const run of spare) {
      if (lackingBytes > 0) going.push(run);
      lackingBytes -= run.size;
    }
    if (lackingBytes > 0) return false;
    await deleteRuns(kysely, going);
    return true;
  }
}
