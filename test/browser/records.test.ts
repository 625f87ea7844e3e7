import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { steerByKeys } from '../../bench/people.ts';
import { decodeReplay } from '../../src/game/replay/index.ts';
import { buildTrack, mirrorTrack } from '../../src/game/track/index.ts';
import { launchBrowser, openGame } from '../support/browser.ts';
import { ROOT, scratchFolder, serve } from '../support/processes.ts';
import { RING } from '../support/replays.ts';

const NAME = 'wasd <b>マリ';
const scratch = scratchFolder();
const mod = join(scratch, 'ring.json');
let server;
let browser;

beforeAll(async () => {
  writeFileSync(mod, JSON.stringify(RING));
  [server, browser] = await Promise.all([serve(['--mod', mod]), launchBrowser()]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

async function open(address, options) {
  const opened = await openGame(
    browser,
    `${address}&quality=low&motion=reduced&sound=off`,
    options,
  );
  const { page, play } = opened;
  return {
    ...opened,
    /** Turns frames until an element says this. */
    async see(testId, text) {
      const read = () => play(0.001).then(() => page.getByTestId(testId).allTextContents());
      await expect.poll(async () => (await read()).join()).toContain(text);
    },
    // A plain click waits for frames, which here come only when they are turned.
    press: (name) => page.getByText(name, { exact: true }).first().dispatchEvent('click'),
    /** The ghost that the next frame draws. */
    ghost: () =>
      page.evaluate(() => {
        const { view } = window.whirlkart;
        let ghost;
        view.draw = (frame) => {
          ghost = frame.ghost;
          delete view.draw;
          view.draw(frame);
        };
        window.crank(1);
        return (
          ghost && { label: ghost.look.label, note: ghost.look.note, position: ghost.pose.position }
        );
      }),
  };
}

/** As on plain http at a home address. */
function removeClipboard() {
  delete Navigator.prototype.clipboard;
  document.addEventListener('copy', ({ target }) =>
    Object.assign(window, { copied: target.value }),
  );
}

function forbidStorage() {
  Object.defineProperty(window, 'localStorage', {
    get() {
      throw new DOMException('Access is denied', 'SecurityError');
    },
  });
}

async function driveAndSubmit() {
  const game = await open(`${server.url}?track=ring&mode=trial&class=slow&mirror=on`, {
    beforeLoad: [removeClipboard],
  });
  const { page, play, hold, see, press, text } = game;
  const track = buildTrack(mirrorTrack(RING));
  expect(await game.ghost()).toBeUndefined();
  await play(3, 0.5);
  for (let frame = 0, kart = await game.player(); frame < 300 && !kart.progress.finished; frame++) {
    await hold('ArrowUp', ...[['ArrowRight'], [], ['ArrowLeft']][steerByKeys(kart, track) + 1]);
    await play(0.2);
    kart = await game.player();
  }
  await hold();
  await game.skipToResults();
  await see('board', 'No times yet');
  await see('board', 'Slow class · Mirror');
  const [time] = (await text('results')).match(/0:\d\d\.\d\d/);

  await page.getByLabel('Name').focus();
  await page.keyboard.type(NAME);
  await page.keyboard.press('Enter');
  await see('board', `1${NAME}${time}`);
  expect(
    await page.evaluate(() => JSON.parse(localStorage.getItem('whirlkart.profile')).name),
  ).toBe(NAME);
  await page.getByLabel('Copy link').dispatchEvent('click');
  await see('board-news', 'Copied');
  const link = await page.evaluate(() => window.copied);
  const [download] = await Promise.all([page.waitForEvent('download'), press('Save replay')]);
  expect(decodeReplay(readFileSync(await download.path())).plan.track.id).toBe('ring');
  const watch = await page.locator('.board a').evaluate(({ href }) => href);

  await page.reload();
  await see('time', '0:00.00');
  expect((await game.ghost()).label).toMatch(new RegExp(`Your best.*${time}`));
  await page.close();
  expect(game.errors).toEqual([]);
  return { link, watch, time };
}

/** A friend, whose browser stores nothing and then loses its connection. */
async function raceTheLink({ link, time }) {
  const game = await open(link, { beforeLoad: [forbidStorage] });
  await game.see('time', '0:00.00');
  await game.page.context().setOffline(true);
  const [before, standing] = [await game.ghost(), await game.player()];
  await game.play(5, 0.5);
  const after = await game.ghost();
  expect(after.label).toContain(NAME);
  expect(Math.abs(after.position.z - before.position.z)).toBeGreaterThan(5);
  expect((await game.player()).position.z).toBeCloseTo(standing.position.z, 1);

  await game.page.evaluate(() => {
    const { session } = window.whirlkart;
    for (let tick = 0; tick < 3000 && !session.player.progress.finished; tick++)
      session.advance(1 / 60);
  });
  await game.skipToResults();
  await game.see('board', 'A bot drove some of the run.The host is out of reach.');
  await game.see('board', 'Slow class · Mirror');
  await game.see('run', `${NAME} ${time}`);
  await game.see('run', 'would not store your ghost');
  await game.press('Race your best');
  expect((await game.ghost()).label).toContain('Your best');
  await game.page.close();
  expect(game.errors.filter((error) => !error.includes('DISCONNECTED'))).toEqual([]);
}

async function watchIt({ watch, time }) {
  const { page, play, see, press, errors } = await open(watch);
  const state = (name) => page.evaluate((key) => window.whirlkart.playback[key], name);
  await see('verdict', 'Verified');
  await page.keyboard.press('End');
  await see('standings', `1${NAME}${time}`);
  await page.getByLabel('Seek').fill('300');
  await see('time', '0:02.00');
  await press('2×');
  await page.keyboard.press('Space');
  await page.keyboard.press('c');
  await play(1, 0.5);
  await see('time', '0:04.0');
  expect(await state('camera')).toBe('trackside');

  const fixture = readFileSync(join(ROOT, 'test/fixtures/replay-1.wkreplay'));
  const choose = (bytes) =>
    page.setInputFiles('input[type=file]', { name: 'a', mimeType: '', buffer: Buffer.from(bytes) });
  await choose(fixture);
  await see('verdict', 'other handling');
  await page.keyboard.press('End');
  await see('standings', '1Puddle0:45.792Vesper0:47.173Cinder0:47.28');
  await page.keyboard.press('ArrowDown');
  expect(await state('focus')).toBe(1);
  await choose('not a replay');
  await see('fault', 'This is not a replay');
  await see('standings', 'Puddle');
  await page.close();
  expect(errors).toEqual([]);
}

test('a driven trial goes on the board, is raced from its link, and is watched', async () => {
  const run = await driveAndSubmit();
  await raceTheLink(run);
  await watchIt(run);
});

test('the Records page shows past boards, and their ghosts are raced, marked as earlier', async () => {
  const [released, data, rebuilt] = [
    join(ROOT, 'test/fixtures/release-1'),
    join(scratch, 'data'),
    join(scratch, 'rebuilt.json'),
  ];
  cpSync(join(released, 'records.sqlite'), join(data, 'records.sqlite'));
  const park = JSON.parse(readFileSync(join(released, 'mod/tracks/pocket-park.json'), 'utf8'));
  writeFileSync(rebuilt, JSON.stringify({ ...park, features: [] }));
  const host = await serve(['--mod', rebuilt, '--data', data]);
  onTestFinished(host.stop);
  const { page, goTo, see, press, ghost, errors } = await open(`${host.url}?language=en`);
  const offers = () => page.locator('.host-board .button:not([aria-label])').allTextContents();
  await goTo('records');
  await press('Pocket Park');
  await see('pick-board', 'Current');
  await see('host-board', 'No times yet');

  await page.getByTestId('pick-board').getByRole('spinbutton').focus();
  await page.keyboard.press('ArrowRight');
  await see('host-board', '1Driver Two0:40.99');
  await see('past-board-note', 'The track has changed');
  expect(await offers()).toEqual(['Race', 'Watch', 'Race', 'Watch']);

  await press('Race');
  await see('time', '0:00.00');
  expect(await ghost()).toMatchObject({
    label: expect.stringMatching(/Driver Two.*0:40.99/),
    note: 'Earlier handling · Earlier track',
  });
  await page.close();
  expect(errors).toEqual([]);
});
