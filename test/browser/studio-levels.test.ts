// Levels, props and movers in the studio, by mouse and keyboard alone.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { block, ellipse, field, PLAIN_LEVEL, roadAlong, writeLevel } from '../support/levels.ts';
import { scratchFolder, whirlkart } from '../support/processes.ts';
import { openStudio, serveStudio } from '../support/studio.ts';

const folder = scratchFolder();
const mod = join(folder, 'mod');
const OVAL = 'tracks/oval.json';
const LONG = { timeout: 60_000 };
let [server, browser, studio] = [];

beforeAll(async () => {
  [server, browser] = await Promise.all([serveStudio(mod), launchBrowser()]);
});

afterEach(async () => {
  await studio.page.close();
  expect(studio.errors).toEqual([]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

const shownLength = async () =>
  Number.parseInt(await studio.page.getByTestId('length').textContent(), 10);
const meshFiles = () => readdirSync(join(mod, 'tracks/meshes'));

test('a level with a plain road is raced after a drop and two clicks', async () => {
  const level = await writeLevel(join(folder, 'Oval.glb'), PLAIN_LEVEL);
  studio = await openStudio(browser, server, mod);
  const { page, press, dropFile, middleOf } = studio;
  const plan = page.getByTestId('plan');
  const actions = [
    async () => {
      await dropFile(level, ...(await middleOf(page.getByText('Drop a glTF level'))));
      await page.getByRole('status').getByText('Click the road').waitFor(LONG);
      expect(await page.getByTestId('level-size').textContent()).toMatch(/^320 m by 320 m/);
    },
    async () => {
      // The map is of the whole field, and the road passes 90 m from its middle.
      const { x, y, width, height } = await plan.locator('canvas').first().boundingBox();
      await page.mouse.click(x + width * (0.5 + 90 / 320), y + height / 2);
      await expect.poll(shownLength, LONG).toBeGreaterThan(450);
    },
    () => press('Drive'),
  ];
  const began = performance.now();
  for (const act of actions) await act();
  await page.frameLocator('iframe').getByRole('img', { name: 'Map of Oval' }).waitFor(LONG);
  await page.keyboard.down('ArrowUp');
  const metresDriven = () =>
    page.frames()[1].evaluate(() => window.whirlkart.session?.player.progress.metres);
  await expect.poll(metresDriven, LONG).toBeGreaterThan(10);
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  console.log(`From the drop to racing took ${seconds} s and ${actions.length} actions.`);
  await press('Close');
  await studio.save();
  expect(studio.json(OVAL).level.road).toEqual(['Blacktop']);
  expect(meshFiles()).toEqual([`${studio.json(OVAL).level.mesh}.wkmesh`]);
});

test('a dropped prop and a mover are placed, and outlast a changed level', async () => {
  studio = await openStudio(browser, server, mod, `tracks/${OVAL}`);
  const { page, field: box, press, drag, dropFile, middleOf, save, json } = studio;
  const plan = page.getByTestId('plan');
  const [x, y] = await middleOf(plan);
  const hut = { name: 'Hut', material: 'Wood', triangles: block([0, 0, 0], [4, 3, 4]) };
  await dropFile(await writeLevel(join(folder, 'Hut.glb'), [hut]), x, y);
  await press('A prop, for this track');
  await page.mouse.click(x + 40, y);
  await drag(plan.locator('[data-thing="props.0"]'), 0, 20);
  await drag(plan.locator('[data-knob=turn]'), 44, -44);
  await box('Contact').selectOption('scatters');

  await press('Mover');
  await plan.focus();
  await page.keyboard.press('Enter');
  await drag(plan.locator('[data-corner="movers.0.+1"]'), 0, -30);
  await box('Effect').selectOption('hit');
  await save();
  const before = json(OVAL);
  expect(before.props).toMatchObject([{ name: 'Hut', contact: 'scatters' }]);
  expect(before.props[0].position[2]).toBeGreaterThan(5);
  expect(before.props[0].turnDegrees).toBeGreaterThan(45);
  expect(before.movers).toMatchObject([{ model: 'block', effect: 'hit' }]);
  expect(before.movers[0].motion.points).toHaveLength(2);

  await dropFile(
    await writeLevel(join(folder, 'Oval.glb'), [field(), roadAlong(ellipse(120, 80))]),
    x,
    y,
  );
  await expect.poll(shownLength, LONG).toBeGreaterThan(600);
  await save();
  const after = json(OVAL);
  expect([after.props, after.movers]).toMatchObject([before.props, before.movers]);
  expect(meshFiles()).toEqual(
    [after.level.mesh, after.props[0].model].map((hash) => `${hash}.wkmesh`).sort(),
  );

  await press('Undo');
  await expect.poll(shownLength, LONG).toBeLessThan(500);
  const [download] = await Promise.all([page.waitForEvent('download'), press('Pack')]);
  await download.saveAs(join(folder, 'mod.ufo'));
  expect(meshFiles()).toContain(`${before.level.mesh}.wkmesh`);
  const { stdout, stderr } = whirlkart('track', 'list', '--mod', join(folder, 'mod.ufo'));
  expect([stderr, stdout]).toEqual(['', expect.stringContaining('oval')]);
});
