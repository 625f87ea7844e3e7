import { formatEntry, Logbook } from '../../base/telemetry/index.ts';

/** The game's log. Warnings and errors also go to the browser's console. */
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
