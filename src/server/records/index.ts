import type { IncomingMessage, ServerResponse } from 'node:http';
import { Database, type DatabaseOptions } from './database.ts';
import { RECORD_LIMITS, type RecordLimits } from './limits.ts';
import { type RouteOptions, Routes } from './routes.ts';
import { Store } from './store.ts';

export { type Database, DatabaseDown } from './database.ts';
export type { EventRow } from './schema.ts';

export interface RecordsOptions extends DatabaseOptions, RouteOptions {
  readonly limits?: Partial<RecordLimits>;
}

export interface Records {
  readonly database: Database;
  /** Answers whatever is under /api/records and /api/replays, and says whether this was. */
  handle(request: IncomingMessage, response: ServerResponse): boolean;
  close(): Promise<void>;
}

/** Throws an InputError for a database that the host has to mend, but not for one that is down. */
export async function openRecords(options: RecordsOptions): Promise<Records> {
  const limits = { ...RECORD_LIMITS, ...options.limits };
  const database = await Database.open(options, limits.queryMilliseconds);
  const routes = new Routes(options, new Store(database, limits), limits);
  return {
    database,
    handle: (request, response) => routes.handle(request, response),
    async close(): Promise<void> {
      await routes.close();
      await database.close();
    },
  };
}
