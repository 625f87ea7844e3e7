import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchBrowser, openGame } from '../support/browser.ts';
import { serve } from '../support/processes.ts';

let server;
let browser;
let game;

async function open(query) {
  game = await openGame(browser, `${server.url}?quality=low&seed=1&${query}`);
  return game;
}

/** Lets a bot drive the player's kart, without drawing, until `isThere` holds for it. */
async function skipUntil(isThere) {
  await game.page.evaluate(`{
    const { session } = window.whirlkart;
    for (let tick = 0; tick < 20000 && !(${isThere})(session.player); tick++) session.advance(1 / 60);
  }`);
  await game.play(0.02);
}

async function finish() {
  await skipUntil((kart) => kart.progress.finished);
  await game.skipToResults();
}

beforeAll(async () => {
  [server, browser] = await Promise.all([serve(), launchBrowser()]);
});

afterEach(async () => {
  await game.page.close();
  expect(game.errors).toEqual([]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('a cup chosen by keys runs its three tracks and adds up the points', async () => {
  const { page, play, text } = await open('bots=2&laps=1');
  for (const name of ['Main menu', /^Cups/, 'Race!']) {
    await page.getByRole('button', { name }).press('Enter');
    await play(0.02);
  }
  for (const [round, name] of ['Clover Hills', 'Dune Drop', 'Frost Flume'].entries()) {
    expect(await text('title-card')).toBe(`${name}Breeze Cup, race ${round + 1} of 3`);
    await page.keyboard.press('Enter');
    await finish();
    const points = (await page.locator('[data-testid=results] td b').allTextContents()).map(Number);
    expect(points.reduce((sum, value) => sum + value)).toBe((15 + 12 + 10) * (round + 1));
    expect(points).toEqual(points.toSorted((first, second) => second - first));
    if (round === 2)
      expect(await text('results')).toMatch(/^(You won|2nd in|3rd in) the Breeze Cup/);
    await page.keyboard.press('Enter');
    await play(0.02);
  }
});

test('a time trial has no rivals and no items, and lists its laps', async () => {
  const { page, text } = await open('track=neon-walls&mode=trial&laps=2');
  expect([await page.getByTestId('item').count(), await page.getByTestId('place').count()]).toEqual(
    [0, 0],
  );
  await finish();
  expect(await text('results')).toMatch(/^Your time: 1:\d\d\.\d\d/);
  expect(await page.locator('[data-testid=results] tbody tr').count()).toBe(2);
});

test('in free roam, steering to a find collects it', async () => {
  const { play, hold, text, player } = await open('track=ember-loops&mode=roam');
  await skipUntil((kart) => kart.mode === 'flight');
  expect([await text('finds'), await text('section')]).toEqual(['0/3', 'Smoke Flight']);
  await hold('ArrowUp', 'ArrowRight');
  await play(5.5, 0.5);
  expect([await text('finds'), await text('banner')]).toEqual(['1/3', 'Found: Phoenix Down']);
  expect((await player()).location.leftMetres).toBeLessThan(-8);
});

test('an item from a box shows in the slot, and a key uses it', async () => {
  const { page, play, text } = await open('track=ribbon-moon&bots=0');
  await skipUntil((kart) => kart.gear.item >= 0 && kart.gear.rollTicks === 0);
  const held = await page.evaluate(() => {
    const { live, player } = window.whirlkart.session;
    return live.race.rules.items[player.gear.item];
  });
  expect(await text('item')).toContain(held.name);
  await page.keyboard.press('KeyE');
  await play(0.1);
  const events = await page.evaluate(() => window.whirlkart.session.seats[0].recentEvents);
  expect(events.filter(({ type }) => type === 'use')).toMatchObject([{ item: held.id }]);
});

test('C looks back, and reduced motion holds the field of view', async () => {
  const { page, play, hold, player } = await open('track=dune-drop&bots=0&motion=reduced');
  const view = () => page.evaluate(() => window.whirlkart.session.camera.view);
  const standing = await view();
  await hold('ArrowUp', 'KeyC');
  await play(5, 0.5);
  const moving = await view();
  expect(moving.fieldOfViewDegrees).toBe(standing.fieldOfViewDegrees);
  expect(moving.position.z).toBeGreaterThan((await player()).position.z + 2);
});

test('after a click anywhere, the keys still work the menu', async () => {
  const { page, play, text } = await open('mode=race');
  const click = async (locator) => {
    await locator.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const { x, y, width, height } = await locator.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await play(0.02);
  };
  await click(page.getByLabel('Rivals: next'));
  await page.keyboard.press('ArrowRight');
  await play(0.02);
  expect(await text('pick-bots')).toContain('9');
  await click(page.locator('h1'));
  await page.keyboard.press('Enter');
  await play(0.02);
  expect(await text('title-card')).toBe('Clover Hills');
});

test('a drift key that is still held does not dismiss the results', async () => {
  const { page, play } = await open('track=clover-hills&bots=0&laps=1');
  await page.keyboard.down('Space');
  await finish();
  await page.keyboard.down('Space');
  await page.keyboard.up('Space');
  await play(0.02);
  expect(await page.getByTestId('results').count()).toBe(1);
});
