// Brings a database up to date. Other programs may keep their own tables in it.
import { type Kysely, type Migration, Migrator, type RawBuilder, sql } from 'kysely';
import { InputError } from '../../base/text/index.ts';
import { migrationsFor } from './migrations.ts';
import type { Engine, Tables } from './schema.ts';

const HISTORY_TABLE = 'whirlkart_migration';
const LOCK_TABLE = 'whirlkart_migration_lock';
/** The first release listed its migrations in this table, which is Kysely's default. */
const SHARED_HISTORY_TABLE = 'kysely_migration';

/**
 * The first release's migrations, each with a table that it made and columns that show the table
 * to be ours. A row in the shared history does not show that, as anyone may write `002-events`.
 */
const FIRST_RELEASE: Readonly<Record<string, { table: string; columns: string[] }>> = {
  '001-runs': { table: 'runs', columns: ['board', 'kart_tuning', 'driver_tuning', 'is_kept'] },
  '002-events': { table: 'events', columns: ['visitor', 'subject', 'step', 'outcome', 'figure'] },
};

/** Lists the columns of the table that a query would find by this name, or none if it is missing. */
export async function columnsOf<Known>(
  kysely: Kysely<Known>,
  engine: Engine,
  table: string,
): Promise<string[]> {
  const query: RawBuilder<{ name: string }> =
    engine === 'sqlite'
      ? sql`select name from pragma_table_info(${table})`
      : sql`select attname as name from pg_attribute where attrelid = to_regclass(${table})`;
  return (await query.execute(kysely)).rows.map(({ name }) => name);
}

/** Wraps a migration so that, if the first release has run it, it is only entered in our own history. */
function adopting(name: string, migration: Migration, engine: Engine): Migration {
  const { table, columns } = FIRST_RELEASE[name];
  return {
    async up(kysely: Kysely<unknown>): Promise<void> {
      const found = await columnsOf(kysely, engine, table);
      if (!columns.every((column) => found.includes(column))) return migration.up(kysely);
      // Another program's Kysely refuses to run while this row is there. The table may be theirs.
      if ((await columnsOf(kysely, engine, SHARED_HISTORY_TABLE)).length > 0)
        await sql`delete from ${sql.table(SHARED_HISTORY_TABLE)} where name = ${name}`.execute(
          kysely,
        );
    },
  };
}

/** Unless it is told the schema, Kysely takes a table of the same name in any other for its own. */
async function schemaOfHistory(kysely: Kysely<Tables>): Promise<string> {
  const { rows } = await sql<{ name: string | null }>`select coalesce((
    select nspname from pg_class join pg_namespace on pg_namespace.oid = relnamespace
    where pg_class.oid = to_regclass(${HISTORY_TABLE})
  ), current_schema()) as name`.execute(kysely);
  if (rows[0].name) return rows[0].name;
  throw new InputError('the database has no schema of that name for this user; check --database');
}

export async function migrate(kysely: Kysely<Tables>, engine: Engine): Promise<void> {
  const migrations = migrationsFor(engine);
  for (const name of Object.keys(FIRST_RELEASE))
    migrations[name] = adopting(name, migrations[name], engine);
  const { error } = await new Migrator({
    db: kysely,
    provider: { getMigrations: async () => migrations },
    migrationTableName: HISTORY_TABLE,
    migrationLockTableName: LOCK_TABLE,
    migrationTableSchema: engine === 'postgres' ? await schemaOfHistory(kysely) : undefined,
  }).migrateToLatest();
  if (!error) return;
  await refuseNewerDatabase(kysely, engine);
  throw error;
}

export async function refuseNewerDatabase(kysely: Kysely<Tables>, engine: Engine): Promise<void> {
  if ((await columnsOf(kysely, engine, HISTORY_TABLE)).length === 0) return;
  const done = await kysely.selectFrom(HISTORY_TABLE).select('name').execute();
  if (done.every(({ name }) => name in migrationsFor(engine))) return;
  throw new InputError('a newer release has written this database; update Whirlkart');
}
