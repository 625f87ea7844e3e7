import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ClipWriter } from '../../src/kit/anim/import/clip-writer.ts';
import { writeGlb } from '../../src/kit/anim/node/index.ts';
import { launchBrowser, openGame } from '../support/browser.ts';
import { body, box, modelOf, tyres } from '../support/cars.ts';
import { humanoid } from '../support/humanoid.ts';
import { scratchFolder, serve, whirlkart } from '../support/processes.ts';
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
  await press('A driver');
  await report.getByText('It has no skeleton').waitFor();
  await field('As').selectOption('kart');
  await page.getByText('It fits as the kart').waitFor();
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
  await page.close();
});

test("the studio can have a clip made in place of the model's own", async () => {
  const { page, field } = await openStudio(browser, server, mod, 'animation');
  const { document, joints } = humanoid(['hips=Hips > spine=Spine', 'spine > arm=Arm.#']);
  const still = joints.spine.getRotation();
  new ClipWriter(document, 'Toss', 1).add(joints.spine, 'rotation', [still, still]);
  const buffer = Buffer.from(await writeGlb(document));
  await field('A model to import').setInputFiles({ name: 'Tosser.glb', mimeType: '', buffer });
  await page.getByText('1 of 1 are kept').waitFor();
  await field('slot throw').selectOption({ label: 'Made from its bones' });
  await page.getByText('made from its bones: "idle", "throw"').waitFor();
});

/** A PNG that is black but for a magenta middle. */
async function panelPicture() {
  const page = await browser.newPage({ viewport: { width: 16, height: 16 } });
  await page.setContent(
    '<body style="margin: 4px; height: 8px; background: #000"><div style="height: 8px; background: #f0f">',
  );
  const picture = await page.screenshot();
  await page.close();
  return picture;
}

/** The shares of the picture that are clearly magenta, and clearly cyan. */
async function coloursOn(page) {
  const picture = (await page.screenshot()).toString('base64');
  return page.evaluate(async (data) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]),
    );
    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const pixels = pen.getImageData(0, 0, image.width, image.height).data;
    const shares = { magenta: 0, cyan: 0 };
    for (let at = 0; at < pixels.length; at += 4) {
      const [red, green, blue] = pixels.subarray(at);
      if (Math.min(red, blue) > green + 100) shares.magenta += 4 / pixels.length;
      if (Math.min(green, blue) > red + 80 && Math.abs(green - blue) < 25)
        shares.cyan += 4 / pixels.length;
    }
    return shares;
  }, picture);
}

test("a kart's lit panel is drawn lit, and the rest of it in its own colour", async () => {
  const document = modelOf([{ shapes: body(), material: 'hull' }, ...tyres()]);
  const texture = document
    .createTexture()
    .setMimeType('image/png')
    .setImage(await panelPicture());
  const [hull] = document.getRoot().listMaterials();
  hull
    .setBaseColorFactor([0, 0.5, 0.5, 1])
    .setEmissiveFactor([1, 1, 1])
    .setEmissiveTexture(texture);
  const [file, litMod] = [join(folder, 'lit.glb'), join(folder, 'lit')];
  writeFileSync(file, await writeGlb(document));
  expect(whirlkart('anim', 'import', file, '--mod', litMod).status).toBe(0);

  const game = await serve(['--mod', litMod]);
  try {
    const address = `${game.url}?track=clover-hills&bots=0&kart=lit&quality=low`;
    const { page, errors, play } = await openGame(browser, address, { draws: true });
    await page.addStyleTag({ content: '#interface { display: none }' });
    const leastShare = async () => {
      await play(0.25);
      return Math.min(...Object.values(await coloursOn(page)));
    };
    await expect.poll(leastShare, { timeout: 60_000 }).toBeGreaterThan(0.002);
    expect(errors).toEqual([]);
  } finally {
    await game.stop();
  }
});
