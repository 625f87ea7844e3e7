import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { InputError } from '../src/base/text/index.ts';
import {
  decodeSound,
  encodeFrames,
  faultInGame,
  inspectSound,
  wavHeader,
  wavTrailer,
} from '../src/kit/ta/sound/index.ts';

const corpus = process.env.WHIRLKART_CORPUS;
const hasSox = spawnSync('sox', ['--version']).status === 0;

const wavsIn = (folder) =>
  corpus
    ? readdirSync(join(corpus, folder), { recursive: true })
        .filter((name) => /\.wav$/i.test(name))
        .map((name) => join(corpus, folder, name))
    : [];

const sox = (args) => spawnSync('sox', args, { maxBuffer: 2 ** 28 });

/** Interleaved samples, or undefined if sox refuses. It does not always say so in its status. */
function soxSamples(path) {
  const { status, stdout, stderr } = sox([path, '-t', 'f64', '-']);
  if (status !== 0 || stderr.includes('FAIL')) return undefined;
  return Float32Array.from(new Float64Array(Uint8Array.from(stdout).buffer));
}

/** sox clips floats that pass full scale, so ours are turned up again and clipped to compare. */
function ourSamples(path) {
  const sound = decodeSound(readFileSync(path));
  const gain = 10 ** ((sound.loweredDecibels ?? 0) / 20);
  const channels = sound.channels.map((samples) =>
    samples.map((sample) => Math.max(-1, Math.min(1, sample * gain))),
  );
  const samples = new Float32Array(channels.length * channels[0].length);
  return samples.map((_, at) => channels[at % channels.length][Math.floor(at / channels.length)]);
}

/** sox works in 32-bit integers, so it rounds the faintest floats. */
function expectSame(ours, theirs) {
  expect(ours.length).toBe(theirs.length);
  expect(ours.findIndex((sample, at) => !(Math.abs(sample - theirs[at]) <= 2 ** -31))).toBe(-1);
}

describe.skipIf(!hasSox)('beside sox', () => {
  const folder = hasSox ? mkdtempSync(join(tmpdir(), 'whirlkart-wav-')) : '';
  const path = join(folder, 'sound.wav');
  afterAll(() => rmSync(folder, { recursive: true }));

  test.for([
    'unsigned -b 8',
    'signed -b 16',
    'signed -b 24',
    'signed -b 32',
    'float -b 32',
    'float -b 64',
    'mu-law',
    'a-law',
    'ima-adpcm',
    'ms-adpcm',
  ])('we read its %s, from a file, a pipe and RIFX', (encoding) => {
    const signal = 'synth 0.2 sine 100-3000 pinknoise fade 0.1'.split(' ');
    for (const [shape, target] of [
      ['-c 1', path],
      ['-c 2', '-'],
      ['-c 2 -B', path],
    ]) {
      const options = `-R -n -r 7000 ${shape} -e ${encoding} -t wav`.split(' ');
      const { status, stdout } = sox([...options, target, ...signal]);
      expect(status).toBe(0);
      if (target === '-') writeFileSync(path, stdout);
      const ours = ourSamples(path);
      expect(ours.length).toBeGreaterThanOrEqual(1400);
      // sox keeps the filling of a last ADPCM block.
      const theirs = soxSamples(path);
      expectSame(ours, encoding.endsWith('adpcm') ? theirs.subarray(0, ours.length) : theirs);
    }
  });

  test.for(['pcm8', 'pcm16', 'pcm24', 'pcm32', 'float32'])('it reads our %s', (sampleFormat) => {
    for (const channelCount of [1, 3]) {
      const plan = { sampleRate: 7000, channelCount, frameCount: 3, sampleFormat, speakerMask: 7 };
      const levels = [-1, 0.25, 127 / 128];
      const frames = encodeFrames(
        Array(channelCount).fill(Float32Array.from(levels)),
        sampleFormat,
      );
      writeFileSync(path, Buffer.concat([wavHeader(plan), frames, wavTrailer(plan)]));
      const expected = levels.flatMap((level) => Array(channelCount).fill(level));
      expect([...soxSamples(path)]).toEqual(expected);
    }
  });
});

const DAMAGED = {
  'test-44100Hz-le-1ch-4bytes-early-eof.wav': 'cut short',
  'test-44100Hz-le-1ch-4bytes-early-eof-no-data.wav': 'no "data" chunk',
  'test-44100Hz-le-1ch-4bytes-incomplete-chunk.wav': 'no "fmt " chunk',
};

const LOW_24 = [-96, 23_052, 8_388_607, -8_360_672].map((level) => level / 2 ** 23);
const RAMP = [-1, -1, 0, -0.5, -0.5, 0, 0, 0, 0, 0.5, 0.5, 0, 1, 1, 0];

/** The first samples of the intact files that sox 14.4 refuses or misreads, from their bytes. */
const BEYOND_SOX = {
  // It takes these padded samples for packed ones, and these integers for floats.
  'pcmwaveformat-24bit-4byte-48kHz-stereo.wav': LOW_24,
  'test-8000Hz-le-3ch-5S-64bit.wav': RAMP,
  // It refuses the rest.
  'waveformatextensible-24bit-4byte-48kHz-stereo.wav': LOW_24,
  'nonstandard-02.wav': [19, -229_373, 33_587_161, -2_147_483_497].map((level) => level / 2 ** 31),
  'test-44100Hz-be-1ch-4bytes.wav': [0x91_8a7b / 2 ** 31],
  'test-1234Hz-le-1ch-10S-20bit-extra.wav': [0x7f_fff0 / 2 ** 23, -0x7f_fff0 / 2 ** 23],
  'test-8000Hz-le-3ch-5S-36bit.wav': RAMP,
  'test-8000Hz-le-3ch-5S-45bit.wav': RAMP,
  'test-8000Hz-le-3ch-5S-53bit.wav': RAMP,
  'test-8000Hz-le-4ch-9S-12bit.wav': [0, 0, 0, 0, 0x5a80 / 2 ** 15, 0x7ff0 / 2 ** 15],
  'test-8000Hz-le-5ch-9S-5bit.wav': [0, 0, 0, 0, 0, 88 / 128, 120 / 128],
};

describe.skipIf(!corpus)('the corpus', () => {
  const files = wavsIn('wav').map((path) => ({ path, name: basename(path) }));
  const named = (table) => files.filter(({ name }) => name in table);
  const others = files.filter(({ name }) => !(name in DAMAGED || name in BEYOND_SOX));

  test('holds sounds', () => {
    expect(others.length).toBeGreaterThan(0);
    expect(wavsIn('ta').length).toBeGreaterThan(0);
  });

  test.skipIf(!hasSox).for(others)('$name gives the samples that sox does', ({ path }) => {
    expectSame(ourSamples(path), soxSamples(path));
  });

  test.for(named(BEYOND_SOX))('$name gives its known samples', ({ path, name }) => {
    const samples = ourSamples(path);
    for (const [at, sample] of BEYOND_SOX[name].entries()) {
      expect(samples[at]).toBeCloseTo(sample, 7);
    }
  });

  test.for(named(DAMAGED))('$name is reported', ({ path, name }) => {
    const bytes = readFileSync(path);
    expect(() => inspectSound(bytes)).toThrow(InputError);
    expect(() => decodeSound(bytes)).toThrow(DAMAGED[name]);
    expect(faultInGame(bytes)).toMatch(DAMAGED[name]);
  });

  test.skipIf(!hasSox)("the mods' sounds match sox, and play in the game", () => {
    for (const path of wavsIn('ta')) {
      expectSame(ourSamples(path), soxSamples(path));
      expect(faultInGame(readFileSync(path)), path).toBeUndefined();
    }
  });
});
