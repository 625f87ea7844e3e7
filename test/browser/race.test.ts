import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PerspectiveCamera, Vector3 } from 'three';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { steerByKeys } from '../../bench/people.ts';
import { hashRace } from '../../src/game/race/index.ts';
import { launchBrowser, openGame } from '../support/browser.ts';
import { scratchFolder, serve, whirlkart } from '../support/processes.ts';
import { builtInTrack } from '../support/scenes.ts';

const folder = scratchFolder();
const track = builtInTrack('clover-hills');
const MARKUP_NAME = '<img src=x onerror=alert(1)>';
let server;
let browser;
let game;

async function open(query, options) {
  game = await openGame(browser, `${server.url}?quality=low&seed=1&${query}`, options);
  return game;
}

beforeAll(async () => {
  const rows = Array.from({ length: 60 }, (_, index) => {
    const angle = (index / 60) * 2 * Math.PI;
    return `${(150 * Math.cos(angle)).toFixed(2)},${(90 * Math.sin(angle)).toFixed(2)}`;
  });
  const [csv, mod] = [join(folder, 'ring.csv'), join(folder, 'ring.json')];
  writeFileSync(csv, `x,y\n${rows.join('\n')}\n`);
  expect(whirlkart('track', 'import', csv, '--out', mod, '--name', MARKUP_NAME).status).toBe(0);
  [server, browser] = await Promise.all([serve(['--mod', mod]), launchBrowser()]);
});

afterEach(async () => {
  const errors = game?.errors ?? [];
  await game?.page.close();
  game = undefined;
  expect(errors).toEqual([]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('a whole race by keys reaches the results, and can be raced again', async () => {
  const { page, play, hold, player, text, skipToResults } = await open(
    'track=clover-hills&bots=3&laps=1',
    {
      width: 320,
      height: 200,
    },
  );
  expect([await text('lap'), await text('place'), await text('speed')]).toEqual([
    '1/1',
    '4th',
    '0',
  ]);
  for (let frame = 0; frame < 700; frame++) {
    const kart = await player();
    if (kart.progress.finished) break;
    await hold('ArrowUp', ...[['ArrowRight'], [], ['ArrowLeft']][steerByKeys(kart, track) + 1]);
    await play(0.1);
  }
  await hold();
  await skipToResults();
  expect(await page.locator('[data-testid=results] tbody tr').count()).toBe(4);
  expect(await page.locator('[data-testid=results] tr.player').textContent()).toMatch(
    /You.*0:[345]\d\.\d\d/,
  );

  await page.keyboard.press('Enter');
  await play(0.25);
  expect(await page.getByTestId('results').count()).toBe(0);
  expect(await text('time')).toBe('0:00.00');
});

test("on the browser's own clock, arrow up accelerates", async () => {
  const { page, hold, text } = await open('track=clover-hills&bots=1', {
    realTime: true,
    draws: true,
    listens: true,
  });
  await hold('ArrowUp');
  await expect
    .poll(async () => Number(await text('speed')), { timeout: 120_000 })
    .toBeGreaterThan(30);
  expect(await page.getByTestId('minimap').locator('.you, .rival').count()).toBe(2);
});

test.each([
  ['ArrowLeft', -1],
  ['KeyA', -1],
  ['ArrowRight', 1],
  ['KeyD', 1],
])('%s moves the kart to side %i of the screen', async (key, side) => {
  const { page, play, hold, player } = await open('track=clover-hills&bots=0');
  await play(3, 0.5);
  await hold('KeyW');
  await play(1.5, 0.5);
  const view = await page.evaluate(() => window.whirlkart.session.camera.view);
  await hold('KeyW', key);
  await play(0.75);
  // Where the kart has got to, in the picture that was on the screen when the key went down.
  const camera = new PerspectiveCamera(view.fieldOfViewDegrees, 16 / 9);
  camera.position.copy(view.position);
  camera.up.copy(view.up);
  camera.lookAt(new Vector3().copy(view.target));
  camera.updateMatrixWorld();
  expect(new Vector3().copy((await player()).position).project(camera).x * side).toBeGreaterThan(
    0.1,
  );
});

test('keys go by place, not by letter, and are let go when the window loses focus', async () => {
  const { page, play, text } = await open('track=clover-hills&bots=0');
  await play(3, 0.5);
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchKeyEvent', { type: 'keyDown', code: 'KeyW', key: 'z' });
  await play(1, 0.5);
  expect(Number(await text('speed'))).toBeGreaterThan(20);
  await page.evaluate(() => window.dispatchEvent(new Event('blur')));
  await play(3, 0.5);
  expect(await text('speed')).toBe('0');
});

test('pause stops the race, and the overlay shows its tick and hash', async () => {
  const { page, play, text } = await open('track=clover-hills&bots=2');
  await page.keyboard.press('Backquote');
  await play(4, 0.5);
  await page.keyboard.press('Escape');
  await play(0.25);
  const race = await page.evaluate(() => window.whirlkart.session.live.race);
  await play(1, 0.5);
  expect(await text('pause')).toContain('Resume');
  expect(await text('debug')).toMatch(
    new RegExp(`tick +${race.tick}\\nhash +${hashRace(race)}\\nframe`),
  );
  await page.keyboard.press('Enter');
  await play(0.5);
  expect(await text('debug')).not.toContain(`${race.tick}\nhash`);
});

test("the menu starts a race on a mod's imported circuit, whose name stays text", async () => {
  const { page, play, hold, text } = await open('mode=race', { width: 800, height: 450 });
  await page.getByTestId('tracks').getByRole('button').last().dispatchEvent('click');
  await play(0.25);
  expect(await page.locator('.summary h2').textContent()).toBe(MARKUP_NAME);
  await page.keyboard.press('Enter');
  await play(0.02);
  // It skips the intro too.
  await hold('ArrowUp');
  await play(5, 0.5);
  expect(await page.getByTestId('minimap').getAttribute('aria-label')).toBe(
    `Map of ${MARKUP_NAME}`,
  );
  expect(Number(await text('speed'))).toBeGreaterThan(20);
  // The lap is short, so the import gave it more laps than the first track has.
  expect(await text('lap')).toBe('1/5');
});

test('a mistake in the address is named', async () => {
  const page = await browser.newPage();
  await page.goto(`${server.url}?track=nowhere`);
  await expect
    .poll(() => page.getByTestId('notice').textContent())
    .toMatch(/track is "nowhere"; choose from .*clover-hills/);
  await page.close();
});

test('without WebGL the page says so', async () => {
  const plain = await launchBrowser(['--disable-3d-apis']);
  const page = await plain.newPage();
  await page.goto(server.url);
  const text = await page.getByTestId('notice').textContent();
  await plain.close();
  expect(text).toContain('needs WebGL 2');
});
