import './log-console.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  formatEntry,
  LOG_LEVELS,
  type Logbook,
  type LogLevel,
} from '../../../base/telemetry/index.ts';
import type { Actions } from '../model.ts';

const LINES_SHOWN = 100;

/** The console is for developers, so it is in English. Keys that are typed in it do not drive. */
export function LogConsole({ logbook, actions }: { logbook: Logbook; actions: Actions }): VNode {
  const [filter, setFilter] = useState('');
  return (
    <section
      class="log-console"
      lang="en"
      aria-label="Log"
      onKeyDown={(event) => event.key !== 'F3' && event.stopPropagation()}
    >
      <div>
        <input
          type="search"
          aria-label="Filter"
          placeholder="Filter"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
        <button type="button" onClick={() => actions.saveBugReport()}>
          Save a bug report
        </button>
      </div>
      <div>
        {[...logbook.levels].map(([channel, level]) => (
          <label key={channel}>
            {channel}{' '}
            <select
              value={level}
              onChange={({ currentTarget }) =>
                logbook.setLevel(channel, currentTarget.value as LogLevel)
              }
            >
              {LOG_LEVELS.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        ))}
      </div>
      <ol data-testid="log">
        {logbook
          .entries(filter)
          .slice(-LINES_SHOWN)
          .reverse()
          .map((entry) => (
            <li key={entry.number} class={entry.level}>
              {formatEntry(entry)}
            </li>
          ))}
      </ol>
    </section>
  );
}
