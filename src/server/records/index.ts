import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import type { Content } from '../../mods/index.ts';

export interface RecordsOptions {
  /** Holds the SQLite database, unless there is a `databaseUrl`. */
  readonly dataFolder: string;
  readonly databaseUrl?: string | undefined;
  readonly content: Content;
  readonly log: Logger;
  /** The client's address, for rate limits. */
  readonly addressOf: (request: IncomingMessage) => string;
}

export interface Records {
  /** Answers whatever is under /api/records and /api/replays, and says whether this was. */
  handle(request: IncomingMessage, response: ServerResponse): boolean;
  isHealthy(): Promise<boolean>;
  close(): Promise<void>;
}

export async function openRecords(_options: RecordsOptions): Promise<Records> {
  return { handle: () => false, isHealthy: async () => true, close: async () => {} };
}
