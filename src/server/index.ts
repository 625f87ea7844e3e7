import type { GameServer, ServerOptions } from './game.ts';

export { chooseHosts } from './addresses.ts';
export type { AnalyticsSettings } from './analytics/index.ts';
export { urlOf } from './http.ts';
export {
  applyRepairs,
  type InstallPaths,
  type StudioOptions,
  startStudio,
  type Workshop,
} from './studio/index.ts';
export type { GameServer };

/** Colyseus and the databases are slow to load, so only the command that needs them does. */
export async function startServer(options: ServerOptions): Promise<GameServer> {
  return (await import('./game.ts')).startServer(options);
}
