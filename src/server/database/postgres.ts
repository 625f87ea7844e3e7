// PostgreSQL for Kysely, made to survive a failover and to share a database with other programs.
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Kysely,
  PostgresAdapter,
  PostgresDriver,
  PostgresIntrospector,
  type PostgresPool,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  sql,
} from 'kysely';
import type { Pool, PoolClient } from 'pg';
import { InputError } from '../../base/text/index.ts';

const POOL = { max: 4, connectionTimeoutMillis: 3000, keepAlive: true };
/** A slow answer costs only a new connection, so the wait can be short. */
const PING = { text: 'select 1', query_timeout: 1000 };
/** The bytes of "whirlkrt". Kysely's own number is the same in every program that uses it. */
const MIGRATION_LOCK = 0x77_68_69_72_6c_6b_72_74n;

/**
 * Lends only connections that answer. After a failover the open ones go silent without closing,
 * and pg's pool would lend them again and again, since a timeout does not end a connection.
 */
class CheckedPool implements PostgresPool {
  readonly #pool: Pool;
  /** For each connection, the value of `#failures` when it was first lent. */
  readonly #failuresAtOpening = new WeakMap<PoolClient, number>();
  #failures = 0;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  async connect(): Promise<PostgresPoolClient> {
    let client = await this.#pool.connect();
    while (!(await this.#isUsable(client))) {
      client.release(true);
      client = await this.#pool.connect();
    }
    return this.#lend(client);
  }

  end(): Promise<void> {
    return this.#pool.end();
  }

  async #isUsable(client: PoolClient): Promise<boolean> {
    const failures = this.#failuresAtOpening.get(client);
    if (failures === undefined) {
      this.#failuresAtOpening.set(client, this.#failures);
      return true;
    }
    // Connections fail together, so one failure retires all that were open, without a wait for each.
    if (failures < this.#failures) return false;
    const hasAnswered = await client.query(PING).then(Boolean, () => false);
    if (!hasAnswered) this.#failures++;
    return hasAnswered;
  }

  /** After any failure the connection is closed: it may be silent, or its server now a replica. */
  #lend(client: PoolClient): PostgresPoolClient {
    let failure: Error | undefined;
    const query = async (text: string, parameters: unknown[]): Promise<unknown> => {
      // Only the server's own errors have a severity. After any other, a `rollback` would wait out
      // a second timeout, and closing the connection does the same work.
      if (failure && !('severity' in failure)) throw failure;
      return client.query(text, parameters).catch((error) => {
        failure = error;
        this.#failures++;
        throw error;
      });
    };
    return {
      // The other overload of `query` takes a cursor, and we use none.
      query: query as PostgresPoolClient['query'],
      release: () => client.release(failure !== undefined),
    };
  }
}

/**
 * Makes the server give up when we do. It may never hear that we closed a connection, and would
 * keep its locks. The limits are set for each transaction, because a pooler such as PgBouncer
 * refuses them at login, and passes a session's settings on to its other clients.
 */
class TimeLimitedDriver extends PostgresDriver {
  readonly #begin: CompiledQuery;

  constructor(pool: PostgresPool, limitMilliseconds: number) {
    super({ pool });
    this.#begin = CompiledQuery.raw(
      `begin; set local statement_timeout = ${limitMilliseconds};
       set local idle_in_transaction_session_timeout = ${limitMilliseconds}`,
    );
  }

  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(this.#begin);
  }
}

/** Our processes take turns to migrate, but none waits for another program's migration. */
class OwnLockAdapter extends PostgresAdapter {
  override async acquireMigrationLock(kysely: Kysely<unknown>): Promise<void> {
    await sql`select pg_advisory_lock(${sql.lit(MIGRATION_LOCK)})`.execute(kysely);
  }

  override async releaseMigrationLock(kysely: Kysely<unknown>): Promise<void> {
    await sql`select pg_advisory_unlock(${sql.lit(MIGRATION_LOCK)})`.execute(kysely);
  }
}

export async function postgresDialect(url: string, queryMilliseconds: number): Promise<Dialect> {
  // The address is never repeated, since it may hold a password.
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new InputError('--database takes an address such as postgres://user:password@host/name');
  // A password with a bare /, ? or # would be read as a host, a port and a path, and be logged as them.
  if (/^\w+:\/\/[^/?#]*:[^/?#]*[/?#][^=]*@/.test(url))
    throw new InputError('in the password of --database, write / as %2F, ? as %3F and # as %23');
  const { Pool } = (await import('pg')).default;
  const pool = new Pool({ ...POOL, connectionString: url, query_timeout: queryMilliseconds });
  // A lost connection fails its query. Without a listener, its error would also end the process.
  const ignore = (): void => {};
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  return {
    createDriver: () => new TimeLimitedDriver(new CheckedPool(pool), queryMilliseconds),
    createAdapter: () => new OwnLockAdapter(),
    createQueryCompiler: () => new PostgresQueryCompiler(),
    createIntrospector: (database) => new PostgresIntrospector(database),
  };
}
