import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Dialect, Kysely } from 'kysely';
import type { Logger } from 'pino';
import { InputError } from '../../base/text/index.ts';
import { migrate } from './migrate.ts';
import { postgresDialect } from './postgres.ts';
import type { Engine, Tables } from './schema.ts';
import { sqliteDialect } from './sqlite.ts';

const FILE_NAME = 'records.sqlite';
const PROBE_EVERY_MILLISECONDS = 2000;

/** The keys are PostgreSQL's error codes. Waiting fixes none of these, and its own messages name the user. */
const WRONG_SETTINGS: Readonly<Record<string, string>> = {
  '28000': 'it does not let this user in',
  '28P01': 'it refused the user name or the password',
  '3D000': 'it has no database of that name',
  '42501': 'this user may not create or change tables there',
  '42P07':
    'another program has a table there named runs, replays or events, so Whirlkart needs a database or a schema of its own',
};

export interface DatabaseOptions {
  /** Holds the SQLite database, unless there is a `databaseUrl`. */
  readonly dataFolder: string;
  readonly databaseUrl?: string | undefined;
  readonly log: Logger;
}

/** The database cannot be reached or used just now. */
export class DatabaseDown extends Error {}

type Work<Result> = (kysely: Kysely<Tables>) => Promise<Result>;

/** Returns only text that is safe to log, since an error object may carry the address that it was given. */
function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return WRONG_SETTINGS[code] ?? (message || code);
}

/** The database is migrated before its first use, and that is tried again after an outage. */
export class Database {
  readonly #kysely: Kysely<Tables>;
  readonly #engine: Engine;
  readonly #log: Logger;
  #migrated: Promise<void> | undefined;
  #isDown = false;
  #isClosed = false;

  private constructor(dialect: Dialect, engine: Engine, log: Logger) {
    this.#kysely = new Kysely({ dialect });
    this.#engine = engine;
    this.#log = log;
  }

  /** Throws for a fault that the host has to fix. A PostgreSQL server that is only down is tried again later. */
  static async open(
    { dataFolder, databaseUrl, log }: DatabaseOptions,
    queryMilliseconds: number,
  ): Promise<Database> {
    const file = databaseUrl ? undefined : join(dataFolder, FILE_NAME);
    const dialect = file
      ? sqliteDialect(file)
      : await postgresDialect(databaseUrl as string, queryMilliseconds);
    const database = new Database(dialect, file ? 'sqlite' : 'postgres', log);
    try {
      if (file) mkdirSync(dataFolder, { recursive: true });
      await database.#migrate();
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      const isWrong =
        code in WRONG_SETTINGS || error instanceof TypeError || error instanceof URIError;
      if (file || isWrong || error instanceof InputError) {
        await database.close();
        if (error instanceof InputError) throw new InputError(error.message, { file });
        const remedy = file ? 'check it, or choose another folder with --data' : 'check --database';
        throw new InputError(`cannot open the database (${causeOf(error)}); ${remedy}`, { file });
      }
      database.#noteOutage(error);
    }
    void database.#probeUntilClosed();
    return database;
  }

  /** Whether its latest use went well. A probe keeps this fresh, so that nobody has to wait. */
  get isUp(): boolean {
    return !this.#isDown;
  }

  /** Whatever goes wrong comes out as a `DatabaseDown`. */
  use<Result>(work: Work<Result>): Promise<Result> {
    // PostgreSQL gets its time limits as a transaction begins. In SQLite, one would lock the file.
    return this.#engine === 'postgres' ? this.transact(work) : this.#run(work);
  }

  /** Works like `use`, but all of the work is stored or none of it. */
  transact<Result>(work: Work<Result>): Promise<Result> {
    return this.#run((kysely) => kysely.transaction().execute(work));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#kysely.destroy();
  }

  async #run<Result>(work: Work<Result>): Promise<Result> {
    try {
      await this.#migrate();
      const result = await work(this.#kysely);
      if (this.#isDown) this.#log.info('the records database is back');
      this.#isDown = false;
      return result;
    } catch (error) {
      if (!this.#isClosed) this.#noteOutage(error);
      throw new DatabaseDown();
    }
  }

  async #probeUntilClosed(): Promise<void> {
    const probe: Work<unknown> = (kysely) =>
      kysely.selectFrom('runs').select('id').limit(1).execute();
    for (;;) {
      await setTimeout(PROBE_EVERY_MILLISECONDS, undefined, { ref: false });
      if (this.#isClosed) return;
      // A failure has been noted by the time it gets here.
      await this.use(probe).catch(() => {});
    }
  }

  #migrate(): Promise<void> {
    this.#migrated ??= migrate(this.#kysely, this.#engine).catch((error) => {
      this.#migrated = undefined;
      throw error;
    });
    return this.#migrated;
  }

  #noteOutage(error: unknown): void {
    if (!this.#isDown)
      this.#log.error({ cause: causeOf(error) }, 'the records database is down; racing goes on');
    this.#isDown = true;
  }
}
