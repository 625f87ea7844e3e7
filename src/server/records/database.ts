import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Dialect, Kysely, PostgresDialect } from 'kysely';
import type { Logger } from 'pino';
import { InputError } from '../../text/index.ts';
import { migrate, type Tables } from './schema.ts';
import { sqliteDialect } from './sqlite.ts';

const FILE_NAME = 'records.sqlite';
const POOL = { max: 4, connectionTimeoutMillis: 3000, query_timeout: 10_000, keepAlive: true };

/** By PostgreSQL's code. Waiting mends none of these, and its own words would name the user. */
const WRONG_SETTINGS: Readonly<Record<string, string>> = {
  '28000': 'it does not let this user in',
  '28P01': 'it refused the user name or the password',
  '3D000': 'it has no database of that name',
  '42501': 'this user may not create or change tables there',
};

export interface DatabaseOptions {
  /** Holds the SQLite database, unless there is a `databaseUrl`. */
  readonly dataFolder: string;
  readonly databaseUrl?: string | undefined;
  readonly log: Logger;
}

/** The database cannot be reached or used just now. */
export class DatabaseDown extends Error {}

async function postgresDialect(url: string): Promise<Dialect> {
  // The address is never repeated, since it may hold a password.
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new InputError('--database takes an address such as postgres://user:password@host/name');
  // Such a password would be read as a host, a port and a path, and be logged as them.
  if (/^\w+:\/\/[^/?#]*:[^/?#]*[/?#][^=]*@/.test(url))
    throw new InputError('in the password of --database, write / as %2F, ? as %3F and # as %23');
  const { Pool } = (await import('pg')).default;
  const pool = new Pool({ ...POOL, connectionString: url });
  // A lost connection fails its query. Unheard, it would also end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return new PostgresDialect({ pool });
}

/** Only words that are safe to log: an error object may carry the address that it was given. */
function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return WRONG_SETTINGS[code] ?? (message || code);
}

/** Migrates before its first use, and tries again after an outage. */
export class Database {
  readonly #kysely: Kysely<Tables>;
  readonly #bytesType: 'blob' | 'bytea';
  readonly #log: Logger;
  #migrated: Promise<void> | undefined;
  #isDown = false;

  private constructor(dialect: Dialect, log: Logger) {
    this.#kysely = new Kysely({ dialect });
    this.#bytesType = dialect instanceof PostgresDialect ? 'bytea' : 'blob';
    this.#log = log;
  }

  /** Refuses what the host has to mend. A PostgreSQL server that is only down is waited for. */
  static async open({ dataFolder, databaseUrl, log }: DatabaseOptions): Promise<Database> {
    const file = databaseUrl ? undefined : join(dataFolder, FILE_NAME);
    const dialect = file ? sqliteDialect(file) : await postgresDialect(databaseUrl as string);
    const database = new Database(dialect, log);
    try {
      if (file) mkdirSync(dataFolder, { recursive: true });
      await database.#migrate();
      return database;
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      const isWrong =
        code in WRONG_SETTINGS || error instanceof TypeError || error instanceof URIError;
      if (!file && !isWrong && !(error instanceof InputError)) {
        database.#noteOutage(error);
        return database;
      }
      await database.close();
      if (error instanceof InputError) throw new InputError(error.message, { file });
      const remedy = file ? 'check it, or choose another folder with --data' : 'check --database';
      throw new InputError(`cannot open the database (${causeOf(error)}); ${remedy}`, { file });
    }
  }

  /** Whatever goes wrong comes out as a `DatabaseDown`. */
  async use<Result>(work: (kysely: Kysely<Tables>) => Promise<Result>): Promise<Result> {
    try {
      await this.#migrate();
      const result = await work(this.#kysely);
      if (this.#isDown) this.#log.info('the records database is back');
      this.#isDown = false;
      return result;
    } catch (error) {
      this.#noteOutage(error);
      throw new DatabaseDown();
    }
  }

  close(): Promise<void> {
    return this.#kysely.destroy();
  }

  #migrate(): Promise<void> {
    this.#migrated ??= migrate(this.#kysely, this.#bytesType).catch((error) => {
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
