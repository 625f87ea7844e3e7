import { once } from 'node:events';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import Database from 'libsql';
import { describe, expect, test } from 'vitest';
import { drawRivals, racerOf } from '../src/game/content/index.ts';
import { BOT_INPUT, finishSeconds } from '../src/game/race/index.ts';
import { decodeReplay, encodeReplay, verifyReplay } from '../src/game/replay/index.ts';
import { ROOT, scratchFolder } from './support/processes.ts';
import { hostRecords, open } from './support/records.ts';
import { content, driveRace, tamper } from './support/replays.ts';

const scratch = scratchFolder();
const [track] = content.tracks;
/** Fastest first. */
const runs = [1, 2, 3, 4]
  .map((hand) => driveRace({ hand }))
  .sort((first, second) => first.replay.finishSeconds[0] - second.replay.finishSeconds[0]);
const files = runs.map(({ replay }) => encodeReplay(replay));
let folders = 0;

const newFolder = () => join(scratch, String(folders++));

async function host({ dataFolder = newFolder(), ...options } = {}) {
  return { dataFolder, ...(await hostRecords({ dataFolder, ...options })) };
}

test("without keys, a board lists each name's best, by the host's own time, and a repeat changes nothing", async () => {
  const { submit, names, replay } = await host();
  const odd = `"><b>ليلى';--`;
  const first = await submit(files[2], odd);
  expect(first).toMatchObject({ status: 201, rank: 1, name: odd });
  expect(first.seconds).toBe(finishSeconds(runs[2].race.karts[0]));
  expect(await submit(files[3], '  さくら\n')).toMatchObject({ rank: 2, name: 'さくら' });
  expect(await submit(files[1], 'さくら')).toMatchObject({ status: 201, rank: 1 });
  expect(await names()).toEqual(['さくら', odd]);

  // Someone else's run, fetched and sent back, or with idle inputs changed, is still theirs.
  const kept = await replay(first.id);
  const padded = tamper(runs[2].replay, ({ inputs }) => (inputs[0][5] ^= 0x8000));
  for (const file of [files[2], kept, encodeReplay(padded)])
    expect(await submit(file, 'Thief')).toEqual({ ...first, status: 200, rank: 2 });
  expect(await names()).toEqual(['さくら', odd]);
  expect(decodeReplay(kept).plan.racers[0].name).toBe(odd);
  expect(verifyReplay(decodeReplay(kept), runs[2].track).valid).toBe(true);
});

test("only a true trial on the host's own content is taken", async () => {
  const { submit, names } = await host();
  const stock = racerOf(content, '', '');
  const driven = (change) => driveRace(change).replay;
  const altered = (change) => tamper(runs[0].replay, change);
  const withBot = (tick, race) => (race.tick === 400 ? { inputs: [BOT_INPUT] } : tick);
  const cases = [
    [driven({ alter: withBot }), 'a bot drove'],
    [driven({ racers: [{ ...stock, kart: { ...stock.kart, topSpeedMph: 70 } }] }), 'not tuned'],
    [driven({ racers: [{ ...stock, driver: { ...stock.driver, id: 'ace' } }] }), 'not tuned'],
    [driven({ track: { ...track, features: [] } }), 'track is not as'],
    [driven({ items: content.items }), 'items'],
    [driven({ racers: drawRivals(content, 2, 1) }), 'rivals'],
    [altered(({ plan }) => (plan.options = { laps: 2 })), 'only runs of 1 laps'],
    [altered(({ plan }) => (plan.track.id = 'other')), 'send it to that track'],
    [altered((copy) => (copy.finishSeconds = [])), 'does not reach the finish'],
    [altered((copy) => (copy.lapEndSeconds = [[1]])), 'lap times'],
    [altered(({ inputs }) => inputs[0].fill(0, 300, 360)), 'altered'],
    [altered((copy) => copy.handling++), 'another release'],
  ];
  for (const [replay, cause] of cases) {
    const error = expect.stringContaining(cause);
    expect(await submit(encodeReplay(replay), 'Ann')).toEqual({ status: 422, error });
  }
  expect(await submit(files[0].subarray(0, 999), 'Ann')).toMatchObject({ status: 422 });
  expect(await names()).toEqual([]);
});

test('a changed track or kart gets a fresh board, and old runs stay watchable', async () => {
  const { submit, dataFolder } = await host();
  const { id } = await submit(files[0], 'Ann');
  const [kart, ...karts] = content.karts;
  for (const [change, listed] of [
    [{ tracks: [{ ...track, features: [] }] }, []],
    [{ karts: [{ ...kart, topSpeedMph: 50 }, ...karts] }, []],
    [{ tracks: [{ ...track, name: 'New', theme: 'snow' }], karts: [kart] }, ['Ann']],
  ]) {
    const { names, replay } = await host({ dataFolder, content: { ...content, ...change } });
    expect(await names()).toEqual(listed);
    expect(decodeReplay(await replay(id)).plan.track).toEqual(track);
  }
});

describe('limits', () => {
  test('a bad request gets its status and its cause', async () => {
    const { url, submit } = await host();
    const statusOf = async (path, options) => (await fetch(url + path, options)).status;
    expect(await submit(files[0], ' \u200b')).toEqual({ status: 400, error: 'give a name' });
    expect(await submit(files[0], 'x'.repeat(21))).toMatchObject({ status: 400 });
    const form = { method: 'POST', body: 'a=1' };
    expect(await statusOf(`api/records/${track.id}?name=A`, form)).toBe(415);
    expect(await statusOf(`api/records/${track.id}`, { method: 'DELETE' })).toBe(405);
    for (const path of ['records', 'records/%ff', "replays/1'--", `replays/${'0'.repeat(20)}`])
      expect(await statusOf(`api/${path}`)).toBe(404);
    expect(await (await fetch(`${url}api/recordsx`)).text()).not.toContain('name a track');
  });

  test('an upload that is too large, too slow or one too many is refused as it comes', async () => {
    const { url, submit } = await host({ limits: { uploadMilliseconds: 600, uploadsAtOnce: 1 } });
    const begin = (headers, bytes) => {
      const upload = request(`${url}api/records/${track.id}?name=A`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/octet-stream', ...headers },
      });
      upload.on('error', () => {}).write(Buffer.alloc(bytes));
      return once(upload, 'response').then(([response]) => response.statusCode);
    };
    expect(await begin({ 'Content-Length': 1e9 }, 1)).toBe(413);
    expect(await begin({}, 520_000)).toBe(413);
    expect((await Promise.all([begin({}, 1), begin({}, 1)])).sort()).toEqual([408, 503]);
    expect(await submit(files[0], 'Ann')).toMatchObject({ status: 201 });
  });

  test('a check that takes too long is given up', async () => {
    const { submit } = await host({ limits: { checkMilliseconds: 1 } });
    const error = expect.stringContaining('too long to check');
    expect(await submit(files[0], 'Ann')).toEqual({ status: 503, error });
  });

  test('a class of 40 behind one address is served at once, and a flood is not', async () => {
    const { submit, names } = await host();
    const answers = await Promise.all(
      Array.from({ length: 40 }, (_, pupil) => submit(files[pupil % 4], `Pupil ${pupil}`)),
    );
    expect(answers.filter(({ status }) => status === 201)).toHaveLength(4);
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(36);
    const flood = await Promise.all(Array.from({ length: 150 }, () => submit('x', '')));
    expect(flood.map(({ status }) => status)).toContain(429);
    expect(await names()).toHaveLength(4);
  });

  test('a full store drops only runs that were never listed and never fetched', async () => {
    const storeBytes = files[0].length * 2.5;
    const { submit, replay } = await host({ limits: { storeBytes, spareDays: 0 } });
    const best = await submit(files[0], 'Ann');
    const slower = await submit(files[1], 'Ann');
    const shared = await submit(files[2], 'Ann');
    expect(await replay(slower.id)).toBeUndefined();
    expect(await replay(shared.id)).toBeDefined();
    expect(await submit(files[3], 'Ann')).toMatchObject({ status: 507 });
    expect(await replay(best.id)).toBeDefined();
    expect(await replay(shared.id)).toBeDefined();
  });

  test('a run that rises onto the board is kept too, and one taken down can be sent again', async () => {
    const limits = { storeBytes: files[0].length * 2.5, spareDays: 0 };
    const { submit, names, dataFolder } = await host({ limits });
    const best = await submit(files[0], 'Ann');
    await submit(files[1], 'Ann');
    // As the `sqlite3` shell does it.
    new Database(join(dataFolder, 'records.sqlite'), { timeout: 10_000 }).exec(
      `pragma foreign_keys = off; delete from runs where id = '${best.id}'`,
    );
    expect(await names()).toEqual(['Ann']);
    expect(await submit(files[0], 'Ben')).toMatchObject({ status: 201 });
    expect(await submit(files[2], 'Cy')).toMatchObject({ status: 507 });
    expect(await names()).toEqual(['Ben', 'Ann']);
  });
});

test.each([
  ['mysql://ann:sesame@127.0.0.1/karts', 'takes an address such as'],
  ['postgres://127.0.0.1:1/sesame@127.0.0.1/karts', 'write / as %2F'],
  ['postgres://ann:sesame@127.0.0.1:port/karts', 'check --database'],
])('the address %s is refused, and not repeated', async (databaseUrl, cause) => {
  const error = await open({ databaseUrl }).catch((refusal) => refusal);
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain('sesame');
});

describe('SQLite', () => {
  const withFile = (write) => {
    const dataFolder = newFolder();
    mkdirSync(dataFolder);
    write(join(dataFolder, 'records.sqlite'));
    return { dataFolder };
  };
  const copyFixture = (file) => copyFileSync(join(ROOT, 'test/fixtures/records-1.sqlite'), file);

  test('the database of version 1 opens whole', async () => {
    const { dataFolder } = withFile(copyFixture);
    const stored = decodeReplay(await (await host({ dataFolder })).replay('205e63a4c28256b3e9f9'));
    const [{ name, kart, driver }] = stored.plan.racers;
    expect([name, stored.finishSeconds[0].toFixed(3)]).toEqual(['さくら', '41.223']);
    const its = { ...content, tracks: [stored.plan.track], karts: [kart], drivers: [driver] };
    const { names, board } = await host({ dataFolder, content: its });
    expect(await names(stored.plan.track.id)).toEqual([]);
    const { records } = await board('?rules=1', stored.plan.track.id);
    expect(records.map(({ name }) => name)).toEqual(['さくら', 'Ann']);
  });

  test("one with analytics opens whole, and another program's migrations stay its own", async () => {
    let other;
    const { dataFolder } = withFile((file) => {
      copyFileSync(join(ROOT, 'test/fixtures/records-1-analytics.sqlite'), file);
      other = new Database(file, { timeout: 10_000 });
    });
    other.exec("insert into kysely_migration values ('001-users', '2026-01-01T00:00:00Z')");
    const read = (what) => other.prepare(`select ${what}`).all();
    const readAll = () =>
      [
        'id, name, seconds, date, size, is_kept from runs',
        'hex(bytes) from replays',
        '* from events',
      ].map(read);
    const before = readAll();
    expect(before.map(({ length }) => length)).toEqual([1, 1, 1]);
    for (const { replay } of await Promise.all([host({ dataFolder }), host({ dataFolder })]))
      expect(decodeReplay(await replay(before[0][0].id)).plan.racers[0].name).toBe('さくら');
    expect(readAll()).toEqual(before);
    expect(read('name from kysely_migration')).toEqual([{ name: '001-users' }]);
  });

  test('a newer database is refused, and so is a file that is none', async () => {
    const newer = withFile(copyFixture);
    await (await open(newer)).close();
    new Database(join(newer.dataFolder, 'records.sqlite')).exec(
      "insert into whirlkart_migration values ('999-later', '2099-01-01')",
    );
    await expect(open(newer)).rejects.toThrow('a newer release has written this database');
    const other = withFile((file) => writeFileSync(file, 'some notes '.repeat(99)));
    await expect(open(other)).rejects.toThrow(/not a database.*--data/);
  });
});
