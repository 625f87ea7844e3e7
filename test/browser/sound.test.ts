import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { decodeSound, encodeWav } from '../../src/kit/ta/index.ts';
import { launchBrowser, openGame } from '../support/browser.ts';
import { countWorkerJobs, noteStarts, recordOffline } from '../support/ear.ts';
import { scratchFolder, serve, whirlkart } from '../support/processes.ts';
import { archiveOf } from '../support/sources.ts';

const folder = scratchFolder();
const mod = join(folder, 'mymod');
const NEW_LINE_FRAMES = 3500;
let server;
let browser;
let game;

const toneAt7000Hertz = encodeWav(
  {
    sampleRate: 7000,
    channels: [Float32Array.from({ length: NEW_LINE_FRAMES }, (_, at) => Math.sin(at / 3) / 2)],
  },
  8,
);

/** MPEG-1 layer III frames at 128 kbit/s that hold nothing. */
const silentMp3 = Buffer.concat(
  Array(400).fill(Buffer.concat([Buffer.from('fffb9000', 'hex')], 417)),
);

/** The manual's worked example: a starter mod, one more WAV and line, packed. */
function packExample() {
  expect(whirlkart('sounds', 'starter', mod, '--driver', 'juniper').status).toBe(0);
  writeFileSync(join(mod, 'sounds', 'hello.wav'), toneAt7000Hertz);
  const tdf = join(mod, 'gamedata', 'sound.tdf');
  const line = 'select2=hello; select2text=<b>Hello</b> there!;';
  writeFileSync(tdf, readFileSync(tdf, 'utf8').replace('select1=', `${line}\n\tselect1=`));
  expect(whirlkart('hpi', 'pack', mod, '--target', `${mod}.ufo`).status).toBe(0);
  return `${mod}.ufo`;
}

function writeOtherMods() {
  const pack = join(folder, 'tank.hpi');
  const tdf = '[TANK] { select1=rumble; select1text=Tank here; ok1=broken; }';
  const files = { 'sounds/Rumble.WAV': toneAt7000Hertz, 'sounds/broken.wav': 'RIFF' };
  writeFileSync(pack, archiveOf({ 'GameData/SOUND.TDF': tdf, ...files }));
  mkdirSync(join(folder, 'songs', 'music'), { recursive: true });
  writeFileSync(join(folder, 'songs', 'music', 'Dune-Drop.mp3'), silentMp3);
  return [pack, join(folder, 'songs')];
}

async function open(query, ...beforeLoad) {
  game = await openGame(browser, `${server.url}?quality=low&seed=1&${query}`, {
    beforeLoad,
    listens: true,
  });
  // These tests listen, and drawing would take most of their time.
  await game.page.evaluate(() => {
    window.whirlkart.view.draw = () => undefined;
  });
  return game;
}

const started = () => game.page.evaluate(() => window.started);

/** Turns frames until a buffer that `isWanted` has started. */
const expectToStart = (isWanted) =>
  expect
    .poll(() => game.play(0.02).then(started), { timeout: 60_000 })
    .toSatisfy((clips) => clips.some(isWanted));

beforeAll(async () => {
  const mods = [packExample(), ...writeOtherMods()].flatMap((path) => ['--mod', path]);
  [server, browser] = await Promise.all([serve(mods), launchBrowser()]);
});

afterEach(async () => {
  await game.page.close();
  expect(game.errors).toEqual([]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('a driver with an added line says either, each with its caption', async () => {
  const { page, play, text, goTo } = await open('', noteStarts);
  await goTo('garage');
  const oldLine = decodeSound(readFileSync(join(mod, 'sounds', 'juniper-select1.wav')));
  const captions = new Set();
  const isHeard = async (frames) => (await started()).some((clip) => clip.frames === frames);
  const hasHeardBoth = async () =>
    (await isHeard(NEW_LINE_FRAMES)) && isHeard(oldLine.channels[0].length);
  for (let round = 0; round < 40 && (captions.size < 2 || !(await hasHeardBoth())); round++) {
    await page.getByRole('button', { name: 'Bramble' }).dispatchEvent('click');
    await play(0.02);
    await page.getByRole('button', { name: 'Juniper' }).click({ force: true });
    await play(0.02);
    captions.add(await text('captions'));
  }
  expect([...captions].sort()).toEqual(['Juniper <b>Hello</b> there!', 'Juniper Clever choice!']);
  expect(await hasHeardBoth()).toBe(true);
  const newLine = (await started()).find(({ frames }) => frames === NEW_LINE_FRAMES);
  expect(newLine.seconds).toBeCloseTo(0.5);
});

test("one pack hides no other's voices, and any category can be given to a driver", async () => {
  const { page, play, text, goTo } = await open('driver=bramble', noteStarts);
  await goTo('garage');
  const seen = [];
  for (let step = 0; step < 11; step++) {
    await page.getByLabel('Voice: next').click({ force: true });
    await play(0.02);
    seen.push(await text('captions'));
  }
  expect(new Set(seen).size).toBe(11);
  expect(seen).toContain('Bramble Tank here');
});

test('nothing starts before the first gesture, and the music does after it', async () => {
  // Whatever a test evaluates counts as a gesture, so the game must not ask the browser.
  const unvisited = () => Object.defineProperty(navigator, 'userActivation', { value: {} });
  const { page, play } = await open('', noteStarts, countWorkerJobs, unvisited);
  await play(0.1);
  await page.waitForFunction(() => window.unanswered === 0, undefined, { polling: 100 });
  await play(0.1);
  expect(await started()).toEqual([]);
  await page.keyboard.press('ArrowDown');
  await expectToStart(({ loop, channels, seconds }) => loop && channels === 2 && seconds > 30);
});

test("a mod's MP3 plays in place of its track's tune", async () => {
  const notePlays = () => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      window.song = this;
      return play.call(this);
    };
  };
  const { page, play, hold } = await open('track=dune-drop&bots=0', noteStarts, notePlays);
  await hold('ArrowUp');
  await expectToStart(({ loop }) => loop);
  await play(5, 0.5);
  await page.waitForFunction(() => window.song?.currentTime > 0.2, undefined, { polling: 100 });
  expect(await page.evaluate(() => window.song.src)).toMatch(/music\/dune-drop\.mp3$/);
  expect((await started()).filter(({ seconds }) => seconds > 30)).toEqual([]);
});

test('with no audio device the race goes on, with captions', async () => {
  const noDevice = () => {
    window.AudioContext = class {
      constructor() {
        throw new DOMException('no device', 'NotSupportedError');
      }
    };
  };
  const { play, hold, text } = await open('track=clover-hills&bots=1', noDevice);
  await hold('ArrowUp');
  await play(1.25);
  expect(await text('captions')).toBe('Juniper Two!');
  await play(4);
  expect(Number.parseInt(await text('speed'), 10)).toBeGreaterThan(20);
});

test('a full grid at full volume is loud, in stereo and unclipped, and M silences it', async () => {
  const { page, hold } = await open('track=clover-hills&bots=11', countWorkerJobs, recordOffline);
  await page.evaluate(() =>
    window.whirlkart.actions.changeSettings({ music: 1, effects: 1, voices: 1 }),
  );
  await hold('ArrowUp');
  await page.evaluate(() => window.listen(12));
  await page.keyboard.press('KeyM');
  await page.evaluate(() => window.listen(1));
  const heard = await page.evaluate(async () => {
    const [left, right] = await window.recording();
    const peak = (samples) => samples.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return {
      peak: Math.max(peak(left), peak(right)),
      width: peak(left.map((value, index) => value - right[index])),
      muted: peak(left.subarray(-6000)),
    };
  });
  expect(heard.peak).toBeGreaterThan(0.5);
  expect(heard.peak).toBeLessThan(0.99);
  expect(heard.width).toBeGreaterThan(0.1);
  expect(heard.muted).toBeLessThan(0.001);
});
