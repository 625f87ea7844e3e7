export { type Adapter, posthogAdapter, sensorsAdapter, type TrackedEvent } from './adapters.ts';
export {
  formatEntry,
  LOG_LEVELS,
  Logbook,
  type LogChannel,
  type LogEntry,
  type LogLevel,
} from './logbook.ts';
export { Tracker, type TrackerOptions } from './tracker.ts';
