import type { App } from '../http/index.ts';
import { Database, type DatabaseOptions } from './database.ts';
import { RECORD_LIMITS, type RecordLimits } from './limits.ts';
import { RecordRoutes, type RouteOptions } from './routes.ts';
import { Store } from './store.ts';

export { type Database, DatabaseDown } from './database.ts';
export type { EventRow } from './schema.ts';

export interface RecordsOptions extends DatabaseOptions, RouteOptions {
  readonly limits?: Partial<RecordLimits>;
}

export interface Records {
  readonly database: Database;
  /** Answers everything under /api/records and /api/replays. */
  readonly routes: App;
  close(): Promise<void>;
}

/** Throws an InputError for a database that the host has to fix, but not for one that is down. */
export async function openRecords(options: RecordsOptions): Promise<Records> {
  const limits = { ...RECORD_LIMITS, ...options.limits };
  const database = await Database.open(options, limits.queryMilliseconds);
  const routes = new RecordRoutes(options, new Store(database, limits), limits);
  return {
    database,
    routes: routes.app,
    async close(): Promise<void> {
      await routes.close();
      await database.close();
    },
  };
}
