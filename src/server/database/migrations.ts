import type { Kysely, Migration } from 'kysely';
import { playersMigration } from './players-migration.ts';
import type { Engine } from './schema.ts';

/** The migrations run in the order of their names. One that has been released never changes. */
export function migrationsFor(engine: Engine): Record<string, Migration> {
  const bytesType = engine === 'sqlite' ? 'blob' : 'bytea';
  return {
    '001-runs': {
      async up({ schema }: Kysely<unknown>): Promise<void> {
        let runs = schema.createTable('runs').addColumn('id', 'text', (id) => id.primaryKey());
        const texts = [
          'board',
          'track',
          'name',
          'kart',
          'driver',
          'kart_tuning',
          'driver_tuning',
          'date',
        ];
        for (const name of texts) runs = runs.addColumn(name, 'text', (text) => text.notNull());
        await runs
          .addColumn('seconds', 'double precision', (column) => column.notNull())
          .addColumn('size', 'integer', (column) => column.notNull())
          .addColumn('is_kept', 'integer', (column) => column.notNull())
          .execute();
        await schema.createIndex('runs_by_board').on('runs').columns(['board', 'name']).execute();
        await schema
          .createTable('replays')
          .addColumn('id', 'text', (id) =>
            id.primaryKey().references('runs.id').onDelete('cascade'),
          )
          .addColumn('bytes', bytesType, (column) => column.notNull())
          .execute();
      },
    },
    '002-events': {
      async up({ schema }: Kysely<unknown>): Promise<void> {
        let events = schema.createTable('events').addColumn('id', 'text', (id) => id.primaryKey());
        for (const name of ['visitor', 'name', 'subject', 'step', 'outcome', 'properties'])
          events = events.addColumn(name, 'text', (text) => text.notNull());
        await events
          .addColumn('day', 'integer', (column) => column.notNull())
          .addColumn('figure', 'double precision', (column) => column.notNull())
          .execute();
        await schema.createIndex('events_by_name').on('events').columns(['name', 'day']).execute();
      },
    },
    // The table's name has a prefix, because a shared database may already have a table `boards`.
    '003-boards': {
      async up({ schema }: Kysely<unknown>): Promise<void> {
        let boards = schema
          .createTable('whirlkart_boards')
          .addColumn('id', 'text', (id) => id.primaryKey());
        for (const name of ['track', 'course', 'mode'])
          boards = boards.addColumn(name, 'text', (text) => text.notNull());
        for (const name of ['mode_version', 'handling', 'laps'])
          boards = boards.addColumn(name, 'integer', (column) => column.notNull());
        await boards.execute();
      },
    },
    '004-players': playersMigration(engine),
    // Every earlier run was in the normal class, on the plain track and without the assist.
    '005-classes': {
      async up({ schema }: Kysely<unknown>): Promise<void> {
        for (const [table, name, type, usual] of [
          ['whirlkart_boards', 'speed_class', 'text', 'normal'],
          ['whirlkart_boards', 'is_mirrored', 'integer', 0],
          ['runs', 'is_assisted', 'integer', 0],
        ] as const) {
          await schema
            .alterTable(table)
            .addColumn(name, type, (column) => column.notNull().defaultTo(usual))
            .execute();
        }
        await schema.dropIndex('whirlkart_unmarked_runs').execute();
      },
    },
  };
}
