import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { encodeWav, fileOf, packArchive } from '../../src/kit/ta/index.ts';
import { launchBrowser, openPage } from '../support/browser.ts';
import { scratchFolder, serve } from '../support/processes.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
/** Each sound is known by its length. */
const FRAMES = { hello: 2001, again: 2002, shot: 2003, thud: 2004, splash: 2005, older: 2006 };

const mod = scratchFolder();
let server;
let browser;

function toneOf(name) {
  const samples = Float32Array.from({ length: FRAMES[name] }, (_, at) => (at % 2) - 0.5);
  return encodeWav({ sampleRate: 11025, channels: [samples] });
}

/** Forty frames of silence: MPEG-1 layer III, 128 kbit/s, 44.1 kHz, mono. */
function silentMp3() {
  const bytes = new Uint8Array(40 * 417);
  for (let at = 0; at < bytes.length; at += 417) bytes.set([0xff, 0xfb, 0x90, 0xc0], at);
  return bytes;
}

function pack(name, contents) {
  const files = Object.entries(contents).map(([path, content]) =>
    fileOf(path, Buffer.from(content)),
  );
  writeFileSync(join(mod, name), packArchive(files));
}

function recordStarts() {
  const { start } = AudioBufferSourceNode.prototype;
  window.starts = [];
  AudioBufferSourceNode.prototype.start = function (...args) {
    window.starts.push({ frames: this.buffer.length, seconds: args[0] });
    start.apply(this, args);
  };
}

async function open(address) {
  const options = { realTime: true, width: 1280, height: 800, beforeLoad: [recordStarts] };
  const { page, errors } = await openPage(browser, `${server.url}#/${address}`, options);
  page.setDefaultTimeout(20_000);
  await page.locator('main h1').waitFor();
  /** Waits for that many sounds to start, and takes all that have. */
  async function heard(count) {
    await page.waitForFunction((count) => window.starts.length >= count, count, { polling: 10 });
    const starts = await page.evaluate(() => window.starts.splice(0));
    return starts.map(({ frames, seconds }) => [
      Object.keys(FRAMES).find((name) => FRAMES[name] === frames),
      Math.round((seconds - starts[0].seconds) * 1000),
    ]);
  }
  return { page, errors, heard };
}

beforeAll(async () => {
  const sounds = Object.keys(FRAMES).map((name) => [`sounds/${name}.wav`, toneOf(name)]);
  pack('a.ufo', {
    ...Object.fromEntries(sounds),
    'music/theme.mp3': silentMp3(),
    'gamedata/sound.tdf': `[SCOUT]\n{\nselect1=hello;\nselect1text=${MARKUP};\nselect2=again;
      underattack=hello;\nok=gone;\n}`,
    'gamedata/allsound.tdf': '[EXIT] { sound=thud; }',
    'guis/main.gui': '[GADGET1] { [COMMON] { name=Exit; } }',
    'units/ant.fbi': '[UNITINFO] { UnitName=ANT; Name=Ant; SoundCategory=SCOUT; }',
    'units/scout.fbi': `[UNITINFO] { UnitName=SCOUT; Name=Runner ${MARKUP}; SoundCategory=SCOUT;
      Weapon1=GUN; }`,
    'weapons/gun.tdf': `[GUN] { ID=1; soundstart=shot; soundhit=thud; soundwater=splash;
      burst=2; burstrate=0.1; soundtrigger=1; }
      [QUIET] { ID=2; soundstart=shot; soundhit=thud; burst=2; burstrate=0.1; }`,
  });
  pack('b.hpi', { 'sounds/hello.wav': toneOf('older') });
  const command = ['dist/cli/main.js', 'studio', mod];
  [server, browser] = await Promise.all([serve([], { command }), launchBrowser()]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('a unit is found and heard by keyboard, in each variant, and its text stays text', async () => {
  const { page, errors, heard } = await open('units');
  await page.keyboard.type('/runner\n');
  await page.locator('[aria-label="Play select"]:focus').waitFor();
  expect(await page.locator('h1').textContent()).toBe(`Runner ${MARKUP}`);
  expect(await page.locator('.chain').textContent()).toMatch(/=SCOUT.*\[SCOUT\].*2 sounds, 1 miss/);
  expect(await page.locator('q').textContent()).toBe(MARKUP);
  const names = new Set();
  for (let press = 0; press < 40 && names.size < 2; press++) {
    await page.keyboard.press('Enter');
    names.add((await heard(1))[0][0]);
  }
  expect([...names].sort()).toEqual(['again', 'hello']);
  expect(await page.locator('img').count()).toBe(0);
  expect(errors).toEqual([]);
});

test('the sandbox fires bursts over land and water, and can keep cooldowns', async () => {
  const { page, errors, heard } = await open('sandbox/SCOUT');
  await page.locator('.sea').click();
  expect((await heard(4)).join(' ')).toBe('shot,0 shot,100 splash,600 splash,700');
  await page.getByLabel('Weapon').selectOption('QUIET');
  await page.getByRole('button', { name: 'Fire on land' }).click();
  expect((await heard(3)).join(' ')).toBe('shot,0 thud,600 thud,700');
  await page.getByRole('button', { name: 'Fire on water' }).click();
  expect(await heard(1)).toEqual([['shot', 0]]);
  await page.getByText('soundwater not set').waitFor();

  await page.getByLabel('cooldowns').check();
  await page.getByRole('button', { name: 'underattack' }).dblclick();
  await page.getByText('dropped, since it cools down').waitFor();
  expect(await heard(1)).toEqual([['hello', 0]]);
  expect(await page.locator('.bubble').textContent()).toBe(`Runner ${MARKUP}: Under Attack`);
  expect(errors).toEqual([]);
});

test('the files show waveforms, play hidden copies and decode MP3', async () => {
  const { page, errors, heard } = await open('files');
  await page.keyboard.type('/hello\n');
  expect(await heard(1)).toEqual([['hello', 0]]);
  expect(await page.locator('.deck path').first().getAttribute('d')).toContain('-0.52V0.52');
  const copies = page.getByLabel('Copies');
  expect(await copies.textContent()).toMatch(/wins.*a\.ufo.*hidden.*b\.hpi/);
  await copies.getByRole('button').last().click();
  expect(await heard(1)).toEqual([['older', 0]]);

  await page.getByLabel('Search all files').fill('mp3');
  await page.getByLabel('Play music/theme.mp3').click();
  expect(await heard(1)).toHaveLength(1);
  await page.locator('.listing time', { hasText: /^1\.0\d s$/ }).waitFor();
  expect(errors).toEqual([]);
});

test('an interface sound plays, and shows its gadget', async () => {
  const { page, heard } = await open('interface');
  await page.getByLabel('EXIT').getByRole('link', { name: 'main.gui:1' }).waitFor();
  await page.getByLabel('Play sounds/thud.wav').click();
  expect(await heard(1)).toEqual([['thud', 0]]);
});

test('a problem leads to its line, and goes once it is mended and reloaded', async () => {
  const { page, errors } = await open('problems?q=missing-sound');
  await page.getByRole('link', { name: 'gamedata/sound.tdf:7' }).click();
  const line = page.getByLabel('Text').locator('[aria-current=true]', { hasText: 'ok=gone;' });
  await line.getByText('is missing').waitFor();
  mkdirSync(join(mod, 'sounds'));
  writeFileSync(join(mod, 'sounds/gone.wav'), toneOf('thud'));
  await page.keyboard.press('r');
  await line.getByLabel('Play sounds/gone.wav').waitFor();
  await page.keyboard.press('6');
  await page.getByText('No problem matches').waitFor();
  expect(errors).toEqual([]);
});
