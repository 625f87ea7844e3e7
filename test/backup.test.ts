import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'libsql';
import { describe, expect, onTestFinished, test } from 'vitest';
import { freePort, hasPostgres } from '../bench/services.ts';
import { decodeReplay, encodeReplay } from '../src/game/replay/index.ts';
import { ENGINES, hostOf, keyOf, scratchDatabases } from './support/players.ts';
import { ROOT, scratchFolder, serve, whirlkart } from './support/processes.ts';
import { hostRecords } from './support/records.ts';
import { builtIn, driveRace, RING, recordsAt } from './support/replays.ts';

const newDatabase = scratchDatabases();
const scratch = scratchFolder();
const mod = join(scratch, 'ring.json');
writeFileSync(mod, JSON.stringify(RING));
const RELEASED = 'test/fixtures/release-1';
let folders = 0;

const newFolder = () => join(scratch, String(folders++));
const fileIn = (folder) => join(folder, 'records.sqlite');

function releasedData() {
  const folder = newFolder();
  mkdirSync(folder);
  cpSync(fileIn(RELEASED), fileIn(folder));
  return folder;
}

async function start(flags) {
  const server = await serve(['--mod', mod, ...flags]);
  onTestFinished(() => server.stop());
  return { ...server, ...recordsAt(server.url), host: await hostOf(server) };
}

describe.each(ENGINES)('from %s', (engine) => {
  test('a backup taken during a stream of uploads restores every record that was acknowledged before it', async () => {
    const { flags } = await newDatabase(engine);
    const live = await start(flags);
    const acknowledged = [];
    let hand = 0;
    let isStreaming = true;
    async function stream() {
      // The limit on uploads from one address allows a hundred at once.
      while (isStreaming && hand < 95) {
        const name = `Driver ${++hand}`;
        const answer = await live.submit(
          encodeReplay(driveRace({ hand }).replay),
          name,
          keyOf(name),
        );
        expect(answer).toMatchObject({ status: 201 });
        acknowledged.push(answer);
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    }
    await live.host.act('hideName', 'Rude');
    const streams = Promise.all([stream(), stream()]);
    await expect.poll(() => acknowledged.length, { timeout: 60_000 }).toBeGreaterThanOrEqual(6);
    const [before, out] = [[...acknowledged], newFolder()];
    await promisify(execFile)(process.execPath, [
      join(ROOT, 'dist/cli/main.js'),
      'backup',
      ...flags,
      '--out',
      out,
    ]);
    expect(acknowledged.length).toBeGreaterThan(before.length);
    isStreaming = false;
    await streams;
    expect([readdirSync(out), statSync(fileIn(out)).mode & 0o077]).toEqual([['records.sqlite'], 0]);

    const restored = await start(['--data', out]);
    for (const { id, name, seconds, date } of before) {
      const { nearby } = await restored.ask(keyOf(name), 'GET', 'api/records/ring');
      expect(nearby.find(({ isOwn }) => isOwn)).toMatchObject({ id, name, seconds, date });
      expect(await restored.replay(id)).toEqual(await live.replay(id));
    }
    for (const { id, seconds } of (await restored.board('')).records)
      expect(decodeReplay(await restored.replay(id)).finishSeconds).toEqual([seconds]);
    expect(whirlkart('backup', ...flags, '--out', out, '--force').stderr).toContain(
      'a server is using',
    );
    expect(restored.host.key).toBe(live.host.key);
    expect(await restored.host.list('actions')).toEqual(await live.host.list('actions'));
  });
});

test.skipIf(!hasPostgres)(
  'a host moves from the first release’s SQLite to PostgreSQL and back, and loses nothing',
  async () => {
    const data = releasedData();
    const [out, back] = [newFolder(), newFolder()];
    const run = (...args) => JSON.parse(whirlkart(...args, '--json').stdout);
    const counts = run('backup', '--data', data, '--out', out);
    expect(counts).toMatchObject({ runs: 6, races: 0 });
    expect(readFileSync(fileIn(data)).equals(readFileSync(fileIn(RELEASED)))).toBe(true);
    const place = await newDatabase('PostgreSQL');
    expect({ out, ...run('restore', out, ...place.flags) }).toEqual(counts);
    expect(whirlkart('restore', out, ...place.flags).stderr).toContain('already has records');
    const moved = await hostRecords({ ...place, content: builtIn });
    const boards = JSON.parse(readFileSync(`${RELEASED}/boards.json`, 'utf8'));
    for (const [track, { records }] of Object.entries(boards))
      expect((await moved.board('?rules=1', track)).records).toEqual(records);

    run('backup', ...place.flags, '--out', back);
    const rowsIn = (folder) =>
      ['id, name, seconds, date from runs', 'id, hex(bytes) from replays', '* from events'].map(
        (what) => new Database(fileIn(folder)).prepare(`select ${what} order by id`).all(),
      );
    expect(rowsIn(back)).toEqual(rowsIn(data));
    expect(rowsIn(back)[2]).toHaveLength(counts.events);
  },
);

test.skipIf(!hasPostgres)('every table that is not worked out from others is copied', async () => {
  const { replay } = driveRace();
  const [first, second] = [await newDatabase('SQLite'), await newDatabase('PostgreSQL')];
  const server = await start(first.flags);
  const { id } = await server.submit(encodeReplay(replay), 'Ann', keyOf('Ann'));
  await server.ask(keyOf('Ben'), 'POST', 'api/reports', { about: 'run', run: id });
  await server.host.act('hideName', 'Rude');
  const { races } = await hostRecords(first);
  await races.keep({ inputs: replay, results: { places: [] } });
  const out = newFolder();
  whirlkart('restore', first.dataFolder, ...second.flags);
  whirlkart('backup', ...second.flags, '--out', out);
  await (await hostRecords({ dataFolder: out })).names();
  const contentsOf = (folder) => {
    const all = (text) => new Database(fileIn(folder), { timeout: 10_000 }).prepare(text).all();
    const tables = all(
      "select name from sqlite_master where type = 'table' and name not like '%migration%'",
    );
    const textOf = (row) =>
      JSON.stringify(row, (_, value) =>
        value instanceof ArrayBuffer ? Buffer.from(value) : value,
      );
    return tables.map(({ name }) => [name, all(`select * from ${name}`).map(textOf).sort()]);
  };
  expect(contentsOf(out)).toEqual(contentsOf(first.dataFolder));
});

test('a backup replaces only an unused one of the same database, and a bad source leaves it whole', async () => {
  const [data, other, out] = [releasedData(), releasedData(), newFolder()];
  const backUp = (...flags) => {
    const { status, stderr } = whirlkart('backup', ...flags);
    return [status, stderr];
  };
  const refusal = (cause) => [1, expect.stringContaining(cause)];
  for (const _ of [1, 2]) expect(backUp('--data', data, '--out', out)).toEqual([0, '']);
  const written = readFileSync(fileIn(out));
  expect(backUp('--data', other, '--out', out)).toEqual(refusal('--force'));
  expect(backUp('--data', data, '--out', other)).toEqual(refusal('--force'));
  expect(backUp('--data', data, '--out', data, '--force')).toEqual(refusal('this is the input'));
  expect(backUp('--data', data, '--out', '')).toEqual(refusal('--out is empty'));
  const missing = newFolder();
  expect(backUp('--data', missing, '--out', out)).toEqual(refusal('has no records.sqlite'));
  const away = `postgres://ann:sesame@127.0.0.1:${await freePort()}/karts`;
  expect(backUp('--data', data, '--database', away, '--out', out)).toEqual(
    refusal('give only the one'),
  );
  expect(backUp('--database', away, '--out', out, '--force')).toEqual([
    1,
    expect.not.stringContaining('sesame'),
  ]);
  writeFileSync(fileIn(data), 'some notes '.repeat(99));
  expect(backUp('--data', data, '--out', out)).toEqual(refusal('not a database'));
  writeFileSync(fileIn(data), '');
  expect(backUp('--data', data, '--out', out)).toEqual(refusal('holds no records'));
  expect([
    readdirSync(out),
    readFileSync(fileIn(out)).equals(written),
    existsSync(missing),
  ]).toEqual([['records.sqlite'], true, false]);
  expect(backUp('--data', other, '--out', out, '--force')).toEqual([0, '']);
});
