// Real servers over real databases: started together, killed, and left without their database.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { freePort, hasPostgres, startPostgres } from '../bench/services.ts';
import { decodeReplay, encodeReplay } from '../src/game/replay/index.ts';
import { eventOf, rowsAt, sendEvents } from './support/analytics.ts';
import { CHART_CASES } from './support/chart-cases.ts';
import { scratchFolder, serve, whirlkart } from './support/processes.ts';
import { driveRace, RING, recordsAt } from './support/replays.ts';

const folder = scratchFolder();
const mod = join(folder, 'track.json');
writeFileSync(mod, JSON.stringify(RING));
const files = [1, 2].map((hand) => encodeReplay(driveRace({ hand }).replay));
const servers = [];

async function host(flags) {
  const server = await serve(['--mod', mod, ...flags]);
  servers.push(server);
  return { ...server, ...recordsAt(server.url) };
}

afterEach(() => Promise.all(servers.splice(0).map((server) => server.stop('SIGKILL'))));

async function shareAndSurvive(flags) {
  const pair = await Promise.all([host(flags), host(flags)]);
  const twins = await Promise.all(pair.map(({ submit }) => submit(files[0], 'Ann')));
  expect(twins.map(({ status }) => status).sort()).toEqual([200, 201]);
  const last = await pair[1].submit(files[1], '李 🏁');
  await Promise.all(pair.map(({ stop }) => stop('SIGKILL')));
  expect(pair.map(({ output }) => output()).join()).not.toContain('database');

  const { names, replay } = await host(flags);
  expect((await names()).sort()).toEqual(['Ann', '李 🏁']);
  expect(decodeReplay(await replay(last.id)).finishSeconds[0]).toBe(last.seconds);
}

test('two processes start on one SQLite file at once, and a record survives kill -9', () =>
  shareAndSurvive(['--data', join(folder, 'new', 'data')]));

describe.skipIf(!hasPostgres)('PostgreSQL', () => {
  let postgres;

  async function query(text, url = postgres.url) {
    const client = new pg.Client(url);
    await client.connect();
    await client.query(text).finally(() => client.end());
  }

  async function newDatabase(name) {
    await query(`create database ${name}`);
    return Object.assign(new URL(postgres.url), { password: 'sesame', pathname: name });
  }

  beforeAll(async () => {
    postgres = await startPostgres();
  }, 60_000);
  afterAll(() => postgres?.stop());

  test('analytics are stored and charted', async () => {
    const server = await host(['--analytics', '--database', `${await newDatabase('events')}`]);
    const events = [eventOf('error', { message: 'a\0b' })];
    for (const _ of [1, 2]) expect(await sendEvents(server, events)).toBe(204);
    expect(await rowsAt(server)).toEqual(['ab 1 1']);
  });

  test.each(Object.entries(CHART_CASES))('%s', async (_, { events, rows }) => {
    const database = await newDatabase(`charts_${events[0].id.slice(0, 8)}`);
    const server = await host(['--analytics', '--database', `${database}`]);
    await sendEvents(server, events);
    expect(await rowsAt(server)).toEqual(rows);
  });

  test('two processes start at once, a record survives kill -9, and a newer one is refused', async () => {
    const { href } = await newDatabase('shared');
    await shareAndSurvive(['--database', href]);
    await query("insert into whirlkart_migration values ('999-later', '2099-01-01')", href);
    for (const [url, cause] of [
      [href, 'a newer release has written this database'],
      [`${href}x`, 'no database of that name'],
    ]) {
      const { status, stderr } = whirlkart('serve', '--port', '0', '--database', url);
      expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
      expect(stderr).not.toContain('sesame');
    }
  });

  test('the game is served while the database is away, and records come back with it', async () => {
    const url = await newDatabase('away');
    const [truePort, port] = [Number(url.port), await freePort()];
    const sockets = [];
    const gate = createServer((near) => {
      const far = connect(truePort, '127.0.0.1');
      near.pipe(far).pipe(near);
      for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
    });
    const server = await host(['--database', Object.assign(url, { port }).href]);
    for (const [index, file] of files.entries()) {
      expect(await server.submit(file, `Pupil ${index}`)).toMatchObject({ status: 503 });
      expect((await fetch(`${server.url}api/content`)).status).toBe(200);
      await once(gate.listen(port, '127.0.0.1'), 'listening');
      expect(await server.submit(file, `Pupil ${index}`)).toMatchObject({ status: 201 });
      for (const socket of sockets) socket.destroy();
      await once(gate.close(), 'close');
    }
    expect(server.output()).toContain('the records database is down');
    expect(server.output()).not.toContain('sesame');
  });
});
