import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser, openPage } from '../support/browser.ts';
import { serve } from '../support/processes.ts';
import { floor } from '../support/scenes.ts';

let server;
let browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([serve(), launchBrowser()]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('the camera page shows each simple rig wobbling, and the final one not', async () => {
  const { page, play, errors } = await openPage(browser, `${server.url}examples/camera/`);
  const worst = [];
  for (const name of ['Tick follow', 'Delayed point', 'Rigid attachment', 'Final rig']) {
    await page.getByLabel(name).dispatchEvent('click');
    await play(1, 1 / 50);
    worst.push(Math.max(...(await page.locator('[id$=-wobble]').allTextContents()).map(Number)));
  }
  expect(worst.map((pixels) => pixels > 0.5)).toEqual([true, true, true, false]);
  expect(errors).toEqual([]);
});

test('the mesh page drives on a dropped model, and names what a broken one lacks', async () => {
  const { page, play, hold, errors } = await openPage(browser, `${server.url}examples/mesh/`);
  const buffer = Buffer.from(Float32Array.from(floor(300)).buffer);
  const model = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 6,
        type: 'VEC3',
        min: [-300, 0, -300],
        max: [300, 0, 300],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: buffer.length }],
    buffers: [{ uri: 'data/my%20field.bin', byteLength: buffer.length }],
  });
  const drop = (files) =>
    page.evaluate(
      (list) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of list)
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
        window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
      },
      files.map(([name, content]) => [name, [...Buffer.from(content)]]),
    );
  const status = () => expect.poll(() => page.locator('#status').textContent());

  await drop([['field.gltf', model]]);
  await status().toContain('field.gltf needs my field.bin');
  await drop([
    ['field.gltf', model],
    ['My Field.bin', buffer],
  ]);
  await status().toBe('Driving on 2 triangles.');
  await hold('ArrowUp');
  await play(3.5);
  expect(await page.locator('#speed').textContent()).toBe('60');
  expect(errors).toEqual([]);
});
