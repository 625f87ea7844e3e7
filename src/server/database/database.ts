import { mkdirSync } from 'node:fs';
import { chmod, stat } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { type Kysely, sql } from 'kysely';
import type { Logger } from 'pino';
import { InputError } from '../../base/text/index.ts';
import {
  causeOf,
  connectToPostgres,
  connectToSqlite,
  type DatabasePlace,
  fileOf,
  WRONG_SETTINGS,
} from './connection.ts';
import { migrate } from './migrate.ts';
import type { Engine, Tables } from './schema.ts';

const PROBE_EVERY_MILLISECONDS = 2000;
/** Work on every run, such as a migration, may take this many times as long as a usual query. */
const LONG_WORK_FACTOR = 60;
/** The bytes of "whirlrun". */
const WRITE_LOCK = 0x77_68_69_72_6c_72_75_6en;

export type Queries = Kysely<Tables>;
type Work<Result> = (kysely: Queries) => Promise<Result>;

export interface DatabaseOptions extends DatabasePlace {
  readonly log: Logger;
  /** PostgreSQL has this long to answer each query. */
  readonly queryMilliseconds: number;
  /** Runs at each start, once the tables are up to date. */
  afterMigration(kysely: Queries, engine: Engine): Promise<void>;
}

/** The database cannot be reached or used just now. */
export class DatabaseDown extends Error {}

/** The database is migrated before its first use, and that is tried again after an outage. */
export class Database {
  readonly engine: Engine;
  readonly #kysely: Queries;
  /** In PostgreSQL, these connections have a longer time limit. */
  readonly #longKysely: Queries;
  readonly #options: DatabaseOptions;
  readonly #probeListeners: (() => Promise<void>)[] = [];
  #migrated: Promise<void> | undefined;
  #isDown = false;
  #isClosed = false;

  private constructor(kysely: Queries, longKysely: Queries, options: DatabaseOptions) {
    this.engine = options.databaseUrl ? 'postgres' : 'sqlite';
    this.#kysely = kysely;
    this.#longKysely = longKysely;
    this.#options = options;
  }

  /** Throws for a fault that the host has to fix. A PostgreSQL server that is only down is tried again later. */
  static async open(options: DatabaseOptions): Promise<Database> {
    const { dataFolder, databaseUrl = '', queryMilliseconds } = options;
    const file = fileOf(options);
    const kysely = file
      ? connectToSqlite(file)
      : await connectToPostgres(databaseUrl, queryMilliseconds);
    const longKysely = file
      ? kysely
      : await connectToPostgres(databaseUrl, queryMilliseconds * LONG_WORK_FACTOR);
    const database = new Database(kysely, longKysely, options);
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

  /** `listener` runs after each probe that succeeds, and the next probe waits for it. */
  afterEachProbe(listener: () => Promise<void>): void {
    this.#probeListeners.push(listener);
  }

  /** Whatever goes wrong comes out as a `DatabaseDown`. `isLong` is for work that may read a whole table. */
  use<Result>(work: Work<Result>, { isLong = false } = {}): Promise<Result> {
    const kysely = isLong ? this.#longKysely : this.#kysely;
    // PostgreSQL gets its time limits as a transaction begins. In SQLite, one would lock the file.
    return this.#run(() =>
      this.engine === 'postgres' ? kysely.transaction().execute(work) : work(kysely),
    );
  }

  /** Works like `use`, but all of the work is stored or none of it, and the writers of all processes take turns. */
  write<Result>(work: Work<Result>, { isLong = false } = {}): Promise<Result> {
    return this.#run(() => this.#takeTurn(isLong ? this.#longKysely : this.#kysely, work));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...new Set([this.#kysely, this.#longKysely])].map((each) => each.destroy()));
  }

  #takeTurn<Result>(queries: Queries, work: Work<Result>): Promise<Result> {
    return queries.transaction().execute(async (kysely) => {
      if (this.engine === 'postgres')
        await sql`select pg_advisory_xact_lock(${sql.lit(WRITE_LOCK)})`.execute(kysely);
      return work(kysely);
    });
  }

  async #run<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      await this.#migrate();
      const result = await work();
      if (this.#isDown) this.#options.log.info('the records database is back');
      this.#isDown = false;
      return result;
    } catch (error) {
      if (!this.#isClosed) this.#noteOutage(error);
      throw new DatabaseDown();
    }
  }

  async #probeUntilClosed(): Promise<void> {
    for (;;) {
      await setTimeout(PROBE_EVERY_MILLISECONDS, undefined, { ref: false });
      if (this.#isClosed) return;
      try {
        await this.use((kysely) => kysely.selectFrom('runs').select('id').limit(1).execute());
        for (const listener of this.#probeListeners) await listener();
      } catch (error) {
        // An outage has been noted by the time it gets here.
        if (!(error instanceof DatabaseDown) && !this.#isClosed)
          this.#options.log.error({ cause: String(error) }, 'the upkeep of the records failed');
      }
    }
  }

  #migrate(): Promise<void> {
    this.#migrated ??= migrate(this.#longKysely, this.engine)
      .then(() =>
        this.#takeTurn(this.#longKysely, (kysely) =>
          this.#options.afterMigration(kysely, this.engine),
        ),
      )
      .then(() => this.#prepareFile())
      .catch((error) => {
        this.#migrated = undefined;
        throw error;
      });
    return this.#migrated;
  }

  async #prepareFile(): Promise<void> {
    const file = fileOf(this.#options);
    if (!file) return;
    // The file holds the host's key, so it is closed to other users. Only its owner can do that.
    await chmod(file, (await stat(file)).mode & 0o770).catch(() => {});
    // With this log, a backup can read the whole file while uploads go on. SQLite does not wait for
    // another process here, but then that process, or the next start, makes the change.
    await sql`pragma journal_mode = wal`.execute(this.#kysely).catch(() => {});
  }

  #noteOutage(error: unknown): void {
    const { log } = this.#options;
    if (!this.#isDown)
      log.error({ cause: causeOf(error) }, 'the records database is down; racing goes on');
    this.#isDown = true;
  }
}
