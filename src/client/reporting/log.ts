import { formatEntry, Logbook } from '../../base/telemetry/index.ts';

/** What is worse than news also goes to the browser's console. */
export const logbook = new Logbook({
  onEntry(entry): void {
    if (entry.level === 'warn' || entry.level === 'error') console[entry.level](formatEntry(entry));
  },
});

export const log = {
  game: logbook.channel('game'),
  race: logbook.channel('race'),
  online: logbook.channel('online'),
  view: logbook.channel('view'),
  tutorial: logbook.channel('tutorial'),
  analytics: logbook.channel('analytics'),
};
