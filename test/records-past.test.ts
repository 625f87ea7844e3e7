// Boards stay readable after their track, or the karts that raced on it, have changed.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HANDLING_VERSION } from '../src/game/race/index.ts';
import { encodeReplay } from '../src/game/replay/index.ts';
import { scratchFolder } from './support/processes.ts';
import { hostRecords } from './support/records.ts';
import { content, driveRace, RING } from './support/replays.ts';

const TODAY = `?rules=${HANDLING_VERSION}`;
const scratch = scratchFolder();
const shapes = [18, 20, 22].map((widthMetres) => ({
  ...RING,
  road: { ...RING.road, widthMetres },
}));
const files = shapes.slice(0, 2).map((track) => encodeReplay(driveRace({ track }).replay));

const hostIn = (name, change, limits) =>
  hostRecords({ dataFolder: join(scratch, name), content: { ...content, ...change }, limits });
const namesOn = ({ records }) => records.map(({ name }) => name);

test('each shape of a track keeps its board, at an address of its own', async () => {
  const [first, second, third] = await Promise.all(
    shapes.map((track) => hostIn('rebuilt', { tracks: [track] })),
  );
  const ann = await first.submit(files[0], 'Ann');
  const ben = await second.submit(files[1], 'Ben');
  const { records, past } = await third.board('');
  expect(records).toEqual([]);
  expect(past).toMatchObject(
    [ben, ann].map(({ date }) => ({ rules: HANDLING_VERSION, laps: 1, changed: 'track', date })),
  );
  const read = async ({ address }) => (await fetch(new URL(address, third.url))).json();
  expect((await Promise.all(past.map(read))).map(namesOn)).toEqual([['Ben'], ['Ann']]);

  // Of several boards under one version, the host's own course comes first, and then the latest.
  expect(namesOn(await first.board(TODAY))).toEqual(['Ann']);
  expect(namesOn(await third.board(TODAY))).toEqual(['Ben']);
  expect((await first.board('')).past).toEqual([past[0]]);

  const removed = await hostIn('rebuilt', { tracks: [{ ...RING, id: 'other' }] });
  expect(await removed.board('')).toMatchObject({ status: 404 });
  expect(namesOn(await removed.board(TODAY))).toEqual(['Ben']);
  expect(namesOn(await removed.board(`?board=${past[1].id}`))).toEqual(['Ann']);
  expect(await removed.board(`?board=${past[1].id}`, 'other')).toMatchObject({ status: 404 });
});

test('the runs of a retuned kart leave the current board, and stay on a past one', async () => {
  await (await hostIn('retuned')).submit(files[0], 'Ann');
  const karts = content.karts.map((kart) => ({ ...kart, topSpeedMph: 50 }));
  const { board } = await hostIn('retuned', { karts });
  const current = await board('');
  expect(current).toMatchObject({ records: [], past: [{ changed: 'tuning' }] });
  for (const query of [TODAY, `?board=${current.past[0].id}`])
    expect(namesOn(await board(query))).toEqual(['Ann']);
});

test('a full store does not empty a past board to make room', async () => {
  const limits = { storeBytes: files[0].length * 1.5, spareDays: 0 };
  await (await hostIn('full', {}, limits)).submit(files[0], 'Ann');
  const rebuilt = await hostIn('full', { tracks: [shapes[1]] }, limits);
  expect(await rebuilt.submit(files[1], 'Ben')).toMatchObject({ status: 507 });
  expect(namesOn(await rebuilt.board(TODAY))).toEqual(['Ann']);
});

test('a query that names no board is refused with its cause', async () => {
  const { board } = await hostIn('queries');
  expect(await board('?rules=1&mode=trial')).toMatchObject({ status: 200, records: [] });
  for (const [query, status, cause, track] of [
    ...['', '0', '-1', '1.5', 'one', '1e3', '9'.repeat(30)].map((rules) => [
      `?rules=${rules}`,
      400,
      'a whole number',
    ]),
    ['?rules=77', 404, `boards under rules ${HANDLING_VERSION}`],
    ['?board=abc', 400, 'the link is whole'],
    [`?board=${'0'.repeat(20)}`, 404, 'no such board'],
    [`?rules=1&board=${'0'.repeat(20)}`, 400, 'not both'],
    ['?class=150cc', 400, 'slow, normal, fast'],
    ['?mirror=left', 400, 'on or off'],
    ['?mode=race', 400, 'has records: trial'],
    ['?rules=1', 404, 'name a track', 'nowhere'],
  ])
    expect(await board(query, track)).toEqual({ status, error: expect.stringContaining(cause) });
});
