export {
  type Adapter,
  formatEntry,
  Logbook,
  type LogChannel,
  type LogEntry,
  type LogLevel,
  posthogAdapter,
  sensorsAdapter,
  type TrackedEvent,
  Tracker,
  type TrackerOptions,
} from '../base/telemetry/index.ts';
