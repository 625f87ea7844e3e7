// How stretched sound measures: pitch, purity, attacks, loudness and the stereo image.
import { describe, expect, test } from 'vitest';
import {
  centsOff,
  findBursts,
  levelDecibels,
  middle,
  purityDecibels,
  spectralErrorDecibels,
} from '../bench/stretch/measures.ts';
import { DilationCurve, stretch } from '../src/kit/stretch/index.ts';
import {
  bursts,
  chord,
  differenceOf,
  LOW_CHORD,
  noise,
  peakOf,
  RATE,
  signal,
  sine,
} from './support/signals.ts';

const mono = (samples, dilation, rate = RATE) => stretch([samples], rate, dilation)[0];
const between = (samples, from, to) => samples.subarray(from * RATE, to * RATE);
const hiss = noise(1, 7);

const HITS = {
  snare: (since) => 3 * Math.exp(-since / 0.03) * hiss[Math.round(since * RATE)],
  tick: (since) => 3 * Math.exp(-since / 0.002) * hiss[Math.round(since * RATE)],
  pluck: (since) => 0.6 * Math.exp(-since / 0.04) * sine(660, since),
  kick: (since) => 0.8 * Math.exp(-since / 0.05) * sine(90, since + 0.001),
};

describe.each([0.25, 0.5, 1.37, 2, 4, 10, 16])('at %f', (dilation) => {
  const seconds = Math.max(0.4, 1.6 / dilation);
  const leadSeconds = 0.1 / Math.min(1, dilation);

  test.each([41.2, 440, 9001])('%f Hz keeps its pitch and level', (hertz) => {
    const source = chord([hertz], seconds);
    const output = mono(source, dilation);
    expect(output.length).toBe(Math.round(source.length * dilation));
    expect(centsOff(output, RATE, hertz)).toBeLessThan(0.5);
    expect(peakOf(middle(output, RATE))).toBeCloseTo(0.6, 2);
  });

  test.each([[LOW_CHORD], [[82.4, 103.8, 123.5]], [[440, 466.2]]])('%j stays pure', (notes) => {
    const output = mono(chord(notes, seconds), dilation);
    expect(purityDecibels(output, RATE, notes)).toBeGreaterThan(33);
  });

  test('noise keeps its level throughout', () => {
    const source = noise(seconds);
    const output = mono(source, dilation);
    for (let from = 0; from < output.length / RATE - 0.2; from += 0.2) {
      const change = levelDecibels(between(output, from, from + 0.2)) - levelDecibels(source);
      expect(Math.abs(change)).toBeLessThan(1);
    }
  });

  test('bursts 50 ms apart in the output each sound once, on time and as short as they were', () => {
    const centres = [0, 1, 2, 3, 4].map((index) => leadSeconds + (0.05 * index) / dilation);
    const source = bursts(centres, centres[4] + leadSeconds, 0.002);
    const [{ energy }] = findBursts(source, RATE, centres);
    const times = centres.map((centre) => centre * dilation);
    for (const [index, burst] of findBursts(mono(source, dilation), RATE, times).entries()) {
      expect(Math.abs(burst.seconds - times[index])).toBeLessThan(0.001);
      expect(burst.widthSeconds).toBeLessThan(0.002);
      expect(burst.energy / energy).toBeCloseTo(1, 1);
    }
  });

  test.each(Object.keys(HITS))('a %s starts on time, with nothing before it', (name) => {
    const hit = (time) => (time < leadSeconds ? 0 : HITS[name](time - leadSeconds));
    const source = signal(2 * leadSeconds, (time) => hit(time) + 0.02 * sine(3000, time) ** 3);
    const start = mono(source, dilation).findIndex((sample) => Math.abs(sample) > 0.1);
    expect(Math.abs(start / RATE - leadSeconds * dilation)).toBeLessThan(0.003);
  });

  test('a note that is cut off is full until its end, and silent after', () => {
    const source = signal(3 * leadSeconds, (time) =>
      time < 2 * leadSeconds ? sine(700, time) : 0,
    );
    const output = mono(source, dilation);
    const end = 2 * leadSeconds * dilation;
    expect(peakOf(between(output, end - 0.01, end - 0.006))).toBeGreaterThan(0.9);
    expect(peakOf(between(output, end + 0.006, 99))).toBeLessThan(0.1);
  });

  test('channels keep their relation: opposed, halved or silent', () => {
    const first = bursts([0.2], 0.3).map((sample, frame) => sample + 0.1 * hiss[frame]);
    const gains = [1, -1, 0.5, 0];
    const scaled = (samples) => gains.map((gain) => samples.map((sample) => gain * sample));
    const output = stretch(scaled(first), RATE, dilation);
    expect(peakOf(output[0])).toBeGreaterThan(0.6);
    for (const [channel, expected] of scaled(output[0]).entries()) {
      expect(differenceOf(output[channel], expected)).toBeLessThan(1e-6);
    }
  });
});

test('a different note on each side stays on its side', () => {
  const output = stretch([chord([330], 0.5), chord([392], 0.5)], RATE, 4);
  expect(purityDecibels(output[0], RATE, [330])).toBeGreaterThan(40);
  expect(purityDecibels(output[1], RATE, [392])).toBeGreaterThan(40);
});

test('bursts land on the integral of a curve', () => {
  const keys = [
    [0.3, 10],
    [0.4333, 1],
    [0.8, 0.25],
    [1.4, 16],
  ].map(([atSeconds, dilation]) => ({ atSeconds, dilation }));
  const curve = new DilationCurve(keys);
  const centres = [0.2, 0.3, 0.37, 0.44, 0.7, 1.1, 1.41];
  const times = centres.map((centre) => curve.outputSecondsAt(centre));
  const found = findBursts(mono(bursts(centres, 1.5), keys), RATE, times);
  expect(found.map(({ seconds }) => seconds)).toEqual(times.map((time) => expect.closeTo(time, 3)));
});

test.each([
  ['sawtooth', 41.2, (phase) => phase - 0.5],
  ['square wave', 55, (phase) => (phase < 0.5 ? 0.5 : -0.5)],
  ['train of narrow pulses', 110, (phase) => (phase < 0.02 ? 0.9 : 0)],
])('the corners of a %s are a pitch, not attacks', (_, hertz, wave) => {
  const source = signal(0.5, (time) => wave((time * hertz) % 1));
  const harmonics = Array.from({ length: 40 }, (_, index) => index * hertz);
  expect(purityDecibels(mono(source, 4), RATE, harmonics)).toBeGreaterThan(8);
});

test('a long run of high pips is a rattle, and is spread out', () => {
  const centres = Array.from({ length: 30 }, (_, index) => 0.1 + index * 0.0125);
  const times = centres.map((centre) => 4 * centre);
  const found = findBursts(mono(bursts(centres, 0.6), 4), RATE, times);
  expect(Math.max(...found.map(({ widthSeconds }) => widthSeconds))).toBeLessThan(0.003);
});

test('a gliding voice keeps its spectrum', () => {
  const source = signal(0.6, (time) => {
    const periods = 120 * time + 0.8 * sine(3, time);
    const harmonics = [1, 2, 3, 4, 5, 6].map((number) => sine(number, periods) / number);
    return 0.3 * sine(2.5, time) ** 2 * harmonics.reduce((sum, value) => sum + value);
  });
  expect(spectralErrorDecibels(source, mono(source, 10), RATE, 10)).toBeLessThan(-15);
});

test.each([8000, 11_025, 22_050, 32_000, 44_100, 96_000, 192_000])('%i Hz works alike', (rate) => {
  const output = mono(chord(LOW_CHORD, 0.6, rate), 3, rate);
  expect(purityDecibels(output, rate, LOW_CHORD)).toBeGreaterThan(33);
  const click = new Float32Array(Math.round(0.2 * rate));
  click[Math.round(0.1 * rate)] = 0.8;
  const [burst] = findBursts(mono(click, 10, rate), rate, [1]);
  expect(Math.abs(burst.seconds - 1)).toBeLessThan(0.001);
  expect(burst.widthSeconds).toBeLessThan(0.001);
});
