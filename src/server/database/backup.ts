// Copies a whole database as it is at one moment, while a server goes on using it. The source is
// only read, and is not migrated, so it may be that of an older release which is still running.
import { type Kysely, sql } from 'kysely';
import { InputError } from '../../base/text/index.ts';
import {
  causeOf,
  connectToPostgres,
  connectToSqlite,
  type DatabasePlace,
  fileOf,
} from './connection.ts';
import { columnsOf, migrate, refuseNewerDatabase } from './migrate.ts';
import type { Engine, Tables } from './schema.ts';

const QUERY_MILLISECONDS = 600_000;
/** SQLite takes at most 32,766 values in one statement. */
const ROWS_AT_ONCE = 2000;
/** A row with a replay may take megabytes. */
const REPLAYS_AT_ONCE = 50;

/** Each table that a host's data is in, with its key. The other tables are worked out from these. */
const TABLE_KEYS = {
  whirlkart_boards: ['id'],
  runs: ['id'],
  replays: ['id'],
  whirlkart_marks: ['mark', 'run'],
  whirlkart_races: ['id'],
  whirlkart_actions: ['type', 'target'],
  whirlkart_reports: ['subject', 'reporter'],
  whirlkart_settings: ['name'],
  events: ['id'],
} as const satisfies Partial<Record<keyof Tables, readonly string[]>>;

type Table = keyof typeof TABLE_KEYS;
type Row = Record<string, unknown>;

interface Connection {
  readonly kysely: Kysely<Tables>;
  readonly engine: Engine;
}

/** How many of each the copied database holds. */
export interface CopyCounts {
  readonly runs: number;
  readonly races: number;
  readonly events: number;
}

/** `onProgress` is given the share that has been copied. */
type OnProgress = (share: number) => void;

async function connected<Result>(
  place: DatabasePlace,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  const file = fileOf(place);
  const kysely = file
    ? connectToSqlite(file)
    : await connectToPostgres(place.databaseUrl as string, QUERY_MILLISECONDS);
  try {
    return await work({ kysely, engine: file ? 'sqlite' : 'postgres' });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the database could not be copied (${causeOf(error)})`);
  } finally {
    await kysely.destroy();
  }
}

async function countRows({ kysely, engine }: Connection, table: Table): Promise<number> {
  if ((await columnsOf(kysely, engine, table)).length === 0) return 0;
  const { rows } = await sql<{
    count: number;
  }>`select count(*) as count from ${sql.table(table)}`.execute(kysely);
  return Number(rows[0].count);
}

async function countsIn(connection: Connection): Promise<CopyCounts> {
  return {
    runs: await countRows(connection, 'runs'),
    races: await countRows(connection, 'whirlkart_races'),
    events: await countRows(connection, 'events'),
  };
}

async function checkSource({ kysely, engine }: Connection): Promise<void> {
  if (!(await columnsOf(kysely, engine, 'runs')).includes('kart_tuning'))
    throw new InputError('this database holds no records of Whirlkart; check --data or --database');
  await refuseNewerDatabase(kysely, engine);
}

async function* batchesOf({ kysely }: Connection, table: Table): AsyncGenerator<Row[]> {
  const keys: readonly string[] = TABLE_KEYS[table];
  const columns = sql.join(keys.map((key) => sql.ref(key)));
  const size = table === 'replays' || table === 'whirlkart_races' ? REPLAYS_AT_ONCE : ROWS_AT_ONCE;
  // The `sqlite3` shell leaves the replay behind when a run is taken down in it.
  const isWanted =
    table === 'replays' ? sql`exists (select 1 from runs where runs.id = replays.id)` : sql`true`;
  for (let isLater = sql`true`; ; ) {
    const { rows } =
      await sql<Row>`select * from ${sql.table(table)} where ${isWanted} and ${isLater}
      order by ${columns} limit ${size}`.execute(kysely);
    if (rows.length === 0) return;
    // libsql gives an ArrayBuffer, which neither driver takes.
    for (const row of rows)
      if (row.bytes instanceof ArrayBuffer) row.bytes = Buffer.from(row.bytes);
    yield rows;
    isLater = sql`(${columns}) > (${sql.join(keys.map((key) => rows[rows.length - 1][key]))})`;
  }
}

/** Merging would bring back what players and the host have removed since the backup. */
async function refuseIfUsed(target: Connection): Promise<void> {
  for (const table of Object.keys(TABLE_KEYS) as Table[]) {
    // A server that has only been started has made a key, which the backup's replaces.
    if (table !== 'whirlkart_settings' && (await countRows(target, table)) > 0)
      throw new InputError(
        'this database already has records; restore into an empty database or schema',
      );
  }
}

/** The target gets all of the rows or none. */
async function copyTables(
  source: Connection,
  target: Connection,
  onProgress: OnProgress,
): Promise<void> {
  const sizes = new Map<Table, number>();
  for (const table of Object.keys(TABLE_KEYS) as Table[])
    sizes.set(table, await countRows(source, table));
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  let done = 0;
  await refuseIfUsed(target);
  await migrate(target.kysely, target.engine);
  await target.kysely.transaction().execute(async (kysely) => {
    for (const [table, size] of sizes) {
      if (size === 0) continue;
      if (table === 'whirlkart_settings') await kysely.deleteFrom(table).execute();
      for await (const rows of batchesOf(source, table)) {
        await kysely
          .insertInto(table)
          .values(rows)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
        done += rows.length;
        onProgress(done / total);
      }
    }
  });
}

/** Runs `work` on the source as it is now, whatever is written to it in the meantime. */
function inSnapshot<Result>(
  source: Connection,
  work: (snapshot: Connection) => Promise<Result>,
): Promise<Result> {
  const { engine } = source;
  if (engine === 'postgres') {
    return source.kysely.transaction().execute(async (kysely) => {
      await sql`set transaction isolation level repeatable read, read only`.execute(kysely);
      return work({ kysely, engine });
    });
  }
  // Our driver's own transactions take the write lock, which would hold up the server.
  return source.kysely.connection().execute(async (kysely) => {
    await sql`begin deferred`.execute(kysely);
    return work({ kysely, engine }).finally(() => sql`rollback`.execute(kysely));
  });
}

/** A SQLite target must be in a folder that exists, and must not be there yet. */
export function copyDatabase(
  from: DatabasePlace,
  to: DatabasePlace,
  onProgress: OnProgress,
): Promise<CopyCounts> {
  return connected(from, async (source) => {
    await checkSource(source);
    const file = fileOf(to);
    if (source.engine === 'sqlite' && file) {
      await sql`vacuum into ${file}`.execute(source.kysely);
      return connected(to, countsIn);
    }
    return connected(to, async (target) => {
      await inSnapshot(source, (snapshot) => copyTables(snapshot, target, onProgress));
      return countsIn(target);
    });
  });
}
