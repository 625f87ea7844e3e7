// Real contexts in real time. A busy machine drops sound here and there, so these tests judge
// medians, and places in the rendered samples, and never how long anything took.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findMarks } from '../../bench/sync/marks.ts';
import { AUTOPLAY_FLAG, recordScenario } from '../../bench/sync/rig.ts';
import { SAMPLE_RATE } from '../../bench/sync/scenario.ts';
import { judgeFrames } from '../../bench/sync/truth.ts';
import { DilationCurve } from '../../src/kit/stretch/index.ts';
import { launchBrowser, openPage } from '../support/browser.ts';
import { serve } from '../support/processes.ts';

const MARK_SECONDS = 4 / 60;
const PATIENT = { timeout: 60_000 };

let server;
let browser;

beforeAll(async () => {
  [server, browser] = await Promise.all([serve(), launchBrowser([AUTOPLAY_FLAG])]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];
const clipsOf = (...sounds) => sounds.map((sound) => ({ frame: 0, sound }));

/** Every scenario must go forwards, end, and fire its cues once. */
async function play(fields, options = {}) {
  const cues = [0, 20, fields.frames].map((frame) => ({ frame, name: `${frame}` }));
  const timeline = { format: 'whirlkart-cutscene', version: 1, id: 'scene', cues, ...fields };
  const recording = await recordScenario(browser, { timeline, ...options });
  const positions = recording.frames.map(({ seconds }) => seconds);
  expect(positions).toEqual(positions.toSorted((first, second) => first - second));
  expect(positions.at(-1)).toBe(fields.frames / 60);
  expect(recording.cues).toEqual(cues.map(({ name }) => name));
  return recording;
}

/** A second difference keeps a click where it is, and all but removes a low tone. */
const withoutTone = (recording) => ({
  ...recording,
  channels: recording.channels.map((samples) =>
    samples.map((sample, at) => sample - (samples[at - 1] + samples[at + 1]) / 2 || 0),
  ),
});

function dilationBetween(marks, firstFrame, lastFrame) {
  const within = marks.filter(
    ({ index }) => 3 + 4 * index >= firstFrame && 3 + 4 * index <= lastFrame,
  );
  const gaps = within
    .slice(1)
    .map(
      (mark, at) => (mark.audioSeconds - within[at].audioSeconds) / (mark.index - within[at].index),
    );
  return median(gaps) / MARK_SECONDS;
}

function hertzOf(samples) {
  const rises = [];
  for (let at = 1; at < samples.length; at++) {
    const [before, after] = [samples[at - 1], samples[at]];
    if (before < 0 && after >= 0) rises.push(at - after / (after - before));
  }
  return SAMPLE_RATE / median(rises.slice(1).map((rise, index) => rise - rises[index]));
}

function errorsBetween(recording, firstFrame, lastFrame, curve = new DilationCurve()) {
  return judgeFrames(recording, curve)
    .filter(({ seconds }) => seconds * 60 >= firstFrame && seconds * 60 < lastFrame)
    .map(({ errorMilliseconds }) => errorMilliseconds)
    .filter(Number.isFinite);
}

describe.each([
  ['with a worklet', true],
  ['without a worklet', false],
])('%s', (_, hasWorklet) => {
  test('authored slow motion keeps pitch and sync over a stall, and a live change is heard', async () => {
    const dilation = [
      { frame: 63, value: 10 },
      { frame: 83, value: 1 },
    ];
    const steps = [
      { frame: 55, action: 'stall', value: 0.4 },
      { frame: 90, action: 'dilate', value: 2 },
    ];
    const fields = { frames: 200, clips: clipsOf('marks', '440'), dilation };
    const recording = await play(fields, { hasWorklet, steps });
    expect(recording.workerCount).toBe(hasWorklet ? 0 : 1);

    const clicks = withoutTone(recording);
    const marks = findMarks(clicks.channels);
    expect(dilationBetween(marks, 0, 63)).toBeCloseTo(1, 2);
    expect(dilationBetween(marks, 63, 83)).toBeCloseTo(10, 2);
    expect(dilationBetween(marks, 150, 200)).toBeCloseTo(2, 2);

    const slowAt = marks.find(({ index }) => index > 15).audioSeconds * SAMPLE_RATE;
    expect(hertzOf(recording.channels[0].subarray(slowAt, slowAt + SAMPLE_RATE))).toBeCloseTo(
      440,
      0,
    );
    const curve = new DilationCurve(
      dilation.map(({ frame, value }) => ({ atSeconds: frame / 60, dilation: value })),
    );
    expect(Math.abs(median(errorsBetween(clicks, 63, 83, curve)))).toBeLessThan(5);
    expect(Math.abs(median(errorsBetween(clicks, 150, 200)))).toBeLessThan(5);
  });

  test('sound comes back in its place after a pause, a seek and a suspension', async () => {
    const steps = [
      { frame: 25, action: 'pause', value: 0.2 },
      { frame: 40, action: 'seek', value: 5 },
      { frame: 320, action: 'suspend', value: 0.4 },
    ];
    const recording = await play({ frames: 480, clips: clipsOf('marks') }, { hasWorklet, steps });
    const clocks = recording.frames.filter(({ seconds }) => seconds > 5).map(({ clock }) => clock);
    expect(clocks.join()).toMatch(/fallback,audio/);
    expect(Math.abs(median(errorsBetween(recording, 380, 480)))).toBeLessThan(5);
  });
});

test.each([
  ['no sound', [], false],
  ['a missing sound', ['missing'], false],
  ['an undecodable sound', ['undecodable'], false],
  ['a blocked context', ['440'], true],
])('with %s, the scene runs on frame time, slow motion and all', async (_, sounds, isBlocked) => {
  const fields = { frames: 24, clips: clipsOf(...sounds), dilation: [{ frame: 20, value: 10 }] };
  const { frames, channels } = await play(fields, { isBlocked });
  expect([...new Set(frames.map(({ clock }) => clock))]).toEqual(['fallback']);
  // No frame counts for more than half a second, which is three frames of this slow motion.
  expect(frames.some(({ seconds }) => seconds > 20 / 60 && seconds < 24 / 60)).toBe(true);
  expect(channels[0].some(Boolean)).toBe(false);
});

test('a context that freezes is left behind', async () => {
  const steps = [{ frame: 10, action: 'freeze', value: 0 }];
  const { frames } = await play({ frames: 60, clips: clipsOf('440') }, { steps });
  expect([frames[0].clock, frames.at(-1).clock]).toEqual(['audio', 'fallback']);
});

test('music outside the dilation keeps its pace, though other sounds fail', async () => {
  const music = { frame: 5, sound: 'marks', stretched: false, fadeInFrames: 1 };
  const clips = [...clipsOf('missing', 'undecodable', '440'), music];
  const recording = await play({ frames: 30, clips, dilation: [{ frame: 0, value: 4 }] });
  const marks = findMarks(withoutTone(recording).channels);
  expect(dilationBetween(marks, 0, Infinity)).toBeCloseTo(1, 2);
  // It ran for the 100 frames that 25 take at this dilation.
  expect(marks.at(-1).index).toBeGreaterThan(15);
});

test('the bypass leaves the picture behind after a long stall', async () => {
  const steps = [{ frame: 20, action: 'stall', value: 1.5 }];
  const recording = await play({ frames: 120, clips: clipsOf('marks') }, { bypass: true, steps });
  expect([...new Set(recording.frames.map(({ clock }) => clock))]).toEqual(['bypass']);
  expect(median(errorsBetween(recording, 55, 120))).toBeLessThan(-200);
});

const openExample = (name) =>
  openPage(browser, `${server.url}examples/${name}/`, { realTime: true, width: 700, height: 600 });

test('the cutscene page slows both sides, and records a video with picture and sound', async () => {
  const { page, errors } = await openExample('cutscene');
  await page.getByLabel('Stall for').uncheck();
  await page.evaluate(() => {
    window.seen = '';
    const note = () => {
      for (const { textContent } of document.querySelectorAll('pre')) window.seen += textContent;
    };
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  const side = page.locator('#synced');
  await side.getByRole('button', { name: 'Record' }).click();
  await page.getByRole('button', { name: 'Jump to the slow motion' }).click();
  await expect.poll(() => page.getByText('frame 1260').count(), PATIENT).toBe(2);
  const seen = await page.evaluate(() => window.seen);
  expect(seen).toMatch(/frame 107[1-8], ×0\.10\naudio clock, drift/);
  expect(seen).toMatch(/frame 107[1-8], ×0\.10\nbypass clock, drift/);
  expect(seen).not.toMatch(/frame (?!107[1-8])\d+, ×0\.10/);

  const saving = page.waitForEvent('download', PATIENT);
  await side.getByRole('button', { name: 'Stop and save' }).click();
  const download = await saving;
  expect(download.suggestedFilename()).toBe('cutscene-synced.webm');
  const played = await page.evaluate(
    async (base64) => {
      const file = await (await fetch(`data:video/webm;base64,${base64}`)).blob();
      const video = document.createElement('video');
      video.src = URL.createObjectURL(file);
      await video.play();
      const sound = await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(
        await file.arrayBuffer(),
      );
      return [video.videoWidth, sound.getChannelData(0).some((sample) => sample > 0.05)];
    },
    readFileSync(await download.path(), 'base64'),
  );
  expect(played).toEqual([800, true]);
  expect(errors).toEqual([]);
});

test('the stretch page follows its slider, names a bad file, and plays a dropped one', async () => {
  const { page, errors } = await openExample('stretch');
  const text = (id) => expect.poll(() => page.locator(id).textContent(), PATIENT);
  await text('#position').toBe('0.00 of 8.00 s');
  await page.locator('#play').click();
  await page.getByRole('slider').press('End');
  await text('#pace').toBe('Dilation 16: 16 times as slow');
  const pace = () =>
    page.evaluate(async () => {
      const read = async () => {
        await new Promise(requestAnimationFrame);
        return [
          performance.now() / 1000,
          Number.parseFloat(document.querySelector('#position').textContent),
        ];
      };
      const before = await read();
      await new Promise((resolve) => setTimeout(resolve, 800));
      const after = await read();
      return (after[0] - before[0]) / (after[1] - before[1]);
    });
  await expect.poll(async () => Math.round(Math.log2(await pace())), PATIENT).toBe(4);

  const notes = { name: '<b>notes.txt', mimeType: 'text/plain', buffer: Buffer.from('No sound.') };
  await page.getByLabel('Sound file').setInputFiles(notes);
  await text('#status').toContain('<b>notes.txt is not a sound that this browser can decode');
  await text('#position').toContain('of 8.00 s');

  await page.evaluate(() => {
    const code = (letters) => new Uint32Array(new TextEncoder().encode(letters).buffer)[0];
    // Two seconds of 8-bit mono at 8 kHz.
    const format = [code('fmt '), 16, 0x1_0001, 8000, 8000, 0x8_0001];
    const header = [code('RIFF'), 16_036, code('WAVE'), ...format, code('data'), 16_000];
    const samples = new Uint8Array(16_000).map((_, at) => 128 + 50 * Math.sin(at / 4));
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint32Array.from(header), samples], 'hum.wav'));
    window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await text('#name').toBe('hum.wav');
  await text('#position').toMatch(/^(?!0\.00).* of 2\.00 s/);
  await text('#status').toBe('');
  expect(errors).toEqual([]);
});
