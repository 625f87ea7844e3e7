import type { RunningStudio, StudioOptions } from './studio.ts';

export type { InstallPaths } from './installer.ts';
export type { EditorSupport } from './mod-context.ts';
export { applyRepairs } from './repairs.ts';
export type { StudioOptions };

/** The `sounds` commands import this file too, so the HTTP server is loaded only when it is needed. */
export async function startStudio(options: StudioOptions): Promise<RunningStudio> {
  return (await import('./studio.ts')).startStudio(options);
}
