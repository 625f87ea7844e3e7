// The Sounds tab of a mod for TA, over its base game.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { decodeSound, loudnessOf } from '../../src/kit/ta/index.ts';
import { launchBrowser } from '../support/browser.ts';
import { scratchFolder, serve } from '../support/processes.ts';
import { archiveOf } from '../support/sources.ts';
import { openStudio, toneFile } from '../support/studio.ts';
import { fbi, GAME_FILES } from '../support/voices.ts';

const folder = scratchFolder();
const [mod, game] = [join(folder, 'mod'), join(folder, 'game')];
let [server, browser] = [];

beforeAll(async () => {
  mkdirSync(game);
  mkdirSync(join(mod, 'gamedata'), { recursive: true });
  // The game's bare key must not turn up in the mod with a number.
  const table = GAME_FILES['gamedata/sound.tdf'].replace('count1=', 'underattack=');
  const files = { ...GAME_FILES, 'gamedata/sound.tdf': table };
  writeFileSync(join(game, 'totala1.hpi'), archiveOf(files));
  writeFileSync(join(mod, 'gamedata/sound.tdf'), '[ARM_COM]{select2=hello;}');
  const command = ['dist/cli/main.js', 'studio', mod];
  [server, browser] = await Promise.all([serve(['--base', game], { command }), launchBrowser()]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test("a unit gets its own category and a dropped MP3, and a part of a category shows the game's lines", async () => {
  const studio = await openStudio(browser, server, mod, 'sounds/ARM_KBOT');
  const { page, errors, field, press, goTo, middleOf, dropFile, save, text } = studio;
  await goTo('ARMPW');
  await page.getByText('ARMPW shares [ARM_KBOT] with 3 other units').waitFor();
  await press('Give ARMPW its own category');
  await page.getByText('Only ARMPW speaks with [ARMPW_VOICE].').waitFor();
  await page.getByText(/same for all players/).waitFor();
  await press('Undo');
  await page.getByText('ARMPW shares [ARM_KBOT]').waitFor();
  await press('Redo');
  await page.getByText('Only ARMPW speaks').waitFor();
  const target = await middleOf(page.locator('[data-slot=select] .drop'));
  await dropFile(resolve('test/fixtures/recordings/tone.mp3'), ...target);
  await press('Play tone');
  await field('Caption of select 2').fill('Ready');

  await goTo('ARMCOM The ARMCOM');
  await page.getByRole('button', { name: 'Play comsel' }).waitFor();
  expect(await page.getByRole('button', { name: 'Remove select 1' }).isDisabled()).toBe(true);
  await field('Sound for select').setInputFiles(toneFile('third.wav'));
  await field('Caption of select 3').fill('Да');
  await page.getByText(/TA reads only Windows-1252/).waitFor();
  await field('Caption of select 3').fill('Yes');
  await press('Remove select 2');
  expect(existsSync(join(mod, 'units'))).toBe(false);
  await save();

  expect(text('units/peewee.fbi')).toBe(fbi('ARMPW', 'ARMPW_VOICE'));
  const [commander, peewee] = text('gamedata/sound.tdf').split('[ARMPW_VOICE]');
  expect(commander.match(/\w+=\w+/g).toSorted()).toEqual(['select2=third', 'select2text=Yes']);
  expect(peewee.replace(/\s/g, '')).toBe(
    '{select1=botsel;ok1=botok;select2=tone;select2text=Ready;}',
  );
  expect(loudnessOf(decodeSound(readFileSync(join(mod, 'sounds/tone.wav'))))).toBeCloseTo(-12, 1);
  expect(errors).toEqual([]);
});
