import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { steerByKeys } from '../../bench/people.ts';
import { buildTrack } from '../../src/game/track/index.ts';
import { launchBrowser, openGame } from '../support/browser.ts';
import { LEVEL, levelMeshes, writeLevelMod, YARD } from '../support/level-mod.ts';
import { scratchFolder, serve } from '../support/processes.ts';
import { trackFile } from '../support/scenes.ts';

const ring = trackFile(
  Array.from({ length: 8 }, (_, point) => [
    100 - 100 * Math.cos((point * Math.PI) / 4),
    0,
    100 * Math.sin((point * Math.PI) / 4),
  ]),
  { name: 'Short Ring', laps: 1 },
);
const track = buildTrack(ring);
const mod = join(scratchFolder(), 'ring.json');
const levelMod = join(scratchFolder(), 'level');
const GUEST = 'سارة <b>&amp;';
let server;
let browser;

const noAudio = () => delete window.AudioContext;

async function open(address, name) {
  const options = { realTime: true, beforeLoad: [noAudio] };
  const game = await openGame(browser, address, options);
  const { page } = game;
  game.click = (text) => page.getByRole('button', { name: text, exact: true }).click();
  game.sees = (id) => expect.poll(() => game.text(id), { timeout: 90_000 });
  if (!address.includes('room=')) {
    await game.click('Main menu');
    await page.getByRole('button', { name: /^Online/ }).click();
  }
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  return game;
}

async function driveUntil(game, isThere, road = track) {
  for (let kart = await game.player(); !isThere(kart); kart = await game.player()) {
    await game.hold('ArrowUp', ...[['ArrowRight'], [], ['ArrowLeft']][steerByKeys(kart, road) + 1]);
    await game.page.waitForTimeout(40);
  }
  await game.hold();
}

async function resultsOf({ page }) {
  while (!(await page.getByRole('button', { name: 'Rematch' }).count())) {
    await page.evaluate(() => window.whirlkart.actions.skipScene());
    await page.waitForTimeout(200);
  }
  return page.locator('[data-testid=results] tbody tr').allTextContents();
}

beforeAll(async () => {
  writeFileSync(mod, JSON.stringify(ring));
  const mods = ['--mod', mod, '--mod', writeLevelMod(levelMod)];
  [server, browser] = await Promise.all([serve(mods), launchBrowser()]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('two browsers and bots race from the lobby to the same results, and one reloads on the way', async () => {
  const host = await open(`${server.url}?quality=low`, 'Wanda');
  const link = `${await host.text('link')}&quality=low`;
  const guest = await open(link, GUEST);
  await host.sees('members').toContain(GUEST);
  await guest.page.getByTestId('pick-vote').click();
  await guest.click('Short Ring');
  await host.page.getByLabel('Grid: previous').click();
  await guest.sees('pick-bots').toContain('Fill to 7');
  await guest.click('Hello!');
  await host.sees('members').toMatch(/Short Ring.*Hello!/);
  for (const game of [host, guest]) await game.click('Ready!');
  for (const game of [host, guest]) await game.sees('title-card').toBe('Short Ring');
  for (const game of [host, guest]) await game.page.keyboard.press('Enter');

  const hasFinished = ({ progress }) => progress.finished;
  const reloadOnTheWay = async () => {
    await driveUntil(guest, ({ progress }) => progress.metres > 20);
    const { index } = await guest.player();
    await guest.page.reload();
    await guest.sees('running-order').toContain(GUEST);
    // No bot brakes on this track, so the host can see that the guest has the kart again.
    await guest.hold('ArrowDown');
    await host.page.waitForFunction(
      (kart) => window.whirlkart.session.live.confirmed.karts[kart].input.throttle === -1,
      index,
    );
    await driveUntil(guest, hasFinished);
  };
  const waitThenDrive = async () => {
    // The race ends 30 s after its first player, however long a reload takes on a busy machine.
    await driveUntil(host, ({ progress }) => progress.metres > 400);
    await reloading;
    await driveUntil(host, hasFinished);
  };
  const reloading = reloadOnTheWay();
  await waitThenDrive();

  const [hosts, guests] = await Promise.all([host, guest].map(resultsOf));
  expect(guests).toEqual(hosts);
  expect(hosts).toHaveLength(7);
  for (const name of ['Wanda', GUEST])
    expect(hosts.find((row) => row.includes(name))).toMatch(/\d:\d\d\.\d\d/);
  for (const { page } of [host, guest])
    expect(await page.evaluate(() => window.whirlkart.session.live.figures.desyncs)).toBe(0);

  await guest.click('Rematch');
  await host.click('Lobby');
  await host.sees('members').toMatch(/Short Ring.*ready/);
  await host.page.getByLabel(`Remove ${GUEST}`).click();
  await guest.sees('join-status').toMatch(/removed/);
  for (const { page, errors } of [host, guest]) {
    expect(errors).toEqual([]);
    await page.close();
  }
});

test('a late arrival finds the room in the list and watches; when the host leaves, it hosts', async () => {
  const host = await open(`${server.url}?quality=low`, 'Early');
  await host.page.getByLabel('Room: next').click();
  await host.page.getByLabel('Laps: previous').click();
  await host.sees('pick-laps').toContain('9');
  await host.click('Start');
  await host.sees('title-card').toBeTruthy();
  await host.page.keyboard.press('Enter');

  const late = await open(`${server.url}?quality=low&room=K7M4X`, 'Late');
  await late.sees('join-status').toMatch(/no room/i);
  await late.page.getByRole('button', { name: /Early/ }).click();
  await late.sees('race-notice').toMatch(/You are in the next race/);
  const watched = async () => (await late.player()).index;
  const first = await watched();
  await late.page.keyboard.press('ArrowLeft');
  expect(await watched()).not.toBe(first);
  await late.page.waitForFunction(() => window.whirlkart.session.live.race.phase === 'racing');

  await host.page.keyboard.press('Escape');
  await host.click('Leave the room');
  await host.sees('menu').toContain('Online');
  await late.page.evaluate(() => window.whirlkart.actions.quit());
  await late.sees('members').toMatch(/^Late ?host/);
  expect(host.errors).toEqual([]);
  for (const { page } of [host, late]) await page.close();
});

test('a guest who installed nothing fetches a level with movers, reloads on it, and stays in step', async () => {
  const yard = buildTrack(YARD, levelMeshes);
  const host = await open(`${server.url}?quality=low&motion=reduced`, 'Maker');
  const guest = await open(`${await host.text('link')}&quality=low&motion=reduced`, 'Guest');
  await host.sees('members').toContain('Guest');
  const held = [];
  await guest.page.route(`**/api/meshes/${LEVEL.hash}`, (route) => held.push(route));
  await host.page.getByTestId('pick-vote').click();
  await host.click('Yard');
  await host.click('Start');
  await guest.sees('track-loading').toContain('Yard');
  await host.sees('race-notice').toBe('Waiting for the others…');
  await Promise.all(held.map((route) => route.continue()));
  await guest.page.unrouteAll();

  const figuresOf = ({ page }) => page.evaluate(() => window.whirlkart.session.live.figures);
  await guest.sees('running-order').toContain('Maker');
  // That is past the cart, and the bots are past every mover by then.
  await driveUntil(guest, ({ progress }) => progress.metres > 110, yard);
  expect((await figuresOf(guest)).desyncs).toBe(0);
  await guest.page.reload();
  await guest.sees('running-order').toContain('Guest');
  // A bot drives for a player who has paused.
  for (const { page } of [host, guest]) await page.keyboard.press('Escape');
  const [hosts, guests] = await Promise.all([host, guest].map(resultsOf));
  expect(guests).toEqual(hosts);
  expect(hosts.find((row) => row.includes('Guest'))).toMatch(/\d:\d\d\.\d\d/);
  for (const game of [host, guest])
    expect([(await figuresOf(game)).desyncs, game.errors]).toEqual([0, []]);

  // The host has recorded the race again from its inputs, and the viewer checks that recording.
  const link = guest.page.getByRole('link', { name: 'Results and replay' });
  await guest.page.goto(
    await link.evaluate(({ href }) => href.replace('results/?id', 'replay/?race')),
  );
  await guest.sees('verdict').toBe('Verified');
  await guest.page.route('**/api/meshes/*', (route) => route.fulfill({ status: 404 }));
  await guest.page.reload();
  await guest.sees('fault').toMatch(/of "Yard" is missing; this host needs the mod/);
  for (const { page } of [host, guest]) await page.close();
});
