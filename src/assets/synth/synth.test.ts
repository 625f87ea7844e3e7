// @module-tag slow
import { describe, expect, test } from 'vitest';
import { LOUDNESS } from './catalogue.ts';
import { isMusic, SOUND_STEMS, synthesise } from './index.ts';
import { TUNES } from './music/index.ts';
import { lengthSeconds } from './music/score.ts';
import { loudnessOf } from './toolkit/index.ts';
import { CHARACTERS } from './voices/index.ts';

const peakOf = (samples) => samples.reduce((peak, value) => Math.max(peak, Math.abs(value)), 0);
const isLoop = (stem) =>
  /^(engine|tyres|ambience)-|^(scrape|boosting|rotor|slipstream|wind|crowd)$/.test(stem);

/** The step from a loop's end to its start, against the largest step inside it. */
function seamOf(samples) {
  const steps = samples.map((value, index) => value - samples.at(index - 1));
  return Math.abs(steps[0]) / peakOf(steps.subarray(1));
}

test('every sound is audible, unclipped, unlike the others, and starts and ends without a click', () => {
  const prints = new Set();
  const stems = SOUND_STEMS.filter((stem) => !isMusic(stem));
  for (const stem of stems) {
    const [samples] = synthesise(stem).channels;
    expect(peakOf(samples), stem).toBeGreaterThan(0.2);
    expect(peakOf(samples), stem).toBeLessThan(0.9);
    if (isLoop(stem)) expect(seamOf(samples), stem).toBeLessThan(1);
    else expect(peakOf([samples[0], samples.at(-1)]), stem).toBeLessThan(0.01);
    prints.add(`${samples.length} ${samples[500]}`);
  }
  expect(prints.size).toBe(stems.length);
});

test('a sound is the same every time, and an unknown one is nothing', () => {
  expect(synthesise('splash')).toEqual(synthesise('splash'));
  expect(synthesise('constructor')).toBeUndefined();
});

test('every driver has the same lines', () => {
  const lines = Object.keys(CHARACTERS).map((driver) =>
    SOUND_STEMS.filter((stem) => stem.startsWith(`${driver}-`))
      .map((stem) => stem.slice(driver.length))
      .join(),
  );
  expect([lines.length, new Set(lines).size]).toEqual([10, 1]);
});

describe.each(Object.keys(TUNES))('%s', (stem) => {
  test('is a stereo loop of its written length, as loud as the other tunes', () => {
    const { sampleRate, channels } = synthesise(stem);
    expect(channels[0].length / sampleRate).toBeCloseTo(lengthSeconds(TUNES[stem]), 3);
    expect(channels[0][100_000]).not.toBe(channels[1][100_000]);
    for (const samples of channels) {
      expect(peakOf(samples)).toBeLessThan(0.9);
      expect(seamOf(samples)).toBeLessThan(0.5);
      expect(loudnessOf(samples, Infinity) / LOUDNESS.music).toBeCloseTo(1, 0.5);
    }
  });
});
