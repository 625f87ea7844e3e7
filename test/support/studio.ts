import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parseJson } from '../../src/base/text/index.ts';
import { encodeWav } from '../../src/kit/ta/index.ts';
import { fillNoPixels, openPage } from './browser.ts';
import { serve } from './processes.ts';

export const serveStudio = (mod, port, flags = []) =>
  serve(port ? ['--port', port, ...flags] : flags, {
    command: ['dist/cli/main.js', 'studio', mod],
  });

/** Asks the server as a page does. It has the editor's seat until `leave` is called. */
export async function actAsPage(server) {
  const { id } = await (await fetch(`${server.url}api/mod/open`)).json();
  const leaving = new AbortController();
  const seat = await fetch(`${server.url}api/mod/seat?mod=${id}&page=test&take-over`, leaving);
  // Read to its end, or the response would be collected and the seat given up.
  seat.text().catch(() => undefined);
  const own = {
    Origin: server.url.slice(0, -1),
    'X-Whirlkart-Studio': 'test',
    'X-Whirlkart-Mod': id,
    'Content-Type': 'application/json',
  };
  const post = (route, body, changed = {}) =>
    fetch(`${server.url}api/mod/${route}`, {
      method: 'POST',
      headers: { ...own, ...changed },
      body: JSON.stringify(body),
    });
  return { post, own, leave: () => leaving.abort() };
}

/** Half a second of 440 Hz, in stereo at 48 kHz. */
export function toneFile(name) {
  const samples = new Float32Array(24_000).map(
    (_, at) => 0.5 * Math.sin((at * 440 * Math.PI) / 24_000),
  );
  return {
    name,
    mimeType: 'audio/wav',
    buffer: Buffer.from(encodeWav({ sampleRate: 48_000, channels: [samples, samples] })),
  };
}

/** A real skeleton with clips, under a new name. */
export const modelFile = (name) => ({
  name,
  mimeType: 'model/gltf-binary',
  buffer: readFileSync('dist/models/pixel.glb'),
});

export async function openStudio(browser, server, mod, place = '') {
  const options = { realTime: true, width: 1400, height: 800, beforeLoad: [fillNoPixels] };
  const { page, errors } = await openPage(browser, `${server.url}#/${place}`, options);
  page.setDefaultTimeout(30_000);
  const field = (label) => page.getByLabel(label, { exact: true });
  const press = (name) => page.getByRole('button', { name, exact: true }).first().click();
  const middleOf = async (locator) => {
    await locator.first().scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.first().boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const untilSaved = () => expect.poll(() => page.getByTestId('saved').textContent()).toBe('Saved');
  return {
    page,
    errors,
    field,
    press,
    middleOf,
    untilSaved,
    goTo: (name) => page.getByRole('link', { name, exact: true }).first().click(),
    async drag(locator, right, down) {
      const [x, y] = await middleOf(locator);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + right, y + down, { steps: 3 });
      await page.mouse.up();
    },
    /** As a file manager does it, through the browser's own drag and drop. */
    async dropFile(path, x, y) {
      const browserSession = await page.context().newCDPSession(page);
      const data = { items: [], files: [path].flat(), dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await browserSession.send('Input.dispatchDragEvent', { type, x, y, data });
    },
    /** Replaces what is in a box, key by key. */
    async type(label, text, delay = 0) {
      await field(label).click();
      await page.keyboard.press('Control+a');
      await page.keyboard.type(text, { delay });
    },
    async save() {
      await page.keyboard.press('Control+s');
      await untilSaved();
    },
    async reopen() {
      await page.locator('[data-kept=true]').waitFor();
      await page.reload();
    },
    text: (path) => readFileSync(join(mod, path), 'utf8'),
    json: (path) => parseJson(readFileSync(join(mod, path))).value,
  };
}
