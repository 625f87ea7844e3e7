import { randomUUID } from 'node:crypto';

export function eventOf(name, properties, visitor = randomUUID()) {
  return { id: randomUUID(), name, atMilliseconds: 0, visitor, session: visitor, properties };
}

/** Gives the status. */
export async function sendEvents({ url }, events) {
  const response = await fetch(`${url}api/analytics/events`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ version: 1, events }),
  });
  return response.status;
}

const chartsAddress = (server) => /charts are at (\S+)/.exec(server.output())[1];

/** The words of each row of the host's charts. */
export async function rowsAt(server) {
  const page = await (await fetch(chartsAddress(server))).text();
  const rows = page.match(/<tr><th scope="row">.*?<\/tr>/g) ?? [];
  return rows.map((row) => row.replace(/(<[^>]*>)+/g, ' ').trim());
}
