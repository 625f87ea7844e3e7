import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type QueryResult,
  SqliteAdapter,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import type { Query, Result } from './sqlite-thread.ts';
import { Thread } from './thread.ts';

/** This only ends a thread that hangs. Copying a large database takes minutes. */
const QUERY_MILLISECONDS = 3_600_000;

/** This extends Kysely's own driver, which queues callers, but keeps the database in another thread. */
class ThreadDriver extends SqliteDriver implements DatabaseConnection {
  readonly #thread: Thread<Query, Result>;

  constructor(file: string) {
    super({ database: () => Promise.reject(new Error('the database is in its thread')) });
    this.#thread = new Thread(
      { name: 'sqlite-thread', beside: import.meta.url },
      file,
      QUERY_MILLISECONDS,
    );
  }

  override async init(): Promise<void> {}

  override async acquireConnection(): Promise<DatabaseConnection> {
    await super.acquireConnection();
    return this;
  }

  /** The write lock is taken at the start, where SQLite waits for it. Taking it later could fail at once. */
  override async beginTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  override async destroy(): Promise<void> {
    // The thread is ended without closing the file, so its log is moved into the file first.
    await this.#thread.ask({ sql: 'pragma wal_checkpoint(passive)', parameters: [] });
    await this.#thread.close();
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const result = await this.#thread.ask({ sql, parameters });
    if ('fault' in result) throw new Error(result.fault);
    return result as QueryResult<Row>;
  }

  async *streamQuery<Row>(query: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    yield await this.executeQuery<Row>(query);
  }
}

/** Kysely takes no lock to migrate SQLite. In a transaction, two processes take turns. */
class MigratingAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export function sqliteDialect(file: string): Dialect {
  return {
    createDriver: () => new ThreadDriver(file),
    createAdapter: () => new MigratingAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (database) => new SqliteIntrospector(database),
  };
}
