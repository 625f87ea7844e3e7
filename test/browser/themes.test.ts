// A mod's theme reaches each place that draws a track. Its sunlight is a pure colour that no other
// theme has, so the test can tell it from what the shaders are given.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { encodeReplay } from '../../src/game/replay/index.ts';
import { fillNoPixels, launchBrowser, openPage } from '../support/browser.ts';
import { scratchFolder, serve } from '../support/processes.ts';
import { driveRace, RING } from '../support/replays.ts';
import { host } from '../support/rooms.ts';
import { openStudio, serveStudio } from '../support/studio.ts';
import { openTabAt } from '../support/tabs.ts';

const mod = join(scratchFolder(), 'mod');
const SUNLIGHT = { magenta: '3,0,3', green: '0,3,0' };
let browser;
let server;

function writeTheme(id, key, parent = 'space') {
  const theme = { id, extends: parent, light: { key, keyStrength: 3 } };
  const file = { format: 'whirlkart-theme', version: 1, ...theme };
  writeFileSync(join(mod, `${id}.json`), JSON.stringify(file));
}

function noteColours() {
  const { uniform3f } = WebGL2RenderingContext.prototype;
  window.colours = new Set();
  WebGL2RenderingContext.prototype.uniform3f = function (place, ...parts) {
    window.colours.add(String(parts.map(Math.round)));
    return uniform3f.call(this, place, ...parts);
  };
}

const coloursOf = ({ page }) => page.evaluate(() => [...window.colours]);

beforeAll(async () => {
  mkdirSync(mod);
  writeTheme('magenta', '#ff00ff');
  writeTheme('green', '#00ff00');
  writeFileSync(join(mod, 'ring.json'), JSON.stringify({ ...RING, theme: 'magenta' }));
  [browser, server] = await Promise.all([launchBrowser(), serve(['--mod', mod])]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test("a guest who installed nothing races in the host's theme", async () => {
  const first = await host(server.url);
  const context = await browser.newContext({ viewport: { width: 800, height: 450 } });
  onTestFinished(() => context.close());
  await context.addInitScript(noteColours);
  const tab = await openTabAt(context, `${server.url}?room=${first.connection.code}`);
  await tab.type('Your name', 'Ann');
  await tab.reads('[data-testid=members] bdi').toEqual(['Host', 'Ann']);
  first.connection.send({ type: 'vote', track: RING.id });
  first.connection.send({ type: 'start' });
  await expect.poll(() => tab.play(0.1).then(() => coloursOf(tab))).toContain(SUNLIGHT.magenta);
  expect(tab.errors).toEqual([]);
});

test("the viewer draws a replay in its host's theme, and still plays one whose theme is missing", async () => {
  const viewer = await openPage(browser, `${server.url}replay/?quality=low`, {
    beforeLoad: [fillNoPixels, noteColours],
  });
  const { page, play, errors } = viewer;
  onTestFinished(() => page.close());
  const watch = async (theme) => {
    const { replay } = driveRace({ track: { ...RING, name: theme, theme } });
    const buffer = Buffer.from(encodeReplay(replay));
    await expect.poll(() => play(0.1).then(() => page.locator('input[type=file]').count())).toBe(1);
    await page.setInputFiles('input[type=file]', { name: 'a', mimeType: '', buffer });
    await expect.poll(() => play(0.1).then(() => page.textContent('body'))).toContain(theme);
    await play(0.5);
    return coloursOf(viewer);
  };
  expect(await watch('nowhere')).not.toContain(SUNLIGHT.green);
  expect(await watch('green')).toContain(SUNLIGHT.green);
  expect(errors).toEqual([]);
});

test("the studio offers the mod's themes, and redraws when a theme's file changes", async () => {
  const studioServer = await serveStudio(mod);
  onTestFinished(() => studioServer.stop());
  const studio = await openStudio(browser, studioServer, mod, 'tracks');
  const { page, field, errors } = studio;
  onTestFinished(() => page.close());
  await page.evaluate(noteColours);
  await field('Theme').selectOption('green');
  await expect.poll(() => coloursOf(studio)).toContain(SUNLIGHT.green);
  writeTheme('green', '#00ffff');
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect.poll(() => coloursOf(studio)).toContain('0,3,3');
  writeTheme('green', '#00ffff', 'spaec');
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await page
    .getByText(/there is no such theme/)
    .first()
    .waitFor();
  expect(errors).toEqual([]);
});
