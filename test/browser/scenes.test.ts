import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchBrowser, openGame } from '../support/browser.ts';
import { countWorkerJobs } from '../support/ear.ts';
import { serve } from '../support/processes.ts';

let server;
let browser;
let game;

const noAudio = () => delete window.AudioContext;
const noWorklet = () => delete BaseAudioContext.prototype.audioWorklet;

async function open(query, options) {
  game = await openGame(browser, `${server.url}?quality=low&seed=1&laps=1&${query}`, options);
  await game.page.evaluate(() => {
    const { view } = window.whirlkart;
    window.drawn = [];
    // Drawing in software would leave a real-time scene only a few frames.
    view.draw = ({ seconds }) => {
      const { scene } = window.whirlkart.session.scenes;
      if (scene) window.drawn.push({ ...scene, timeline: undefined, viewSeconds: seconds });
    };
  });
  return game;
}

const driveToTheFinishScene = () =>
  game.page.evaluate(() => {
    const { session } = window.whirlkart;
    while (!session.scenes.scene) session.advance(1 / 60);
  });

const kindShown = () =>
  game.page.evaluate(() => document.querySelector('[data-testid=scene]')?.dataset.kind);

beforeAll(async () => {
  [server, browser] = await Promise.all([serve(), launchBrowser()]);
});

afterEach(async () => {
  await game.page.close();
  expect(game.errors).toEqual([]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('with no audio, the intro plays out, and the countdown waits for it', async () => {
  const { page, play, text } = await open('mode=race', { beforeLoad: [noAudio] });
  await page.keyboard.press('Enter');
  await play(1);
  expect([await text('title-card'), await text('subtitles')]).toEqual([
    'Clover Hills',
    'Windmill Bend',
  ]);
  await play(9);
  expect(await text('subtitles')).toBe('Juniper Clever choice!');
  await play(3);
  expect([await kindShown(), await text('banner')]).toEqual([undefined, '3']);
});

test('the intro, the finish and the podium can each be skipped, by key or by pointer', async () => {
  const { page, play, text } = await open('mode=race&bots=2', { beforeLoad: [noAudio] });
  const seen = [];
  const note = async () => {
    await play(0.04, 0.02);
    seen.push(await kindShown());
  };
  await page.keyboard.press('Enter');
  await note();
  await page.keyboard.press('ArrowUp');
  await note();
  await driveToTheFinishScene();
  await note();
  await page.getByText('Skip').click({ force: true });
  await note();
  await play(5.5, 0.5);
  const winner = (await page.getByText('Winner:').textContent()).replace('Winner: ', '');
  await page.keyboard.press('Escape');
  await note();
  expect(seen).toEqual(['intro', undefined, 'finish', 'podium', undefined]);
  expect(await page.locator('[data-testid=results] tbody th').first().textContent()).toContain(
    winner,
  );
  expect(await text('results')).not.toContain('racing');
});

test('Enter, pressed again and again to skip, does not dismiss the results', async () => {
  const { page } = await open('track=clover-hills&bots=2', { beforeLoad: [noAudio] });
  await driveToTheFinishScene();
  // In one go, so that a busy machine cannot put a pause between the presses.
  await page.evaluate(async () => {
    for (let press = 0; press < 8; press++) {
      const key = { key: 'Enter', code: 'Enter', bubbles: true, cancelable: true };
      const event = new KeyboardEvent('keydown', key);
      const focused = document.activeElement;
      if (focused.dispatchEvent(event)) focused.click();
      window.crank(20);
    }
  });
  expect(await page.getByTestId('results').count()).toBe(1);
});

test.each([
  ['a worklet', []],
  ['no worklet', [noWorklet]],
])(
  'with %s, the finish runs on the audio clock, and the view slows with it',
  async (_, beforeLoad) => {
    const { page } = await open('track=clover-hills&bots=0', {
      realTime: true,
      listens: true,
      beforeLoad: [countWorkerJobs, ...beforeLoad],
    });
    await page.keyboard.press('KeyC');
    await page.waitForFunction(() => window.whirlkart.session.live.race.phase === 'racing');
    // Time stands still at the line until the scene's sounds are made, however busy the machine is.
    await page.evaluate(() => {
      const { session } = window.whirlkart;
      while (!session.player.progress.finished) session.advance(1 / 60);
      const advance = session.advance.bind(session);
      session.advance = () => advance(0);
    });
    await page.waitForFunction(() => window.unanswered === 0, undefined, { timeout: 120_000 });
    await page.evaluate(() => delete window.whirlkart.session.advance);
    await driveToTheFinishScene();
    await page.getByTestId('results').waitFor();
    const drawn = await page.evaluate(() => window.drawn);
    const slow = drawn.filter(({ timeScale }) => timeScale === 1 / 8);
    expect(slow.map(({ clock }) => clock)).toContain('audio');
    for (const { viewSeconds, stepSeconds } of slow)
      expect(viewSeconds).toBe(Math.min(0.5, stepSeconds));
    expect(
      drawn.flatMap(({ events }) => events).filter(({ name }) => name === 'crossing'),
    ).toHaveLength(1);
  },
);

test('the bypass is set by the address, and switched in the debug overlay', async () => {
  const { page, play } = await open('mode=race&sync=bypass&debug', { beforeLoad: [noAudio] });
  const clock = () => play(0.02).then(() => page.evaluate(() => window.drawn.at(-1).clock));
  await page.keyboard.press('Enter');
  expect(await clock()).toBe('bypass');
  await page.getByLabel('Bypass sync').click({ force: true });
  expect(await clock()).toBe('fallback');
  await page.keyboard.press('Backquote');
  expect(await page.getByLabel('Bypass sync').count()).toBe(0);
});
