import type { GameServer, ServerOptions } from './game.ts';

export type { AnalyticsSettings } from './analytics/index.ts';
export { chooseHosts, urlOf } from './http/addresses.ts';
export type { GameServer };

/** Colyseus, Hono and the databases are slow to load, so only the command that needs them does. */
export async function startServer(options: ServerOptions): Promise<GameServer> {
  return (await import('./game.ts')).startServer(options);
}
