// Analytics and logging for any program. A `Tracker` queues events for its adapters to deliver, and
// a `Logbook` keeps recent log lines.
export type { Adapter, TrackedEvent } from './adapters.ts';
export {
  formatEntry,
  LOG_LEVELS,
  Logbook,
  type LogChannel,
  type LogEntry,
  type LogLevel,
} from './logbook.ts';
export { posthogAdapter } from './posthog.ts';
export { sensorsAdapter } from './sensors.ts';
export { Tracker, type TrackerOptions } from './tracker.ts';
