import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { writeGlb } from '../../src/anim/node/index.ts';
import { launchBrowser } from '../support/browser.ts';
import { box, modelOf } from '../support/cars.ts';
import { scratchFolder } from '../support/processes.ts';
import { openStudio, serveStudio } from '../support/studio.ts';

const folder = scratchFolder();
const mod = join(folder, 'mod');
const [browser, server] = await Promise.all([launchBrowser(), serveStudio(mod)]);
afterAll(() => Promise.all([browser.close(), server.stop()]));

test("the studio asks what a statue is, and takes the command's choices", async () => {
  const studio = await openStudio(browser, server, mod, 'animation');
  const { page, errors, field, press, type } = studio;
  const report = page.getByTestId('import-report');
  const statue = modelOf([box([0.6, 1.8, 0.3]), { name: 'UCX_Statue', shapes: box([1, 2, 1]) }]);
  const buffer = Buffer.from(await writeGlb(statue));
  await field('A model to import').setInputFiles({ name: 'Statue.vrm', mimeType: '', buffer });
  await page.getByText('Is this a kart or a driver?').waitFor();
  await press('A kart');
  await report.getByText('"UCX_Statue"').waitFor();

  await type('Name', 'Old King');
  await field('Up').selectOption('+z');
  await field('Added wheels').uncheck();
  await press('Add to Keep');
  await field('Keep 1').selectOption('UCX_Statue');
  await report.getByText('"UCX_Statue"').waitFor({ state: 'detached' });
  await report.getByText('so it hovers').waitFor();
  await report.getByText('+z is up').waitFor();
  await page.getByText('Nodes', { exact: true }).click();

  await type('Id', 'pippin');
  await page.getByText('the game has its own "pippin"').waitFor();
  await press('Replace it');
  await page.getByText('It fits as the kart “pippin”').waitFor();
  await press('Add to my mod');
  await studio.save();
  expect(studio.json('pippin.roster.json').karts[0].name).toBe('Old King');
  expect(errors).toEqual([]);
});
