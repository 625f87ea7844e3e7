export { type CopyCounts, copyDatabase } from './backup.ts';
export type { DatabasePlace } from './connection.ts';
export { Database, DatabaseDown, type Queries } from './database.ts';
export { DAY_MILLISECONDS, daysFromNow } from './dates.ts';
export { digestOf } from './digest.ts';
export { sendApiError } from './errors.ts';
export { IS_RUN_ALLOWED, ownerOf, RUN_OWNER } from './runs.ts';
export * from './schema.ts';
export { Thread, TooSlow } from './thread.ts';
