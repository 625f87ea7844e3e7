// A row of panels, each of one kind of material, is drawn by the game and read back.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { afterAll, afterEach, expect, test } from 'vitest';
import { bakeMesh } from '../../src/game/level/import/index.ts';
import { meshPath } from '../../src/game/track/index.ts';
import { launchBrowser, openGame } from '../support/browser.ts';
import { createScene, heightField, PANEL, png } from '../support/gltf-scene.ts';
import { scratchFolder, serve } from '../support/processes.ts';

const [RED, GREEN, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const scene = createScene();
const plain = (...colour) => scene.document.createMaterial().setBaseColorFactor(colour);
const unlit = scene.document.createExtension(KHRMaterialsUnlit).createUnlit();
const BACKWARDS = { ...PANEL, indices: PANEL.indices.toReversed() };
/** Each has the strongest colours that should be seen in its upper and lower halves. Behind them all is blue. */
const PANELS = [
  ['colour', PANEL, plain(1, 0, 0, 1), 'r', 'r'],
  ['texture', PANEL, scene.textured('flag', png([[RED], [GREEN]])), 'r', 'g'],
  [
    'vertex colours',
    { ...PANEL, COLOR_0: Array(4).fill([0, 1, 0]).flat() },
    plain(1, 1, 1, 1),
    'g',
    'g',
  ],
  ['mask', PANEL, scene.textured('leaf', png([[GREEN], [CLEAR]])).setAlphaMode('MASK'), 'g', 'b'],
  ['blend', PANEL, plain(1, 0, 0, 0.5).setAlphaMode('BLEND'), 'rb', 'rb'],
  ['glow', PANEL, plain(0, 0, 0, 1).setEmissiveFactor([0, 1, 0]), 'g', 'g'],
  ['unlit', PANEL, plain(1, 1, 0, 1).setExtension('KHR_materials_unlit', unlit), 'rg', 'rg'],
  ['one side', BACKWARDS, plain(1, 0, 0, 1), 'b', 'b'],
  ['two sides', BACKWARDS, plain(1, 0, 0, 1).setDoubleSided(true), 'r', 'r'],
];
for (const [at, [name, shape, material]] of PANELS.entries())
  scene
    .node(name, scene.mesh(shape, material))
    .setTranslation([8 - 2 * at, 2, 20])
    .setScale([1.9, 4, 1]);
const backdrop = scene.mesh(PANEL, scene.textured('wall', png([[BLUE]])));
scene.node('backdrop', backdrop).setTranslation([0, 0, 20.2]).setScale([30, 8, 1]);
const carpet = scene.textured('carpet', png([[[255, 0, 255, 255]]]));
const floor = scene.mesh({ ...heightField(1, 200), TEXCOORD_0: [0, 0, 9, 0, 0, 9, 9, 9] }, carpet);
scene.node('floor', floor).setTranslation([-100, 0, -100]);

const { bytes, hash } = await bakeMesh(scene.document);
const tracks = join(scratchFolder(), 'tracks');
mkdirSync(join(tracks, 'meshes'), { recursive: true });
writeFileSync(join(tracks, meshPath(hash)), bytes);
for (const [id, mirrored] of Object.entries({ gallery: undefined, mirrored: true })) {
  const spawns = [{ position: [0, 0, -30] }];
  const fields = {
    id,
    name: id,
    kind: 'arena',
    mirrored,
    level: { mesh: hash },
    points: [],
    spawns,
  };
  writeFileSync(
    join(tracks, `${id}.json`),
    JSON.stringify({ format: 'whirlkart-track', version: 1, ...fields }),
  );
}

const [browser, server] = await Promise.all([
  launchBrowser(),
  serve(['--mod', join(tracks, '..')]),
]);
afterAll(() => Promise.all([browser.close(), server.stop()]));
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

/** Draws a frame from 10 m before the panels, with a right angle of view, and reads some places on them. */
async function readPanels(places) {
  const { view } = window.whirlkart;
  await view.whenReady();
  const draw = view.draw.bind(view);
  const [position, target] = [10, 20].map((z) => ({ x: 0, y: 4, z }));
  const camera = { position, target, up: { x: 0, y: 1, z: 0 }, fieldOfViewDegrees: 90 };
  view.draw = (frame) => draw({ ...frame, camera });
  window.crank(16);
  const canvas = document.querySelector('canvas');
  const { width, height } = canvas;
  const pen = new OffscreenCanvas(width, height).getContext('2d');
  pen.drawImage(canvas, 0, 0);
  return places.map(([x, y]) => [
    ...pen.getImageData(width / 2 - (x * height) / 20, height / 2 - ((y - 4) * height) / 20, 1, 1)
      .data,
  ]);
}

const strongest = (pixel) =>
  [...'rgb']
    .filter((_, at) => pixel[at] > Math.max(60, 0.55 * Math.max(...pixel.slice(0, 3))))
    .join('');

test.each([
  ['gallery', 'high', 1],
  ['mirrored', 'low', -1],
])(
  'each kind of material shows as it should in %s, at %s quality',
  async (track, quality, hand) => {
    const address = `${server.url}?track=${track}&mode=roam&bots=0&quality=${quality}`;
    const { page, errors, play } = await openGame(browser, address, {
      draws: true,
      width: 320,
      height: 200,
    });
    await expect
      .poll(
        async () => {
          await play(0.02);
          return page
            .getByTestId('minimap')
            .locator('.ground')
            .getAttribute('d', { timeout: 500 })
            .catch(() => '');
        },
        { timeout: 100_000 },
      )
      .toMatch(/^M/);
    const places = PANELS.flatMap((_, at) => [5, 3].map((y) => [hand * (8 - 2 * at), y]));
    const seen = (await page.evaluate(readPanels, places)).map(strongest);
    expect(PANELS.map(([name], at) => [name, seen[2 * at], seen[2 * at + 1]])).toEqual(
      PANELS.map(([name, , , upper, lower]) => [name, upper, lower]),
    );
    expect(errors).toEqual([]);
  },
);

test("the menu's picture of an arena has its level's textures", async () => {
  const { page } = await openGame(browser, `${server.url}?quality=low`, { pictures: true });
  const ask = () =>
    page.evaluate(() => {
      const address = window.whirlkart.game.platform.pictures.find('track', 'gallery');
      window.crank(16);
      return address;
    });
  await expect.poll(ask, { timeout: 100_000, interval: 200 }).toBeDefined();
  const pixel = await page.evaluate(
    async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      return [...pen.getImageData(image.width / 2, image.height * 0.85, 1, 1).data];
    },
    await ask(),
  );
  expect(strongest(pixel)).toBe('rb');
});
