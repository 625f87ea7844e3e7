import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { today } from '../src/server/analytics/store.ts';
import { eventOf, rowsAt, sendEvents } from './support/analytics.ts';
import { CHART_CASES } from './support/chart-cases.ts';
import { scratchFolder, serve, whirlkart } from './support/processes.ts';

const data = join(scratchFolder(), 'data');
let server;

beforeAll(async () => {
  // A database from before analytics.
  mkdirSync(data);
  copyFileSync('test/fixtures/records-1.sqlite', join(data, 'records.sqlite'));
  server = await serve(['--analytics', '--data', data]);
});
afterAll(() => server?.stop());

test('a host that has not turned analytics on takes nothing', async () => {
  const plain = await serve();
  const offer = await (await fetch(`${plain.url}api/analytics`)).json();
  const statuses = [await sendEvents(plain, []), (await fetch(`${plain.url}analytics`)).status];
  await plain.stop();
  expect([offer, statuses]).toEqual([{ collects: false, hasAdapters: false }, [405, 404]]);
});

test('the charts count each event once, and each player once in a funnel', async () => {
  const [ann, ben] = [randomUUID(), randomUUID()];
  const race = {
    track: 'dune-drop',
    mode: 'cup',
    kart: 'gnat',
    driver: 'pixel',
    controls: 'touch',
  };
  const step = (visitor, name, position, outcome) =>
    eventOf('tutorial_step', { chapter: 'lessons', step: name, position, outcome }, visitor);
  const events = [
    step(ann, 'drift', 1, 'shown'),
    step(ann, 'drift', 1, 'skipped'),
    ...[ann, ann, ben].map((visitor) => step(visitor, 'steer', 0, 'shown')),
    step(ann, 'steer', 0, 'done'),
    ...[1, 2, 3].map(() => eventOf('race_start', race)),
    ...[100, 120].map((seconds) => eventOf('race_finish', { ...race, seconds, place: 1 })),
    eventOf('race_quit', { ...race, seconds: 7 }),
    eventOf('frame_rate', { ...race, quality: 'low', fps: 48 }),
    eventOf('error', { message: '<b>Oops</b>' }),
    eventOf('from_a_later_release', {}),
    eventOf('race_quit', { ...race, seconds: 'many' }),
    null,
  ];
  expect([await sendEvents(server, events), await sendEvents(server, events)]).toEqual([204, 204]);
  expect(await rowsAt(server)).toEqual([
    'Dune Drop 3 2 1 0 0 48',
    'Dune Drop: cup 3 2 1 0 0 110 7',
    'steer 2 1 0 0 1',
    'drift 1 0 1 0 0',
    '&#60;b&#62;Oops&#60;/b&#62; 1 1',
  ]);
});

test.each(Object.entries(CHART_CASES))('%s', async (_, { events, rows }) => {
  const own = await serve(['--analytics']);
  onTestFinished(own.stop);
  await sendEvents(own, events);
  await expect.poll(() => rowsAt(own)).toEqual(rows);
});

test('the events that the first release stored are charted', async () => {
  const folder = join(data, 'release-1');
  const file = join(folder, 'records.sqlite');
  mkdirSync(folder);
  copyFileSync('test/fixtures/release-1/records.sqlite', file);
  const database = new Database(file);
  // The fixture grows older than the charts' period.
  database.exec(`update events set day = ${today()}`);
  database.close();
  const own = await serve(['--analytics', '--data', folder]);
  onTestFinished(own.stop);
  await expect
    .poll(() => rowsAt(own))
    .toEqual([
      'Clover Hills 3 2 1 0 0 5',
      'pocket-park 2 1 1 0 0 5',
      'Dune Drop 1 1 0 0 0 –',
      'Frost Flume 1 1 0 0 0 –',
      'Clover Hills: cup 2 1 1 0 0 40 0',
      'Clover Hills: trial 1 1 0 0 0 131 –',
      'Dune Drop: cup 1 1 0 0 0 43 –',
      'Frost Flume: cup 1 1 0 0 0 47 –',
      'pocket-park: race 1 0 1 0 0 – 14',
      'pocket-park: trial 1 1 0 0 0 41 –',
      'pocket-park 1 15 5',
      'welcome 1 1 0 0 0',
      'open 1 0 0 0 1',
    ]);
});

test('only the host sees the charts, and a bad batch is refused', async () => {
  const statusOf = async (path, options) => (await fetch(server.url + path, options)).status;
  const post = (body, type) =>
    statusOf('api/analytics/events', { method: 'POST', body, headers: { 'Content-Type': type } });
  expect([await statusOf('analytics'), await statusOf('analytics?key=guess')]).toEqual([403, 403]);
  expect([
    await post('{}', 'text/plain'),
    await post('{', 'application/json'),
    await post(' '.repeat(100_001), 'application/json'),
    await sendEvents(server, Array(101).fill(null)),
  ]).toEqual([415, 400, 413, 400]);
  expect(whirlkart('--analytics-origin', 'a.example; script-src *').stderr).toMatch(
    /Give an origin/,
  );
});
