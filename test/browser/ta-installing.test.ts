// A mod for TA in the studio, from a dropped MP3 to installed and taken out again.
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/processes.ts';
import { openStudio, serveStudio } from '../support/studio.ts';
import { heardIn, put, RETAIL, snapshot, voice } from '../support/ta-game.ts';

const folder = scratchFolder();
const game = put(join(folder, 'game'), RETAIL);
const mod = put(join(folder, 'mod'), {
  'gamedata/sound.tdf': '[ARM_TANK]{select3=hello;cant2=lost;}',
  'sounds/hello.wav': voice('hello'),
});
let [server, browser] = [];

beforeAll(async () => {
  const serving = serveStudio(mod, undefined, ['--base', game]);
  [server, browser] = await Promise.all([serving, launchBrowser()]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('a mod is repaired, given a line, installed with that unsaved line, and taken out', async () => {
  const before = snapshot(game);
  const studio = await openStudio(browser, server, mod, 'problems');
  const { page, errors, field, press, goTo, middleOf, dropFile, text } = studio;
  const see = (words) => page.getByText(words).first().waitFor();
  await press('Fix…');
  await press('Repair, keeping the originals');
  await press('Show backups');
  await see('As it was before a repair');
  await press('Close');
  expect(text('gamedata/sound.tdf')).toBe('[ARM_TANK]{select2=hello;cant2=lost;}');
  await press('Accept all…');
  await press('Accept');
  await see('1 accepted');

  await goTo('Sounds');
  await see('In the game');
  await goTo('ARM_COM');
  const target = await middleOf(page.locator('[data-slot=ok] .drop'));
  await dropFile(resolve('test/fixtures/recordings/tone.mp3'), ...target);
  await field('Caption of ok 2').waitFor();
  await goTo('Install');
  await see('sounds/lost.wav is neither in the mod nor in the game');
  await page.getByRole('button', { name: 'Play sounds/tone.wav' }).getByText('0.30 s').waitFor();
  await page.getByLabel('Install it even though something is missing').check();
  await press('Save and install');
  await see('This mod is installed as it is now.');
  const heard = heardIn(game);
  expect([heard.ARMCOM.ok.length, heard.ARMSTUMP.select]).toEqual([2, ['tank', 'hello']]);

  await press('Uninstall mod');
  await press('Take it out');
  await see('No mod is installed.');
  expect(snapshot(game)).toEqual(before);

  await goTo('Sounds');
  await press('Pack');
  await see('this is only part of a table');
  expect(errors).toEqual([]);
});
