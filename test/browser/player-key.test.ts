// One player's key through a whole visit: what it owns, where it goes, and where it must not.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync, unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { steerByKeys } from '../../bench/people.ts';
import { hasRedis, startRedis } from '../../bench/services.ts';
import { PLAYER_KEY_HEADER } from '../../src/game/net/index.ts';
import { decodeReplay, encodeReplay } from '../../src/game/replay/index.ts';
import { buildTrack } from '../../src/game/track/index.ts';
import { launchBrowser } from '../support/browser.ts';
import { startGate } from '../support/gate.ts';
import { hostOf, keyOf } from '../support/players.ts';
import { scratchFolder, serve } from '../support/processes.ts';
import { driveRace, RING, recordsAt } from '../support/replays.ts';
import { guest, host, until } from '../support/rooms.ts';
import { openTabAt } from '../support/tabs.ts';

const folder = scratchFolder();
const [mod, data] = [join(folder, 'ring.json'), join(folder, 'data')];
const RELEASED = 'test/fixtures/release-1';
const ROWS = '.board-table th';
let [browser, server, redis, redisGate, records] = [];

beforeAll(async () => {
  writeFileSync(mod, JSON.stringify(RING));
  cpSync(join(RELEASED, 'records.sqlite'), join(data, 'records.sqlite'));
  const flags = ['--mod', mod, '--data', data, '--analytics', '--log-level', 'debug'];
  if (hasRedis) {
    redis = await startRedis();
    redisGate = await startGate(redis.port);
    flags.push('--redis', `redis://127.0.0.1:${redisGate.port}`);
  }
  [server, browser] = await Promise.all([serve(flags), launchBrowser()]);
  records = recordsAt(server.url);
});
afterAll(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  redisGate?.close();
  await redis?.stop();
});

const newBrowser = () => browser.newContext({ viewport: { width: 800, height: 450 } });
const open = (context, query = '') => openTabAt(context, `${server.url}?tutorial=off&${query}`);
const storedProfile = ({ page }) =>
  page.evaluate(() => JSON.parse(localStorage['whirlkart.profile']));

async function downloadOf({ page }, start) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return readFileSync(await download.path());
}

async function driveTrial(tab) {
  const track = buildTrack(RING);
  await tab.play(3, 0.5);
  for (let kart = await tab.player(); !kart.progress.finished; kart = await tab.player()) {
    await tab.hold('ArrowUp', ...[['ArrowRight'], [], ['ArrowLeft']][steerByKeys(kart, track) + 1]);
    await tab.play(0.2);
  }
  await tab.hold();
  await tab.skipToResults();
}

async function openProfileTab(tab) {
  await tab.goTo('settings');
  await tab.page.getByText('Profile', { exact: true }).click({ force: true });
  await tab.play(0.02);
}

async function openBoard(tab) {
  await tab.goTo('home');
  await tab.goTo('records');
  await tab.page.evaluate(() => window.whirlkart.actions.choose({ track: 'ring' }));
}

test('the key is in no link, log, replay, bug report, event or message to another player', async () => {
  /** Each thing that must not hold the key, by what it is. */
  const seen = { addresses: [], bodies: [], answers: [], socket: [] };
  const keyHeaders = new Set();
  const ann = await newBrowser();
  ann.on('request', (request) => {
    const { [PLAYER_KEY_HEADER.toLowerCase()]: key, ...headers } = request.headers();
    if (key) keyHeaders.add(key);
    seen.addresses.push(request.url(), JSON.stringify(headers));
    seen.bodies.push(request.postData() ?? '');
  });
  ann.on('response', async (response) => {
    if (/api\/(records|rooms|player|reports)/.test(response.url()))
      seen.answers.push(await response.text().catch(() => ''));
  });
  ann.on('page', (page) => {
    page.on('console', (message) => seen.addresses.push(message.text()));
    page.on('framenavigated', (frame) => seen.addresses.push(frame.url()));
    page.on('websocket', (socket) => {
      seen.addresses.push(socket.url());
      socket.on('framesent', ({ payload }) => seen.socket.push(payload.toString()));
    });
  });

  const trial = await open(ann, 'track=ring&mode=trial');
  await trial.page.evaluate(() => window.whirlkart.actions.changeSettings({ analytics: 'agreed' }));
  await driveTrial(trial);
  await trial.type('Name', 'Ann');
  await trial.reads('.board-table .player th').toEqual(['Ann']);
  const { key } = await storedProfile(trial);
  const savedRun = await downloadOf(trial, () => trial.press('Save replay'));
  const pages = [await trial.page.content()];
  await trial.close();

  const other = await host(server.url, 'Other');
  const racing = await open(ann, `room=${other.connection.code}`);
  await racing.press('Report Other');
  await racing.press('Report the name');
  await racing.reads('[data-testid=report-form]').toEqual([expect.stringContaining('Thank you')]);
  await racing.press('Hello!');
  pages.push(await racing.page.content());
  other.connection.send({ type: 'vote', track: RING.id });
  other.connection.send({ type: 'start' });
  await until(() => other.races.length > 0);
  other.connection.send({ type: 'onGrid' });
  await racing.reload();
  await racing.sees(racing.page.getByTestId('running-order'));
  const spectator = await guest(server.url, other);
  await until(() => other.lobby.kept, 90_000);
  await racing.sees(racing.page.getByRole('link', { name: 'Results and replay' }));
  pages.push(await racing.page.content());
  const report = unzipSync(
    await downloadOf(racing, () =>
      racing.page.evaluate(() => window.whirlkart.actions.saveBugReport()),
    ),
  );
  await racing.close();
  await expect.poll(() => seen.bodies.join()).toContain('race_finish');

  const admin = await hostOf(server);
  const fetched = async (path) =>
    new Uint8Array(await (await fetch(server.url + path)).arrayBuffer());
  const unpacked = (file) =>
    JSON.stringify(decodeReplay(file)) + Buffer.from(inflateSync(file.subarray(16, -8)));
  const [{ id }] = (await records.board('')).records;
  const race = `api/races/${other.lobby.kept.id}`;
  const places = {
    ...seen,
    pages,
    serverLog: [server.output()],
    replays: [savedRun, await records.replay(id), await fetched(`${race}/replay`)].map(unpacked),
    results: [Buffer.from(await fetched(race))],
    bugReport: Object.entries(report).map(([name, bytes]) =>
      name.endsWith('.wkreplay') ? unpacked(bytes) : Buffer.from(bytes),
    ),
    otherPlayers: [other, spectator].map(({ connection: _, ...heard }) => JSON.stringify(heard)),
    hostsPage: [
      await admin.page(),
      JSON.stringify(await Promise.all(['reports', 'rooms', 'runs'].map(admin.list))),
    ],
    database: readdirSync(data).map((name) => readFileSync(join(data, name), 'latin1')),
    ...(redis && { redis: redisGate.links.map(({ sent }) => sent) }),
  };
  expect([...keyHeaders]).toEqual([key]);
  const leaks = Object.entries(places).filter(([, texts]) =>
    texts.join().includes(key.slice(0, 16)),
  );
  expect(leaks.map(([name]) => name)).toEqual([]);
  // Each place was really looked into.
  const signs = {
    addresses: 'name=Ann',
    bodies: 'race_start',
    answers: 'memberId',
    socket: 'hello',
    serverLog: 'race ended',
    bugReport: 'Ann',
    redis: 'Ann',
  };
  for (const [name, texts] of Object.entries(places))
    expect([name, texts.join()]).toEqual([name, expect.stringContaining(signs[name] ?? 'Ann')]);
  await records.ask(key, 'DELETE', 'api/player/runs');
  await ann.close();
});

test('a profile of the first release becomes a player, whom an export carries to another browser', async () => {
  const released = JSON.parse(readFileSync(join(RELEASED, 'local-storage.json'), 'utf8'));
  const [home, away] = [await newBrowser(), await newBrowser()];
  await home.addInitScript(
    (items) => localStorage.length === 0 && Object.assign(localStorage, items),
    released,
  );
  const atHome = await open(home);
  await openProfileTab(atHome);
  const file = await downloadOf(atHome, () => atHome.press('Export'));
  const { version, choice, ...kept } = JSON.parse(released['whirlkart.profile']);
  const { ghosts: _, ...exported } = JSON.parse(file);
  expect([version, exported]).toMatchObject([1, { ...kept, choice: { kart: choice.kart } }]);
  expect(await storedProfile(atHome)).toEqual(exported);
  for (const [hand, key] of [
    [1, keyOf('namesake')],
    [2, exported.key],
  ])
    await records.submit(encodeReplay(driveRace({ hand }).replay), 'Sam', key);

  const tab = await open(away);
  const importProfile = async (buffer) => {
    await openProfileTab(tab);
    await tab.page.setInputFiles('input[type=file]', { name: 'a.json', mimeType: '', buffer });
    await tab.press('Replace');
    await tab.page.evaluate(() =>
      window.whirlkart.actions.changeSettings({ language: 'en', analytics: 'declined' }),
    );
    await openBoard(tab);
  };
  await importProfile(file);
  await tab.reads(ROWS).toEqual(Array(2).fill(expect.stringMatching(/^Sam #[0-9a-f]{4}$/)));
  await tab.press('Rename or remove your runs');
  await tab.type('Name', 'Samira');
  await tab.reads('.board-table .player th').toEqual(['Samira']);
  expect((await records.names()).sort()).toEqual(['Sam', 'Samira']);

  // An export from the first release has no key, so the player stays who they are.
  await importProfile(Buffer.from(released['whirlkart.profile']));
  await tab.press('Rename or remove your runs');
  await tab.press('Remove this run');
  await tab.press('Yes, remove');
  await tab.reads(ROWS).toEqual(['Sam']);
  await openProfileTab(tab);
  await tab.press('Start afresh');
  await tab.sees(tab.page.getByText('another player online'));
  await tab.press('Replace');
  expect((await storedProfile(tab)).key).not.toBe(exported.key);
  expect(tab.errors).toEqual([]);
  await Promise.all([home.close(), away.close()]);
});

test('the host opens their page from its link, deals with a report, and undoes that', async () => {
  const [player, hosts] = [await newBrowser(), await newBrowser()];
  const tab = await open(player);
  await tab.page.evaluate(() => window.whirlkart.actions.changeSettings({ analytics: 'declined' }));
  await tab.goTo('records');
  const boards = tab.page.getByRole('spinbutton', { name: 'Board' });
  await tab.sees(boards);
  await boards.press('ArrowRight');
  await tab.press('Report Driver Two');
  await tab.press('Report the run');
  await tab.reads('[data-testid=report-form]').toEqual([expect.stringContaining('Thank you')]);

  const { link, key } = await hostOf(server);
  const page = await hosts.newPage();
  await page.goto(`${link}0`);
  await page.getByText('That is not this host’s key').waitFor();
  await page.goto(link);
  const names = async () =>
    (await records.board('?rules=1', 'clover-hills')).records.map(({ name }) => name);
  const before = await names();
  expect(before).toContain('Driver Two');
  await page.locator('#reports').getByRole('button', { name: 'Hide name: Driver Two' }).click();
  await expect.poll(names).toEqual(before.map((name) => name.replace('Driver Two', '•••')));
  await page.getByRole('button', { name: 'Undo: Hid the name Driver Two' }).click();
  await expect.poll(names).toEqual(before);
  await page.getByRole('link', { name: 'Charts' }).click();
  await page.getByRole('link', { name: '7 days' }).click();
  await page.getByRole('heading', { name: 'Tutorial funnel' }).waitFor();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('The host’s key').waitFor();

  await page.goto(`${server.url}analytics?key=${key}&days=7`);
  await expect
    .poll(async () => [page.url(), (await hosts.cookies()).length])
    .toEqual([`${server.url}analytics?days=7`, 1]);
  // The page reloads itself once it has the cookie, and has no history to give while it does.
  const devTools = await hosts.newCDPSession(page);
  const history = async () =>
    (await devTools.send('Page.getNavigationHistory')).entries.map(({ url }) => url).join();
  await expect.poll(history).toSatisfy((urls) => urls.includes('days=7') && !urls.includes(key));
  await Promise.all([player.close(), hosts.close()]);
});
