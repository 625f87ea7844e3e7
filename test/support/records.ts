// The records' routes and database in the test's own process, where they start in a moment.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
// Built, since its threads take seconds to start from source.
import { requestListener } from '../../dist/server/http/index.js';
import { openRecords } from '../../dist/server/records/index.js';
import { content, recordsAt } from './replays.ts';

export const open = (options) =>
  openRecords({ content, log: pino({ level: 'silent' }), addressOf: () => 'one', ...options });

/** It stops as the test ends. `track` is the id that requests name, if not the ring's. */
export async function hostRecords({ track, ...options }) {
  const records = await open(options);
  const server = createServer(requestListener(records.routes)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    return records.close();
  });
  const url = `http://127.0.0.1:${server.address().port}/`;
  return { url, ...records, ...recordsAt(url, track) };
}
