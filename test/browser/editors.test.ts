// Each editor: edit, undo, save and reopen.
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { buildTrack, findProblems } from '../../src/game/track/index.ts';
import { decodeSound, wavHeader } from '../../src/kit/ta/index.ts';
import { launchBrowser } from '../support/browser.ts';
import { listenAtSpeakers } from '../support/ear.ts';
import { scratchFolder } from '../support/processes.ts';
import { RATE, signal, sine } from '../support/signals.ts';
import { openStudio, serveStudio, toneFile } from '../support/studio.ts';
import { asOsmXml, elementsOf, venue } from '../support/venues.ts';

const folder = scratchFolder();
const mod = join(folder, 'mod');
const TRACK = 'tracks/my-track.json';
let [server, browser, studio] = [];

async function open(place) {
  studio = await openStudio(browser, server, mod, place);
  return studio;
}

const valueIn = (label) => expect.poll(() => studio.field(label).inputValue());

beforeAll(async () => {
  [server, browser] = await Promise.all([serveStudio(mod), launchBrowser()]);
});

afterEach(async () => {
  await studio.page.close();
  expect(studio.errors).toEqual([]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('tracks: a drag is one step, unsaved work outlasts a reload, and only what changed is written', async () => {
  const { page, field, press, drag, save, reopen, text, json, untilSaved } = await open('');
  const before = text(TRACK);
  const point = (view) => page.getByTestId(view).locator('[data-point="0.4"]');
  await drag(point('plan'), 30, 0);
  await press('Undo');
  await untilSaved();
  await press('Redo');
  await drag(page.getByTestId('stalk'), 0, -10);
  expect(await field('Width, m').getAttribute('placeholder')).toBe('18');
  await field('Width, m').fill('24,5');
  await reopen();
  await point('scenic').click();
  await valueIn('Width, m').toBe('24.5');
  expect(text(TRACK)).toBe(before);
  await save();
  const { position, widthMetres } = json(TRACK).points[4];
  expect([position[0] > 180, position[1] > 9, position[2], widthMetres]).toEqual([
    true,
    true,
    100,
    24.5,
  ]);
  expect(text(TRACK).split('\n').slice(0, 11)).toEqual(before.split('\n').slice(0, 11));
  expect(readdirSync(mod)).not.toContain('.drafts');
});

test('tracks: a dropped venue is added at once, and each choice replaces it', async () => {
  const { page, field, press, type, save, json, untilSaved } = await open('tracks');
  const status = () =>
    expect.poll(() => page.getByRole('dialog').getByRole('status').textContent(), {
      timeout: 30_000,
    });
  const drop = (name, text) =>
    field('A circuit to import').setInputFiles({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(text),
    });
  await drop('map.osm', asOsmXml(elementsOf(venue())));
  await status().toMatch(/Heath Ring, a lap of 2,1\d\d m, is in your mod/);
  await field('Layout').selectOption({ label: '3. 501 m: Hire Karts' });
  await type('Scale', '0.1', 50);
  await page.getByText(/needs 150 m/).waitFor();
  await type('Scale', '2');
  // The last choice counts, although the dialog goes before it has been worked out.
  await press('Close');
  await save();
  await valueIn('Name').toBe('Hire Karts');
  expect(readdirSync(join(mod, 'tracks'))).toEqual(['hire-karts.json', 'my-track.json']);
  expect(buildTrack(json('tracks/hire-karts.json')).course.lengthMetres).toBeCloseTo(1003, -1);

  await drop('Yard.csv', '45.001,7.001\n45.003,7.001\n45.003,7.004\n45.001,7.001');
  await page.getByText(/either column could be the latitude/).waitFor();
  await type('Columns', 'lat,lon');
  await status().toMatch(/Yard, a lap of/);
  await press('Close');
  await page.keyboard.press('Control+z');
  await untilSaved();
  rmSync(join(mod, 'tracks/hire-karts.json'));
});

test('a file that has changed on disk is written over only when asked', async () => {
  const { page, field, press, text, untilSaved } = await open('tracks');
  const question = page.getByRole('dialog', { name: 'Changed on disk' });
  for (const [name, answer] of [
    ['Mine', 'Drop my changes to it'],
    ['Mine again', 'Write mine over it'],
  ]) {
    await field('Name').fill(name);
    appendFileSync(join(mod, TRACK), `// before ${name}\n`);
    await press('Save');
    await question.waitFor();
    expect(text(TRACK)).toContain(`// before ${name}\n`);
    await press(answer);
    // Nothing behind a dialog takes typing.
    await question.waitFor({ state: 'hidden' });
    await untilSaved();
    await valueIn('Name').toBe(name === 'Mine' ? 'My Track' : name);
  }
  expect(text(TRACK)).toMatch(/"Mine again".*\/\/ before Mine\n$/s);
});

test('changes are dropped only once the version on disk has arrived', async () => {
  const { page, field, press, untilSaved } = await open('tracks');
  await field('Name').fill('Unwanted');
  appendFileSync(join(mod, TRACK), '\n');
  const before = readFileSync(join(mod, TRACK));
  await press('Save');
  const held = new Promise((resolve) => page.route('**/api/mod', resolve, { times: 1 }));
  await press('Drop my changes to it');
  const reading = await held;
  expect(await page.getByTestId('saved').textContent()).toBe('1 file to save');
  await reading.continue();
  await untilSaved();
  await valueIn('Name').not.toBe('Unwanted');
  expect(readFileSync(join(mod, TRACK))).toEqual(before);
});

test('animation: states, transitions, events, keys and mappings', async () => {
  const { page, field, press, drag, middleOf, save, reopen, json } =
    await open('animation/bramble');
  const state = (name) => page.locator(`[data-state=${name}]`);
  await press('flying');
  await page.locator('[data-state=fly][data-active=true]').waitFor();
  await press('+ State');
  await field('Name').fill('wave');
  await field('Clip').selectOption('cheer');
  const [from, to] = [await middleOf(state('idle')), await middleOf(state('wave'))];
  await drag(state('idle'), to[0] - from[0], to[1] - from[1]);
  await valueIn('To').toBe('wave');
  await state('dizzy').click();
  await press('Delete');
  await press('Undo');

  await press('Clips');
  await field('Clip').first().selectOption('cheer');
  await page.getByTestId('scrub').click();
  await press('Add an event to wave');
  await field('Key x').fill('0.25');
  await expect.poll(() => page.getByTestId('saved').textContent()).toBe('3 files to save');
  await press('Mapping');
  await field('Map sulk').selectOption('dizzy');
  await press('To all');
  await expect.poll(() => page.getByRole('dialog').textContent()).toContain('Pixel: updated');
  await press('Close');
  await save();
  const [base] = json('models/pixel.controller.json').layers;
  expect(base.states.at(-1)).toMatchObject({ name: 'wave', clip: 'cheer', events: [{ at: 0.5 }] });
  expect(base.transitions.at(-1)).toMatchObject({ from: 'idle', to: 'wave' });
  expect(base.states.map(({ name }) => name)).toContain('dizzy');
  expect(json('models/bramble.controller.json').clips.sulk.name).toBe('dizzy');
  await reopen();
  await state('wave').waitFor();
  await press('Clips');
  await field('Clip').selectOption('cheer');
  await valueIn('Key x').toBe('0.25');
});

test('effects: a built-in one is copied in by its first change', async () => {
  const { field, press, save, reopen, json } = await open('effects/tyre-smoke');
  await field('Per second').fill('60');
  await field('Applies to').selectOption('gnat');
  await field('Sprite').selectOption('leaf');
  await press('Undo');
  await save();
  expect(json('effects.json').effects).toMatchObject([
    { id: 'my-stars' },
    { id: 'tyre-smoke', karts: 'gnat', parts: [{ sprite: 'puff', perSecond: 60 }] },
  ]);
  await reopen();
  await valueIn('Per second').toBe('60');
});

test('cutscenes: blocks are dragged, and the scene plays on the audio clock', async () => {
  const { page, press, drag, save, reopen, json } = await open('cutscenes');
  const block = (name) => page.locator('.block', { hasText: name });
  await block('NITRO').locator('svg').waitFor();
  await drag(block('crossing'), 40, 0);
  await drag(block('NITRO'), -40, 0);
  await press('Undo');
  await save();
  const { cues, clips } = json('cutscenes/finish-my-track.json');
  expect([cues[0].frame > 80, clips[2].frame]).toEqual([true, 44]);
  await reopen();
  await block('crossing').click();
  await valueIn('Frame').toBe(String(cues[0].frame));
  const status = () => page.locator('.cutscene-qa pre').textContent();
  await press('Play');
  await expect.poll(status, { interval: 50 }).toMatch(/audio clock/);
  await page.getByText('Frame 170', { exact: true }).waitFor();
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  await page.getByLabel('Bypass sync').check();
  await page.getByTestId('ruler').click({ position: { x: 2, y: 9 } });
  await page.getByText(/^Frame [01]?\d$/).waitFor();
});

test('sounds: lines are added, captioned, moved and converted', async () => {
  const { page, field, press, type, save, reopen, text } = await open('sounds/PIXEL');
  await page.getByLabel('Convert what is dropped').uncheck();
  await field('Sound for ok').setInputFiles(toneFile('Héllo There.WAV'));
  await field('Caption of ok 4').fill('Hello; there');
  await page.getByText('A TDF value cannot').waitFor();
  // A caption that is refused stays in its box, and no half of it reaches the table.
  await type('Caption of ok 2', 'Café');
  await type('Caption of ok 3', 'Cześć');
  await page.keyboard.press('Tab');
  await valueIn('Caption of ok 3').toBe('Cześć');
  await press('Change it to UTF-8');
  await field('Caption of ok 4').fill('Hello there');
  await press('To mono 22,050 Hz');
  await page.getByText('mono, 22,050 Hz, 0.50 s').waitFor();
  await press('Move ok 4 up');
  await press('Remove ok 1');
  await press('Remove ok 1');
  await press('Undo');
  await press('Play hello-there');
  expect(existsSync(join(mod, 'sounds'))).toBe(false);
  await save();
  expect(text('gamedata/sound.tdf').match(/ok\d=.*?;/g)).toEqual([
    'ok1=pixel-ok2;',
    'ok2=hello-there;',
    'ok3=pixel-ok3;',
  ]);
  expect(text('gamedata/sound.tdf')).toMatch(/=Café;.*=Cześć;/s);
  const [samples] = decodeSound(readFileSync(join(mod, 'sounds/hello-there.wav'))).channels;
  const rises = samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length;
  expect(Math.abs(rises - 220)).toBeLessThan(3);
  await reopen();
  await valueIn('Caption of ok 2').toBe('Hello there');
});

const boxes = (page) =>
  page.locator('main input[type=text]').evaluateAll((all) => all.map(({ value }) => value));

test.each([0, 400])(
  'a rotation key keeps the angles that are typed, %i ms apart',
  async (delay) => {
    const { page, field, press, type, save, reopen } = await open(
      `animation/${delay ? 'pixel' : 'bramble'}`,
    );
    const showKey = async () => {
      await press('Clips');
      await field('Clip').selectOption('cheer');
      const options = field('Channel').locator('option', { hasText: 'rotation' });
      await field('Channel').selectOption(await options.first().getAttribute('value'));
    };
    const angles = () => Promise.all([...'xyz'].map((axis) => field(`Key ${axis}`).inputValue()));
    await showKey();
    await type('Key x', '-35.5');
    await page.keyboard.press('Tab');
    await page.keyboard.type('120', { delay });
    await page.keyboard.press('Tab');
    await page.keyboard.type('0');
    expect(await angles()).toEqual(['-35.5', '120', '0']);
    await save();
    expect(await angles()).toEqual(['-35.5', '120', '0']);
    await reopen();
    await showKey();
    await expect.poll(angles).toEqual(['-35.5', '120', '0']);
  },
);

test('a box keeps what is typed, and what is typed on the way leaves no trace', async () => {
  const { page, field, goTo, type, save, json } = await open('tracks');
  const before = json(TRACK);
  await page.getByTestId('plan').locator('[data-point="0.1"]').click();
  // On the way, the point passes over the start line.
  await type('Position z', '0110.', 100);
  expect(await boxes(page)).toEqual(['0', '0', '0110.', '', '']);
  await save();
  expect(json(TRACK).features).toEqual(before.features);

  await page.getByTestId('plan').locator('[data-point="0.2"]').click();
  await field('Roll, °').click();
  for (const key of ['Control+a', 'Backspace']) await page.keyboard.press(key);
  await save();
  expect(json(TRACK).points[2]).toEqual({ position: before.points[2].position });

  await page.getByRole('button', { name: 'Done' }).click();
  await type('Laps', '1000');
  expect(await field('Laps').getAttribute('aria-invalid')).toBe('true');
  await page.keyboard.press('Control+z');
  await valueIn('Laps').toBe('');
  await field('Name').click();
  for (const _ of before.name) await page.keyboard.press('Backspace');
  await page.keyboard.press('Tab');
  await valueIn('Name').toBe(before.name);

  // A state's name passes through another's.
  await goTo('Animation');
  await goTo('Bramble');
  await page.locator('[data-state=dizzy]').click();
  await type('Name', 'idle', 50);
  await page.getByText('Another state is called idle').waitFor();
  await page.keyboard.type('_dizzy', { delay: 50 });
  await valueIn('Name').toBe('idle_dizzy');
  await save();
  const [{ transitions }] = json('templates/driver.json').layers;
  expect(transitions.map(({ to }) => to)).toEqual(expect.arrayContaining(['idle', 'idle_dizzy']));
});

test('tracks: a jump is dragged and deleted whole, and a point stops short of a wrong place', async () => {
  const { page, press, drag, middleOf, save, json } = await open('tracks');
  const plan = page.getByTestId('plan');
  const point = (index) => plan.locator(`[data-point="0.${index}"]`);
  const pin = (kind) => plan.locator(`[data-feature=${kind}] rect`);
  const jump = () => json(TRACK).features.slice(3);
  await press('Jump');
  await page.mouse.click(...(await middleOf(point(5))));
  await save();
  for (const [kind, down] of [
    ['gap', 45],
    ['ramp', -60],
  ]) {
    const [{ atMetres: before }] = jump();
    await drag(pin(kind), 0, down);
    await save();
    const [{ atMetres }, gap] = jump();
    expect((before - atMetres) * Math.sign(down)).toBeGreaterThan(25);
    expect(gap).toEqual({ kind: 'gap', fromMetres: atMetres, toMetres: atMetres + 14 });
  }
  await page.keyboard.press('Delete');
  const [from, to] = [await middleOf(point(7)), await middleOf(point(8))];
  await drag(point(7), to[0] - from[0], to[1] - from[1]);
  await page.getByText('It stopped short').waitFor();
  await save();
  expect(jump()).toEqual([]);
  const problems = findProblems(buildTrack(json(TRACK)));
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('cutscenes: a sound is dropped on its lane, and slows down in the game at its own pitch', async () => {
  const { page, field, press, goTo, type, dropFile, save, json, text } = await open('cutscenes');
  const song = join(folder, 'A Song With a Very Long Name Indeed.wav');
  writeFileSync(song, toneFile('').buffer);
  const block = (name) => page.locator('.block', { hasText: name });
  await field('New scene').selectOption('intro-my-track');
  await block('INTRO').click();
  await page.keyboard.press('Delete');
  const lane = await page.locator('.lane-clips').boundingBox();
  await dropFile(song, lane.x + 10, lane.y + 8);
  await block('SCENE_A-SONG').locator('svg path[d^=M]').waitFor();
  await press('Add a dilation key');
  await type('Value', '16');
  await save();
  const { sound, frame } = json('cutscenes/intro-my-track.json').clips.at(-1);
  expect([frame, sound.length <= 32]).toEqual([0, true]);
  expect(text('gamedata/allsound.tdf')).toContain(`[${sound}]`);
  const wav = join(mod, 'sounds/a-song-with-a-very-long-name-indeed.wav');
  expect(readFileSync(wav)).toEqual(readFileSync(song));

  await page.addInitScript(listenAtSpeakers);
  await press('Drive');
  const game = await (await page.locator('iframe').elementHandle()).contentFrame();
  // The tone lasts half a second. A tenth of a second into the scene, 1.6 s have been heard.
  const heard = await game.waitForFunction(
    () => {
      const { seconds, clock, timeScale } = window.whirlkart?.session.scenes.scene ?? {};
      const hertz = clock === 'audio' && seconds > 0.1 && window.loudestHertz();
      return hertz && { hertz, timeScale };
    },
    undefined,
    { polling: 50, timeout: 120_000 },
  );
  const { hertz, timeScale } = await heard.jsonValue();
  expect([Math.abs(hertz - 440) < 6, timeScale]).toEqual([true, 1 / 16]);

  await press('Close');
  await goTo('Sounds');
  await field('Kind of sound').selectOption('interface');
  await goTo(sound);
  await press('Delete');
  expect(await page.getByRole('dialog').textContent()).toContain('intro-my-track.json plays it');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await page.getByText('2 files to save').waitFor();
  await save();
  expect([text('gamedata/allsound.tdf').trim(), existsSync(wav)]).toEqual(['', false]);
});

test('a loud sound is turned down and says so, and a copy of a track says that it loses', async () => {
  writeFileSync(join(mod, 'tracks/a-copy.json'), readFileSync(join(mod, TRACK)));
  const { page, field, goTo } = await open('tracks/tracks/a-copy.json');
  await page.getByText(`has the same id as ${TRACK}, which the game uses`).waitFor();
  await goTo('Sounds');
  await goTo('PIXEL');
  const samples = signal(0.2, (seconds) => 2 * sine(440, seconds));
  const plan = {
    sampleRate: RATE,
    channelCount: 1,
    frameCount: samples.length,
    sampleFormat: 'float32',
  };
  const buffer = Buffer.concat([wavHeader(plan), Buffer.from(samples.buffer)]);
  await field('Sound for cant').setInputFiles({ name: 'loud.wav', mimeType: 'audio/wav', buffer });
  await page.getByText(/turned down by 6\.\d dB/).waitFor();
});
