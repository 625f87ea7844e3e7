// The host's key, players' reports, what the host can do about them, and the races that are kept.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createRoom, joinRoom } from '../src/client/online/index.ts';
import { decodeReplay, encodeReplay, verifyReplay } from '../src/game/replay/index.ts';
import { buildTrack } from '../src/game/track/index.ts';
import { ENGINES, hostOf, keyOf, scratchDatabases } from './support/players.ts';
import { scratchFolder, serve, whirlkart } from './support/processes.ts';
import { hostRecords } from './support/records.ts';
import { driveRace, RING, recordsAt } from './support/replays.ts';
import { profileOf, race, reasonOf, until, watch } from './support/rooms.ts';

const newDatabase = scratchDatabases();
const mod = join(scratchFolder(), 'ring.json');
writeFileSync(mod, JSON.stringify(RING));
const replays = [1, 2].map((hand) => driveRace({ hand }).replay);
const files = replays.map((replay) => encodeReplay(replay));
const RUDE = '<img src=x> "Rüde"';
const [ANN, BEN, PEST] = ['Ann', 'Ben', 'Pest'].map(keyOf);

async function start(flags) {
  const server = await serve(['--mod', mod, ...flags]);
  onTestFinished(() => server.stop());
  return { ...server, ...recordsAt(server.url), host: await hostOf(server) };
}

test('only the host’s key opens the page, and a cookie alone cannot act', async () => {
  const { dataFolder, flags } = await newDatabase('SQLite');
  const { url, host } = await start(flags);
  const send = (path, headers, fields) =>
    fetch(url + path, {
      headers,
      redirect: 'manual',
      ...(fields && { method: 'POST', body: new URLSearchParams(fields) }),
    });
  const statusOf = async (...values) => (await send(...values)).status;
  const hide = { type: 'hideName', target: 'Ann' };
  for (const headers of [
    {},
    { Authorization: 'Bearer guess' },
    { Authorization: `Bearer ${ANN}` },
    { Cookie: 'a=b' },
  ]) {
    for (const path of [
      'admin',
      'admin?key=',
      'api/admin/reports',
      'api/admin/rooms',
      'api/admin/runs',
      'api/admin/actions',
    ])
      expect(await statusOf(path, headers)).toBe(403);
    expect(await statusOf('admin', headers, hide)).toBe(403);
  }
  expect(await statusOf('admin', {}, { key: 'guess' })).toBe(403);
  const cookie = (await send('admin', {}, { key: ` ${host.key}\n` })).headers.get('Set-Cookie');
  expect(cookie).toMatch(/HttpOnly/);
  const signedIn = { Cookie: cookie.split(';')[0] };
  const page = await (await send('admin', signedIn)).text();
  expect(cookie + page).not.toContain(host.key);
  expect(await statusOf('admin', { Cookie: signedIn.Cookie.replace('=1', '=2') })).toBe(403);
  expect(await statusOf('admin', signedIn, hide)).toBe(403);
  expect(await host.list('actions')).toEqual([]);
  expect(
    await statusOf('admin', signedIn, {
      ...hide,
      token: /name="token" value="(\w+)"/.exec(page)[1],
    }),
  ).toBe(303);
  expect(await host.list('actions')).toMatchObject([{ type: 'hideName', label: 'Ann' }]);
  expect(await host.act('dropTable', 'runs')).toBe(400);
  for (const type of ['removeRun', 'barPlayer', 'closeRoom'])
    expect(await host.act(type, 'K7M4X')).toBe(404);
  expect(statSync(join(dataFolder, 'records.sqlite')).mode & 0o007).toBe(0);
});

test.each(['WHIRLKART_HOST_KEY', 'WHIRLKART_ANALYTICS_KEY'])(
  '%s sets the key',
  async (variable) => {
    onTestFinished(() => vi.unstubAllEnvs());
    vi.stubEnv(variable, 'short');
    expect(whirlkart('serve', '--port', '0').stderr).toContain(`${variable} needs at least 16`);
    vi.stubEnv(variable, 'a key of my own & more');
    const { url } = await start(['--analytics']);
    const query = new URLSearchParams({ key: process.env[variable], days: 7 });
    expect(await (await fetch(`${url}analytics?${query}`)).text()).toContain(
      'aria-current="page">7 days',
    );
  },
);

describe.each(ENGINES)('on %s', (engine) => {
  test('reports reach the host, whose every action holds in all processes and can be undone', async () => {
    const { flags } = await newDatabase(engine);
    const [one, two] = await Promise.all([start(flags), start(flags)]);
    const { host } = one;
    expect(two.host.key).toBe(host.key);
    const run = await two.submit(files[0], RUDE, PEST);
    await two.submit(files[1], 'Ann', ANN);
    const everyone = await two.names();
    const report = (key, body) =>
      two.ask(key, 'POST', 'api/reports', body).then(({ status }) => status);
    for (const [key, about] of [
      [ANN, 'name'],
      [ANN, 'name'],
      [BEN, 'name'],
      [ANN, 'run'],
    ])
      expect(await report(key, { about, run: run.id })).toBe(204);
    expect([
      await report(undefined, { about: 'run', run: run.id }),
      await report(ANN, { about: 'run', run: 'abc' }),
      await report(ANN, { about: 'run', name: 'Ann' }),
    ]).toEqual([401, 404, 400]);
    const reports = await host.list('reports');
    expect(reports).toMatchObject([
      { about: 'name', name: RUDE, reporters: 2 },
      { about: 'run', run: run.id, reporters: 1 },
    ]);
    const page = await host.page();
    expect([page.includes('<img'), page.includes('&lt;img src=x&gt;')]).toEqual([false, true]);
    expect(
      await host.page(`?run=${encodeURIComponent(`${one.url}?ghost=${run.id}`)}`),
    ).not.toContain('<bdi>Ann');

    const state = async () => {
      const replay = await two.replay(run.id);
      return [
        await two.names(),
        replay && decodeReplay(replay).plan.racers[0].name,
        (await host.list('reports')).map(({ about }) => about),
      ];
    };
    const before = await state();
    for (const [type, target, after] of [
      ['removeRun', run.id, [['Ann'], undefined, ['name']]],
      [
        'hideName',
        '<IMG  src=x> rude',
        [everyone.map((name) => name.replace(RUDE, '•••')), '•••', ['run']],
      ],
      ['barPlayer', reports[0].player, [['Ann'], undefined, []]],
      ['dismissReport', reports[0].subject, [everyone, RUDE, ['run']]],
    ]) {
      expect([await host.act(type, target), await host.act(type, target)]).toEqual([204, 204]);
      await expect.poll(state, { timeout: 20_000 }).toEqual(after);
      const statusOfResend = async () => (await two.submit(files[0], RUDE, PEST)).status;
      await expect
        .poll(statusOfResend, { timeout: 20_000, interval: 300 })
        .toBe(type === 'dismissReport' ? 200 : 403);
      await host.undo(type, target);
      await expect.poll(state, { timeout: 20_000 }).toEqual(before);
    }

    await host.act('hideName', RUDE);
    await Promise.all([one.stop('SIGKILL'), two.stop('SIGKILL')]);
    const restarted = await start(flags);
    expect(restarted.host.key).toBe(host.key);
    expect(await restarted.names()).toContain('•••');
  });

  test('a kept race goes when its time is up, and a full store keeps the races that it has', async () => {
    const place = await newDatabase(engine);
    const places = [{ kart: 0, name: 'Ann', isBot: false }];
    const finished = { inputs: replays[0], results: { track: 'Ring', places, cup: null } };
    const { races, ask, database } = await hostRecords({
      ...place,
      limits: { storeBytes: files[0].length * 1.5 },
    });
    const { id, days } = await races.keep(finished);
    const { date, expires } = await ask(undefined, 'GET', `api/races/${id}`);
    expect([days, Math.round((new Date(expires) - new Date(date)) / 86_400_000)]).toEqual([30, 30]);
    expect(await races.keep(finished)).toBeNull();
    await database.use((kysely) =>
      kysely.updateTable('whirlkart_races').set({ expires: date }).execute(),
    );
    for (const path of [id, `${id}/replay`, '%00'])
      expect(await ask(undefined, 'GET', `api/races/${path}`)).toEqual({
        status: 404,
        error: expect.stringContaining('time may be up'),
      });
    const left = () =>
      database.use((kysely) => kysely.selectFrom('whirlkart_races').select('id').execute());
    await expect.poll(left, { timeout: 20_000 }).toEqual([]);
    expect(await races.keep(finished)).toMatchObject({ days: 30 });
  });
});

test('a room’s race is kept, and the host can hide a member’s name, bar them and close the room', async () => {
  const { url, host, ask } = await start([]);
  const ann = await watch(createRoom(url, profileOf('Ann'), { isPublic: true, playerKey: ANN }));
  const { code } = ann.connection;
  const joinAs = (name, playerKey) => joinRoom(url, code, profileOf(name), { playerKey });
  const pest = await watch(joinAs(RUDE, PEST));
  ann.connection.send({ type: 'vote', track: RING.id });
  await race([ann, pest], { bots: 2 });
  await until(() => ann.lobby.kept, 60_000);
  const path = `api/races/${ann.lobby.kept.id}`;
  const namesKept = async () => {
    const replay = decodeReplay(
      new Uint8Array(await (await fetch(`${url}${path}/replay`)).arrayBuffer()),
    );
    expect(verifyReplay(replay, buildTrack(replay.plan.track)).valid).toBe(true);
    const { places } = await ask(undefined, 'GET', path);
    expect(places.map(({ seconds }) => seconds)).toEqual(
      ann.lobby.results.map(({ seconds }) => seconds),
    );
    expect(
      places.map(({ kart }) => [replay.plan.racers[kart].name, replay.finishSeconds[kart]]),
    ).toEqual(places.map(({ name, seconds }) => [name, seconds]));
    return places.map(({ name }) => name);
  };
  expect(await namesKept()).toEqual(ann.lobby.results.map(({ name }) => name));

  await ask(ANN, 'POST', 'api/reports', {
    about: 'name',
    room: code,
    member: pest.connection.memberId,
  });
  const [report] = await host.list('reports');
  expect(report).toMatchObject({ name: RUDE, room: code });
  await host.act('hideName', report.name);
  await until(() => ann.lobby.members[1].name === '•••');
  expect(await namesKept()).toContain('•••');
  await host.undo('hideName', report.name);
  expect(await namesKept()).toContain(RUDE);

  await host.act('barPlayer', report.player);
  await until(() => pest.closed?.reason === 'barred');
  expect(
    await reasonOf(createRoom(url, profileOf('Nice'), { isPublic: false, playerKey: PEST })),
  ).toBe('barred');
  await host.act('closeRoom', code.toLowerCase());
  await until(() => ann.closed?.reason === 'roomClosed');
  expect([
    await reasonOf(joinAs('Ben', BEN)),
    await (await fetch(`${url}api/rooms`)).json(),
  ]).toEqual(['roomClosed', []]);
  await host.undo('closeRoom', code);
  await host.undo('barPlayer', report.player);
  for (const [{ connection }, key] of [
    [ann, ANN],
    [pest, PEST],
  ])
    expect((await watch(joinAs('Back', key))).connection.memberId).toBe(connection.memberId);
});
