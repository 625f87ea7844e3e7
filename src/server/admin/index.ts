import { type App, createApp } from '../http/index.ts';
import { Reports } from '../moderation/index.ts';
import { hostRoutes } from './host-routes.ts';
import type { AdminParts } from './parts.ts';
import { reportRoutes } from './report-routes.ts';

export { HostKey } from './host-key.ts';

/** The routes by which players report, and by which the host looks after the server. */
export function adminRoutes(options: Omit<AdminParts, 'reports'>): App {
  const { database, moderation } = options.records;
  const parts = { ...options, reports: new Reports(database, moderation) };
  return createApp().route('/', reportRoutes(parts)).route('/', hostRoutes(parts));
}
