// A player stays the same person in a room, on one process and on two that share Redis. A tab gets
// frames only when the test turns them, so a bot drives for it in the meantime.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasRedis, startRedis } from '../../bench/services.ts';
import { launchBrowser } from '../support/browser.ts';
import { scratchFolder, serve } from '../support/processes.ts';
import { guest, host, metricsOf, RING_TRACK, until } from '../support/rooms.ts';
import { openTabAt } from '../support/tabs.ts';

const folder = scratchFolder();
const mod = join(folder, 'mod');
const cups = [{ id: 'rings', name: 'Ring Cup', tracks: Array(3).fill(RING_TRACK.id) }];
const CUP = { series: 'cup', cup: 'rings', bots: 3, items: false };
const MEMBERS = '[data-testid=members] bdi';
const STATUS = '[data-testid=join-status]';
let browser;

beforeAll(async () => {
  mkdirSync(join(mod, 'tracks'), { recursive: true });
  writeFileSync(join(mod, 'tracks/ring.json'), JSON.stringify(RING_TRACK));
  writeFileSync(
    join(mod, 'cups.json'),
    JSON.stringify({ format: 'whirlkart-cups', version: 1, cups }),
  );
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

async function newBrowser() {
  const context = await browser.newContext({ viewport: { width: 800, height: 450 } });
  onTestFinished(() => context.close());
  return context;
}

const pointsBy = ({ lobby }) =>
  Object.fromEntries(lobby.results.map(({ name, points }) => [name, points]));
const gridOf = ({ races }) => races.at(-1).plan.racers.map(({ name }) => name);

/** `others` are members without a browser, of whom the first is the host. */
async function startRace(others, tabs, change) {
  const [first] = others;
  const raceCount = first.races.length;
  first.connection.send({ type: 'settings', change });
  first.connection.send({ type: 'start' });
  await until(() => first.races.length > raceCount);
  for (const { connection } of others) connection.send({ type: 'onGrid' });
  for (const tab of tabs) await tab.sees(tab.page.getByTestId('running-order'));
}

async function runRace(others, tabs, change) {
  await startRace(others, tabs, change);
  await until(() => others[0].lobby.phase === 'lobby', 90_000);
}

describe.each(hasRedis ? [1, 2] : [1])('on %i process(es)', (count) => {
  let redis;
  let servers = [];

  beforeAll(async () => {
    if (count > 1) redis = await startRedis();
    const flags = [
      '--mod',
      mod,
      '--data',
      join(folder, `data${count}`),
      ...(redis ? ['--redis', redis.url] : []),
    ];
    servers = await Promise.all(Array.from({ length: count }, () => serve(flags)));
  });
  afterAll(async () => {
    await Promise.all(servers.map(({ stop }) => stop()));
    await redis?.stop();
  });

  /** Opens a room. With two processes, `url` is that of the one which does not hold it. */
  async function openRoom() {
    const countRooms = () =>
      Promise.all(servers.map(async ({ url }) => (await metricsOf(url)).whirlkart_rooms));
    const before = await countRooms();
    const first = await host(servers[0].url);
    const holder = (await countRooms()).findIndex((rooms, index) => rooms > before[index]);
    const { url } = servers[(holder + 1) % count];
    const link = `${url}?room=${first.connection.code}`;
    /** A browser that has been in no room is asked for a name. */
    const enter = async (context, name) => {
      const tab = await openTabAt(context, link);
      if (name) await tab.type('Your name', name);
      return tab;
    };
    return { first, url, enter };
  }

  test('a tab that is closed in a race and opened again has the same seat, kart and points', async () => {
    const { first, enter } = await openRoom();
    const ann = await newBrowser();
    const closing = await enter(ann, 'Ann');
    await closing.reads(MEMBERS).toEqual(['Host', 'Ann']);
    await runRace([first], [closing], CUP);
    const [seat, points] = [first.lobby.members[1], pointsBy(first).Ann];
    await startRace([first], [closing], { options: { laps: 9 } });
    const { index } = await closing.player();
    await closing.close();
    await until(() => !first.lobby.members[1].isConnected);

    const tab = await enter(ann);
    await tab.reads('.running-order .you').toEqual(['Ann']);
    expect(first.lobby.members).toMatchObject([
      { name: 'Host' },
      { id: seat.id, name: 'Ann', isConnected: true },
    ]);
    // No bot brakes on this track, so the server's race shows that the keys drive the kart.
    await tab.hold('ArrowDown');
    const throttle = () =>
      tab.page.evaluate(
        (kart) => window.whirlkart.session.live.confirmed.karts[kart].input.throttle,
        index,
      );
    await expect.poll(() => tab.play(0.1).then(throttle), { interval: 100 }).toBe(-1);
    await tab.hold();
    await tab.page.evaluate(() => window.whirlkart.actions.quit());
    await tab.reads('.last-results .you').toEqual([`Ann${points}`]);
    expect(tab.errors).toEqual([]);
    await tab.press('Leave');
  });

  test('a kick holds in a new tab until it is undone, a lock keeps newcomers out, and two tabs can race', async () => {
    const { first, url, enter } = await openRoom();
    const [ann, pest] = [await newBrowser(), await newBrowser()];
    const hosts = await enter(ann, 'Ann');
    await hosts.reads(MEMBERS).toEqual(['Host', 'Ann']);
    first.connection.leave();
    const kicked = await enter(pest, 'Pest');
    await hosts.press('Remove Pest');
    await kicked.reads(STATUS).toEqual([expect.stringMatching(/removed you/)]);
    await kicked.close();
    const again = await enter(pest);
    await again.reads(STATUS).toEqual([expect.stringMatching(/removed you/)]);
    await again.type('Your name', 'Nice');
    await again.reads(STATUS).toEqual([expect.stringMatching(/removed you/)]);

    const secondTab = await enter(ann);
    await hosts.reads(MEMBERS).toEqual(['Ann', 'Ann (2)']);
    await hosts.press('Lock the room');
    await secondTab.sees(secondTab.page.getByTestId('locked'));
    await expect(guest(url, first)).rejects.toThrow('locked');
    await hosts.press('Let back in: Pest');
    await hosts.reads('[data-testid=kicked]').toEqual([]);
    await again.press('Join');
    await hosts.reads(MEMBERS).toEqual(['Ann', 'Ann (2)', 'Nice']);

    await hosts.press('Start');
    await hosts.reads('.running-order .you').toEqual(['Ann']);
    await secondTab.reads('.running-order .you').toEqual(['Ann (2)']);
    await secondTab.reload();
    await secondTab.reads('.running-order .you').toEqual(['Ann (2)']);
  });

  test('a leaver keeps their row in a cup and gets it back, and a newcomer starts from nothing', async () => {
    const { first, url, enter } = await openRoom();
    const ann = await newBrowser();
    const leaving = await enter(ann, 'Ann');
    await leaving.reads(MEMBERS).toEqual(['Host', 'Ann']);
    await runRace([first], [leaving], CUP);
    const afterOne = pointsBy(first);
    await leaving.press('Lobby');
    await leaving.press('Leave');
    await leaving.close();
    const late = await guest(url, first, 'Late');
    await runRace([first, late], [], CUP);
    const afterTwo = pointsBy(first);
    const gains = Object.keys(afterTwo).map((name) => afterTwo[name] - (afterOne[name] ?? 0));
    expect([gridOf(first).includes('Ann'), afterTwo.Ann]).toEqual([false, afterOne.Ann]);
    expect(gains.sort((a, b) => b - a)).toEqual([15, 12, 10, 9, 0]);

    const tab = await enter(ann);
    await tab.reads('.last-results .you').toEqual([`Ann${afterOne.Ann}`]);
    await startRace([first, late], [tab], CUP);
    late.connection.leave();
    await tab.reads('.running-order bdi').toContain('Stand-in');
    await until(() => first.lobby.phase === 'lobby', 90_000);
    const final = pointsBy(first);
    expect([final.Ann - afterOne.Ann >= 9, final.Late]).toEqual([true, afterTwo.Late]);
    await tab.reads('.results tbody :is(bdi, b)').toEqual(Object.entries(final).flat().map(String));

    const link = tab.page.getByRole('link', { name: 'Results and replay' });
    await tab.sees(link);
    expect(await tab.text('kept-race')).toContain('Kept for 30 days');
    const page = await (await newBrowser()).newPage();
    await page.goto(await link.getAttribute('href'));
    await expect
      .poll(() => page.locator('[data-testid=standings] tbody tr').allTextContents())
      .toEqual(
        Object.entries(final).map(([name, points], index) => `${index + 1}${name}${points}`),
      );
    const viewer = await openTabAt(
      ann,
      await page.getByRole('link', { name: 'Watch' }).evaluate(({ href }) => href),
    );
    await viewer.reads('[data-testid=verdict]').toEqual([expect.stringContaining('Verified')]);
    expect([...tab.errors, ...viewer.errors]).toEqual([]);
    await tab.press('Lobby');
    await tab.press('Leave');
  });

  test('of sixteen people, those who watched race next, as the lobby says', async () => {
    const { first, url, enter } = await openRoom();
    const others = [first];
    while (others.length < 15) others.push(await guest(url, first, `P${others.length + 1}`));
    const tab = await enter(await newBrowser(), 'Last');
    const watchers = ['P13', 'P14', 'P15', 'Last'];
    await tab.reads('[data-testid=watchesNext] bdi').toEqual(watchers);
    expect(await tab.text('lobby-status')).toContain('You watch the next race');
    await startRace(others, [tab], { ...CUP, bots: 0 });
    await tab
      .reads('[data-testid=race-notice]')
      .toEqual([expect.stringContaining('You are in the next race')]);
    await until(() => first.lobby.phase === 'lobby', 90_000);
    await tab.press('Lobby');
    expect(await tab.text('lobby-status')).toContain('You are up next');
    const announced = await tab.page.locator('[data-testid=drivesNext] bdi').allTextContents();
    expect(announced).toEqual(expect.arrayContaining(watchers));
    await startRace(others, [tab], {});
    expect(gridOf(first)).toEqual(announced);
    await tab.reads('.running-order .you').toEqual(['Last']);
    await tab.pause('Leave the room');
  });
});
