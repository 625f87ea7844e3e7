// The studio in the hands of someone who opens it twice, restarts it, and changes their mind.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/processes.ts';
import { openStudio, serveStudio } from '../support/studio.ts';

const folder = scratchFolder();
const [TRACK, SCENE] = ['tracks/my-track.json', 'cutscenes/finish-my-track.json'];
let [browser, server, mod] = [];
let count = 0;

/** Each has a browser context of its own. */
const open = (place, host = '127.0.0.1') =>
  openStudio(browser, { url: server.url.replace('127.0.0.1', host) }, mod, place);

async function restart(on) {
  await server.stop();
  server = await serveStudio(on, new URL(server.url).port);
}

const untilElsewhere = ({ page }) => page.getByText('Another page is editing this mod').waitFor();
const valueIn = ({ field }, label) => expect.poll(() => field(label).inputValue());

beforeAll(async () => {
  browser = await launchBrowser();
});
beforeEach(async () => {
  mod = join(folder, `mod-${count++}`);
  server = await serveStudio(mod);
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await server.stop();
});
afterAll(() => browser?.close());

test('of two pages one edits, and the other takes over with every change', async () => {
  const first = await open('tracks');
  await first.field('Name').waitFor();
  const second = await open('tracks', 'localhost');
  await untilElsewhere(second);
  // The change is still on its way when the other page takes over.
  const held = new Promise((resolve) =>
    first.page.route('**/api/mod/change', resolve, { times: 1 }),
  );
  await first.type('Name', 'Renamed');
  const change = await held;
  await second.press('Take over');
  await untilElsewhere(first);
  await change.continue();
  await valueIn(second, 'Name').toBe('Renamed');
  await second.type('Laps', '5');
  await second.goTo('Sounds');
  await second.goTo('PIXEL');
  await second.type('Caption of ok 1', 'From the second');

  await first.press('Take over');
  await valueIn(first, 'Laps').toBe('5');
  await first.goTo('Sounds');
  await first.goTo('PIXEL');
  await valueIn(first, 'Caption of ok 1').toBe('From the second');
  await first.type('Caption of ok 2', 'From the first');
  await first.save();
  expect(first.json(TRACK)).toMatchObject({ name: 'Renamed', laps: 5 });
  expect(first.text('gamedata/sound.tdf')).toMatch(/From the second.*From the first/s);
  expect([...first.errors, ...second.errors]).toEqual([]);

  await first.page.close();
  await second.page.reload();
  await valueIn(second, 'Caption of ok 2').toBe('From the first');
});

test('a tab that outlives its studio keeps its work for its own mod, even through a reload', async () => {
  const other = join(folder, 'other');
  const studio = await open('tracks');
  const { page, type } = studio;
  await type('Laps', '7');
  await page.locator('[data-kept=true]').waitFor();
  await restart(other);
  await type('Name', 'Meant for the first');
  await page.keyboard.press('Control+s');
  const notice = () => page.getByRole('alert').first().textContent();
  await expect.poll(notice).toMatch(/is now on .*other\..*changes to 1 file.*studio .*mod-\d/);
  await page.reload();
  await valueIn(studio, 'Name').toBe('My Track');
  expect(readdirSync(other)).not.toContain('.drafts');
  expect(readFileSync(join(other, TRACK))).toEqual(readFileSync(`content/starter/${TRACK}`));

  await restart(mod);
  await page.reload();
  await valueIn(studio, 'Name').toBe('Meant for the first');
  // Without a reload, the page finds its studio again by itself.
  await server.stop();
  await type('Description', 'Typed while it was away');
  await expect.poll(notice).toMatch(/does not answer/);
  await restart(mod);
  await page.getByRole('alert').waitFor({ state: 'hidden' });
  await studio.save();
  expect(studio.json(TRACK)).toMatchObject({
    laps: 7,
    name: 'Meant for the first',
    description: 'Typed while it was away',
  });
});

test('a page that is left while its storage is slow and its studio is away keeps the last key', async () => {
  const studio = await open('tracks');
  const { page, field, type } = studio;
  await field('Name').waitFor();
  await server.stop();
  // The page never hears that a write has ended, so every key after the first has to wait.
  await page.evaluate(() =>
    Object.defineProperty(IDBTransaction.prototype, 'oncomplete', { set: () => undefined }),
  );
  await type('Name', 'Typed in a hurry');
  page.once('dialog', (question) => question.accept());
  await page.goto('about:blank');
  await restart(mod);
  await page.goto(`${server.url}#/tracks`);
  await valueIn(studio, 'Name').toBe('Typed in a hurry');
});

test('deleting says what uses a file, and it comes back after a save and a restart', async () => {
  const cups = [{ id: 'mine', name: 'My Cup', tracks: ['my-track'] }];
  writeFileSync(
    join(mod, 'cups.json'),
    JSON.stringify({ format: 'whirlkart-cups', version: 1, cups }),
  );
  const studio = await open('tracks');
  const { page, press, text, json } = studio;
  const scene = text(SCENE);
  await studio.type('Name', 'Never saved');
  await press('Delete file');
  const question = await page.getByRole('dialog').textContent();
  expect(question).toContain(`${SCENE} is its finish scene`);
  expect(question).toContain('cups.json races it in My Cup');
  await press('Delete');
  await page.getByText('No track of your own yet').waitFor();
  await studio.reopen();
  await page.getByText('2 files to save').waitFor();
  await studio.save();
  expect([TRACK, SCENE].map((path) => existsSync(join(mod, path)))).toEqual([false, false]);

  await restart(mod);
  await page.reload();
  await press('Backups');
  await page.locator('[data-reason=deleted]').getByRole('button', { name: 'Restore' }).click();
  await valueIn(studio, 'Name').toBe('Never saved');
  await studio.save();
  expect([json(TRACK).name, text(SCENE)]).toEqual(['Never saved', scene]);
});

test('work in hand outlasts a reload: a broken file, half a drawn track, and a last key', async () => {
  writeFileSync(
    join(mod, TRACK),
    readFileSync(join(mod, TRACK), 'utf8').replace('"My Track"', '').replaceAll('\n', '\r\n'),
  );
  const studio = await open('tracks');
  const { page, field, press } = studio;
  const box = field("The file's text");
  await box.click();
  await page.keyboard.press('Control+Home');
  for (const key of [...Array(5).fill('ArrowDown'), 'End', 'ArrowLeft'])
    await page.keyboard.press(key);
  // The file is sound from the second quote on, and the box has to stay.
  await page.keyboard.type('"A"');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(' Mended');
  await studio.save();
  expect(studio.text(TRACK)).toContain('"name": "A Mended",\r\n');
  await page.getByText('Mend it here').click();
  await studio.type('Name', 'Last key');
  page.once('dialog', (question) => question.accept());
  await page.reload();
  await valueIn(studio, 'Name').toBe('Last key');

  await press('Draw a track');
  const [x, y] = await studio.middleOf(page.getByTestId('plan'));
  for (const [right, down] of [
    [-150, 0],
    [0, 150],
    [150, 0],
  ])
    await page.mouse.click(x + right, y + down);
  await studio.type('Name', 'Con');
  await page.reload();
  await press('Finish');
  await studio.save();
  // Windows allows no file called con.
  expect(studio.json('tracks/con-2.json').points).toHaveLength(3);
});

test('a tab that was open all along hands in the work of one that closed while the studio was away', async () => {
  const context = await browser.newContext();
  const first = await openStudio(context, server, mod, 'tracks');
  await first.field('Name').waitFor();
  const second = await openStudio(context, server, mod, 'tracks');
  await untilElsewhere(second);
  await server.stop();
  await first.type('Name', 'Typed while away');
  await first.page.getByText('holds your changes to 1 file').waitFor();
  await first.page.close({ runBeforeUnload: true });
  await restart(mod);
  await second.press('Take over');
  await valueIn(second, 'Name').toBe('Typed while away');
});

test('a typo, a cleaned folder and a moved one, all from outside, lose nothing', async () => {
  const studio = await open('effects');
  const { page, field, press, goTo, type, text } = studio;
  const comeBack = () => page.evaluate(() => dispatchEvent(new Event('focus')));
  await type('Per second', '77');
  await goTo('Tracks');
  await field('Name').waitFor();
  const sound = text(TRACK);
  writeFileSync(join(mod, TRACK), sound.replace('atMetres', 'atMeters'));
  await comeBack();
  await page.getByText('unknown key "atMeters"').waitFor();
  writeFileSync(join(mod, TRACK), sound);
  await comeBack();
  await type('Name', 'Cleaned away');
  await page.locator('[data-kept=true]').waitFor();
  // The edit of the effect has outlasted the changes to the track.
  for (const _ of ['name', 'effect']) await press('Undo');
  await studio.untilSaved();
  for (const _ of ['effect', 'name']) await press('Redo');
  await page.locator('[data-kept=true]', { hasText: '2 files' }).waitFor();

  rmSync(join(mod, '.drafts'), { recursive: true });
  await comeBack();
  await page.getByText(`${TRACK} changed elsewhere`).waitFor();
  await press('Show backups');
  await page
    .locator('.backup', { hasText: TRACK })
    .getByRole('button', { name: 'Restore' })
    .click();
  await valueIn(studio, 'Name').toBe('Cleaned away');

  renameSync(mod, `${mod}-moved`);
  await type('Laps', '9');
  await page.getByText('has been moved or deleted').waitFor();
  renameSync(`${mod}-moved`, mod);
  await page.getByRole('alert').waitFor({ state: 'hidden' });
  await studio.save();
  expect(studio.json(TRACK)).toMatchObject({ name: 'Cleaned away', laps: 9 });
});
