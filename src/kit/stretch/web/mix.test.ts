import { expect, test } from 'vitest';
import { packClips } from './clips.ts';
import { mixSource } from './mix.ts';

const RATE = 10;

const bufferOf = (channels, sampleRate = RATE) => ({
  sampleRate,
  length: channels[0].length,
  duration: channels[0].length / sampleRate,
  numberOfChannels: channels.length,
  getChannelData: (channel) => Float32Array.from(channels[channel]),
});

function read(clips, startFrame, frameCount, rate = RATE) {
  const into = [0, 1].map(() => new Float32Array(frameCount).fill(99));
  mixSource(packClips(clips), rate).read(startFrame, into, frameCount);
  return into.map((samples) => [...samples].map((sample) => Math.round(sample * 1e4) / 1e4));
}

const counting = bufferOf([[1, 2, 3, 4]]);
const ones = bufferOf([[1, 1, 1, 1]]);

test('clips add up in their places, mono on both sides, with silence around', () => {
  const stereo = bufferOf([[10], [20]]);
  const clips = [{ buffer: counting }, { buffer: stereo, atSeconds: 0.2, gain: 0.5 }];
  expect(read(clips, -1, 6)).toEqual([
    [0, 1, 2, 8, 4, 0],
    [0, 1, 2, 13, 4, 0],
  ]);
});

test.each([
  ['is trimmed', { fromSeconds: 0.1, seconds: 0.2 }, [2, 3, 0, 0, 0, 0]],
  ['starts past its end', { fromSeconds: 9 }, [0, 0, 0, 0, 0, 0]],
  ['loops', { fromSeconds: 0.2, loop: true }, [3, 4, 1, 2, 3, 4]],
  ['is sped up', { speed: 2 }, [1, 3, 0, 0, 0, 0]],
  ['fades in', { buffer: ones, fadeInSeconds: 0.2 }, [0, 0.5, 1, 1, 0, 0]],
  ['fades out', { buffer: ones, fadeOutSeconds: 0.4 }, [1, 0.75, 0.5, 0.25, 0, 0]],
  ['is all fades', { buffer: ones, fadeInSeconds: 5, fadeOutSeconds: 5 }, [0, 0.5, 1, 0.5, 0, 0]],
])('a clip that %s', (_, clip, samples) => {
  expect(read([{ buffer: counting, ...clip }], 0, 6)[0]).toEqual(samples);
});

test('a sound at another rate keeps its pitch, however it is read', () => {
  const sine = (frame, rate) => Math.sin((2 * Math.PI * 440 * frame) / rate);
  const samples = Array.from({ length: 2205 }, (_, frame) => sine(frame, 22_050));
  const clips = [{ buffer: bufferOf([samples], 22_050), loop: true }];
  const mixed = [read(clips, 0, 777, 48_000)[0], read(clips, 777, 9000, 48_000)[0]].flat();
  const errors = mixed.map((sample, frame) => Math.abs(sample - sine(frame, 48_000)));
  expect(Math.max(...errors)).toBeLessThan(0.001);
});

test('surround sound keeps its centre', () => {
  const buffer = bufferOf([[1], [0], [1], [1], [0], [0]]);
  expect(read([{ buffer }], 0, 1)).toEqual([[expect.closeTo(1.71)], [expect.closeTo(0.71)]]);
});

test('a buffer is copied once, and a bad amount is named', () => {
  const [first, second] = packClips([{ buffer: ones }, { buffer: ones, atSeconds: 1 }]);
  expect(first.channels).toBe(second.channels);
  expect(() => packClips([{ buffer: ones, gain: Number.NaN }])).toThrow("a clip's gain must be");
});
