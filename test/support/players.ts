import { createHash } from 'node:crypto';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect } from 'vitest';
import { hasPostgres, startPostgres } from '../../bench/services.ts';
import { scratchFolder } from './processes.ts';

/** A key for each name, which is the same every time. */
export const keyOf = (name) => createHash('sha256').update(name).digest('hex').slice(0, 48);

export const ENGINES = hasPostgres ? ['SQLite', 'PostgreSQL'] : ['SQLite'];

/** Returns a function that makes an empty database of either engine, and gives the options that name it. */
export function scratchDatabases() {
  const folder = scratchFolder();
  let postgres;
  let count = 0;
  beforeAll(async () => {
    if (hasPostgres) postgres = await startPostgres();
  }, 60_000);
  afterAll(() => postgres?.stop());
  return async (engine) => {
    const name = `records${count++}`;
    const dataFolder = join(folder, name);
    if (engine === 'SQLite') return { dataFolder, flags: ['--data', dataFolder] };
    const client = new pg.Client(postgres.url);
    await client.connect();
    await client.query(`create database ${name}`).finally(() => client.end());
    const databaseUrl = Object.assign(new URL(postgres.url), { pathname: name }).href;
    return { dataFolder, databaseUrl, flags: ['--database', databaseUrl] };
  };
}

/** The host's page and routes of a server that `serve` has started. */
export async function hostOf({ url, output }) {
  await expect.poll(output).toMatch(/admin#key=/);
  const [link, key] = /\S+admin#key=(\S+)/.exec(output());
  const headers = { Authorization: `Bearer ${key}` };
  const post = async (fields) =>
    (await fetch(`${url}admin`, { method: 'POST', headers, body: new URLSearchParams(fields) }))
      .status;
  return {
    link,
    key,
    list: async (what) => (await fetch(`${url}api/admin/${what}`, { headers })).json(),
    page: async (query = '') => (await fetch(`${url}admin${query}`, { headers })).text(),
    act: (type, target) => post({ type, target }),
    undo: (type, target) => post({ type, target, undo: '1' }),
  };
}
