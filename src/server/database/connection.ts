// Connects to the database that a host has named, without changing it.
import { join } from 'node:path';
import { Kysely } from 'kysely';
import { DATABASE_FILE_NAME } from './file-name.ts';
import { postgresDialect } from './postgres.ts';
import type { Tables } from './schema.ts';
import { sqliteDialect } from './sqlite.ts';

/** The keys are PostgreSQL's error codes. Waiting fixes none of these, and its own messages name the user. */
export const WRONG_SETTINGS: Readonly<Record<string, string>> = {
  '28000': 'it does not let this user in',
  '28P01': 'it refused the user name or the password',
  '3D000': 'it has no database of that name',
  '42501': 'this user may not create or change tables there',
  '42P07':
    'another program has a table there named runs, replays or events, so Whirlkart needs a database or a schema of its own',
};

export interface DatabasePlace {
  /** Holds the SQLite database, unless there is a `databaseUrl`. */
  readonly dataFolder: string;
  readonly databaseUrl?: string | undefined;
}

/** PostgreSQL has no file. */
export const fileOf = ({ dataFolder, databaseUrl }: DatabasePlace): string | undefined =>
  databaseUrl ? undefined : join(dataFolder, DATABASE_FILE_NAME);

/** Returns only text that is safe to log, since an error object may carry the address that it was given. */
export function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return WRONG_SETTINGS[code] ?? (message || code);
}

export const connectToSqlite = (file: string): Kysely<Tables> =>
  new Kysely({ dialect: sqliteDialect(file) });

export async function connectToPostgres(
  url: string,
  queryMilliseconds: number,
): Promise<Kysely<Tables>> {
  return new Kysely({ dialect: await postgresDialect(url, queryMilliseconds) });
}
