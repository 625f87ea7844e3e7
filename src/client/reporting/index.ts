export type { Analytics } from './analytics.ts';
export { log, logbook } from './log.ts';
export type { RaceFacts } from './race-reporter.ts';
export { Reporter } from './reporter.ts';
