import type { Kysely, Migration } from 'kysely';

export type Engine = 'sqlite' | 'postgres';

/** What the runs of one board have in common. The row outlasts the track that it describes. */
export interface BoardRow {
  /** A digest of the track, the course, the mode and the two versions. */
  id: string;
  track: string;
  /** A digest of the fields that decide how the track drives. */
  course: string;
  mode: string;
  mode_version: number;
  handling: number;
  laps: number;
}

export interface RunRow {
  id: string;
  /** The id of a row in `whirlkart_boards`. */
  board: string;
  track: string;
  name: string;
  seconds: number;
  kart: string;
  driver: string;
  /** These two are digests of the figures that the run was driven with. */
  kart_tuning: string;
  driver_tuning: string;
  date: string;
  size: number;
  /** 1 once it has been on a board or has been fetched. From then on it is never removed. */
  is_kept: number;
}

/** An event of analytics. What the charts group by has columns of its own. */
export interface EventRow {
  id: string;
  /** Since 1970, in UTC. */
  day: number;
  visitor: string;
  name: string;
  /** A track, a chapter or an error's message. */
  subject: string;
  step: string;
  outcome: string;
  /** A step's position, a race's seconds or a frame rate. */
  figure: number;
  /** All of them, as JSON. */
  properties: string;
}

export interface Tables {
  events: EventRow;
  runs: RunRow;
  replays: { id: string; bytes: Uint8Array };
  whirlkart_boards: BoardRow;
  whirlkart_migration: { name: string };
}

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
  };
}
