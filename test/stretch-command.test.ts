import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { levelDecibels } from '../bench/stretch/measures.ts';
import { stretch } from '../src/kit/stretch/index.ts';
import { decodeSound, encodeFrames, inspectSound, wavHeader } from '../src/kit/ta/index.ts';
import { ROOT, scratchFolder, whirlkart } from './support/processes.ts';
import { chord, differenceOf, noise, RATE } from './support/signals.ts';

const folder = scratchFolder();
const output = join(folder, 'out.wav');
const written = () => decodeSound(readFileSync(output));

function wav(name, channels, sampleFormat = 'pcm16', sampleRate = RATE) {
  const plan = { sampleRate, sampleFormat, channelCount: channels.length };
  const header = wavHeader({ ...plan, frameCount: channels[0].length });
  writeFileSync(join(folder, name), Buffer.concat([header, encodeFrames(channels, sampleFormat)]));
  return join(folder, name);
}

const tone = wav('tone.wav', [chord([440], 0.2)]);

test('a curve gives what the library gives, across many pieces of the file', () => {
  const channels = [chord([220, 330], 4), noise(4), chord([1000], 4)];
  const input = wav('three.wav', channels, 'float32');
  const run = whirlkart('stretch', input, output, '--curve', '0:0.5, 3:10,3.1:1', '--json');
  expect(JSON.parse(run.stdout)).toMatchObject({ channelCount: 3, seconds: 3.4 });
  const keys = [
    [0, 0.5],
    [3, 10],
    [3.1, 1],
  ].map(([atSeconds, dilation]) => ({ atSeconds, dilation }));
  const differences = stretch(channels, RATE, keys).map((samples, channel) =>
    differenceOf(samples, written().channels[channel]),
  );
  expect(differences).toEqual([0, 0, 0]);
});

test.each([
  ['pcm8', 11_025, 1],
  ['pcm24', 96_000, 6],
])('%s at %i Hz in %i channels stays so', (format, sampleRate, channelCount) => {
  const channels = Array.from({ length: channelCount }, () => chord([440], 0.2, sampleRate));
  const input = wav('format.wav', channels, format, sampleRate);
  expect(whirlkart('stretch', input, output, '--dilation', '3').status).toBe(0);
  expect(inspectSound(readFileSync(output))).toEqual({
    ...inspectSound(readFileSync(input)),
    frameCount: 3 * channels[0].length,
    seconds: 0.6,
  });
});

test('at 1 a file comes back the same, at full scale or empty', () => {
  for (const samples of [noise(0.5).map((sample) => 5 * sample), new Float32Array()]) {
    const input = wav('same.wav', [samples]);
    expect(whirlkart('stretch', input, output, '--dilation', '1').stderr).toBe('');
    expect(readFileSync(output).equals(readFileSync(input))).toBe(true);
  }
});

test('peaks are eased down, not clipped', () => {
  const countAtFullScale = (sound) => sound.filter((sample) => Math.abs(sample) > 0.9999).length;
  const loud = noise(0.5).map((sample) => 4 * sample);
  const run = whirlkart('stretch', wav('loud.wav', [loud]), output, '--dilation', '4');
  expect(run.stderr).toMatch(/^Peaks were turned down by up to \d\.\d dB/);
  const [samples] = written().channels;
  expect(countAtFullScale(samples)).toBeLessThan(
    countAtFullScale(stretch([loud], RATE, 4)[0]) / 20,
  );
  expect(levelDecibels(samples) - levelDecibels(loud)).toBeGreaterThan(-8);
});

test('a float file that passes full scale keeps its shape, and the change of level is told', () => {
  // It is loudest at its end, several pieces of the file after its start.
  const hot = chord([440], 6).map((sample, frame, all) => (sample * frame) / all.length);
  const peak = hot.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const input = wav('hot.wav', [hot], 'float32');
  const doubled = Buffer.from(hot.map((sample) => (2 * sample) / peak).buffer);
  writeFileSync(input, Buffer.concat([readFileSync(input).subarray(0, -doubled.length), doubled]));
  const { stderr } = whirlkart('stretch', input, output, '--dilation', '1');
  expect(stderr).toMatch(/^The input passes full scale, so all of it .* by 6\.0 dB\.\n$/);
  const wanted = hot.map((sample) => sample / peak);
  expect(differenceOf(written().channels[0], wanted)).toBeLessThan(1e-6);
});

test.each([
  [[], 'give --dilation or --curve'],
  [['--dilation', '17'], 'from 0.25 to 16'],
  [['--dilation', '1,5'], 'such as 1.5'],
  [['--dilation', '2', '--curve', '0:2'], 'cannot be used with'],
  [['--curve', '0:1,:2'], '":2" is not seconds:dilation'],
  [['--curve', '1:2,0.5:1'], 'the times must increase'],
])('%j is wrong usage', (flags, message) => {
  const { status, stderr } = whirlkart('stretch', tone, output, ...flags);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('a refusal names the file and the cause, and leaves the files as they were', () => {
  const bare = join(folder, 'bare.wav');
  writeFileSync(bare, encodeFrames([noise(0.1)], 'pcm16'));
  writeFileSync(output, 'older');
  const before = readFileSync(tone);
  for (const [input, target, message] of [
    [bare, output, 'bare.wav: this has no WAV header'],
    [join(folder, 'absent.wav'), output, 'absent.wav: there is no such file'],
    [tone, join(folder, 'absent', 'out.wav'), 'out.wav: there is no such file'],
    [tone, tone, 'tone.wav: this is the input'],
  ]) {
    const { status, stderr } = whirlkart('stretch', input, target, '--dilation', '2');
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
  expect(readFileSync(output, 'utf8')).toBe('older');
  expect(readFileSync(tone).equals(before)).toBe(true);
});

test('an interruption leaves nothing behind', async () => {
  const empty = join(folder, 'interrupted');
  mkdirSync(empty);
  const files = [wav('long.wav', [noise(30)]), join(empty, 'out.wav')];
  const command = [join(ROOT, 'dist/cli/main.js'), 'stretch', ...files, '--dilation', '16'];
  const child = spawn(process.execPath, command);
  await expect.poll(() => readdirSync(empty), { timeout: 60_000 }).toHaveLength(1);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(readdirSync(empty)).toEqual([]);
});

test('whirlkart/stretch exports what it always has', async () => {
  const names = Object.keys(await import('../src/exports/stretch.ts')).sort();
  expect(names).toEqual(['DILATION_RANGE', 'DilationCurve', 'Stretcher', 'stretch']);
});

test("the manual's scripts run against the built package", () => {
  const manual = readFileSync(join(ROOT, 'docs/stretch.md'), 'utf8');
  const [whole, live] = [...manual.matchAll(/```js\n(.*?)```/gs)].map((block) => block[1]);
  const env = { ...process.env, FORCE_COLOR: '0' };
  const run = (input) =>
    execFileSync(process.execPath, ['--input-type=module'], { cwd: ROOT, input, env }).toString();
  expect([run(whole), run(live)]).toEqual(['192000 91200\n', '1.292\n']);
});
