// Colyseus, Hono and the databases are slow to load, so only the command that needs them does.
import type { CopyCounts, DatabasePlace } from './database/index.ts';
import type { GameServer, ServerOptions } from './game.ts';

export type { AnalyticsSettings } from './analytics/index.ts';
export { DATABASE_FILE_NAME } from './database/file-name.ts';
export { chooseHosts, urlOf } from './http/addresses.ts';
export type { CopyCounts, GameServer };

export async function startServer(options: ServerOptions): Promise<GameServer> {
  return (await import('./game.ts')).startServer(options);
}

export async function copyDatabase(
  from: DatabasePlace,
  to: DatabasePlace,
  onProgress: (share: number) => void,
): Promise<CopyCounts> {
  return (await import('./database/index.ts')).copyDatabase(from, to, onProgress);
}
