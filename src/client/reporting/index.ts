export type { Analytics } from './analytics.ts';
export { log, logbook } from './log.ts';
export { Reporter } from './reporter.ts';
