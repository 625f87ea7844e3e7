import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encodeWav } from '../sound/index.ts';
import { decodeRecording, loudnessOf, matchLevel, readTake, toGameSound } from './index.ts';

// Each is 0.3 s of 440 Hz at half of full scale, in mono at 16 kHz.
const fixture = (ending) => readFileSync(`test/fixtures/recordings/tone.${ending}`);

const RATE = 22_050;
const wave = (seconds, at, rate = RATE) =>
  Float32Array.from({ length: Math.round(seconds * rate) }, (_, index) => at(index / rate));
const sine = (hertz, time) => Math.sin(2 * Math.PI * hertz * time);
const rms = (samples) => Math.sqrt(samples.reduce((sum, it) => sum + it * it, 0) / samples.length);
const peak = (samples) => samples.reduce((most, it) => Math.max(most, Math.abs(it)), 0);
const mono = (samples, sampleRate = RATE) => ({ sampleRate, channels: [samples] });
const takeOf = (samples) => readTake('take.wav', encodeWav(mono(samples)));

function noise() {
  let seed = 1;
  return () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2 ** 30 - 1;
  };
}

/** With a picture that is full of what looks like the start of a frame. */
function withId3(bytes) {
  const picture = Buffer.concat([fixture('mp3'), fixture('mp3')]);
  const size = [21, 14, 7, 0].map((shift) => (picture.length >> shift) & 127);
  const trailer = Buffer.from('TAG'.padEnd(128));
  return Buffer.concat([Buffer.from([73, 68, 51, 3, 0, 0, ...size]), picture, bytes, trailer]);
}

function inWav(mp3) {
  const header = Buffer.from(encodeWav(mono(new Float32Array(), 16_000)));
  header.writeUInt32LE(36 + mp3.length, 4);
  header.writeUInt16LE(0x55, 20);
  header.writeUInt32LE(mp3.length, 40);
  return Buffer.concat([header, mp3]);
}

describe('decoding', () => {
  test.each([
    ...['mp3', 'ogg', 'opus', 'flac', 'oga'].map((ending) => [ending, fixture(ending)]),
    ['a tagged MP3', withId3(fixture('mp3'))],
    ['a twice tagged FLAC', withId3(withId3(fixture('flac')).subarray(0, -128))],
    ['an MP3 in a WAV', inWav(fixture('mp3'))],
  ])('%s keeps its length, pitch and level', async (_, bytes) => {
    const sound = await decodeRecording(bytes);
    const [samples] = (await toGameSound(sound)).channels;
    const rises = samples.filter((sample, at) => sample > 0.2 && samples[at - 1] <= 0.2).length;
    expect(sound.channels).toHaveLength(1);
    expect(Math.abs(samples.length / RATE - 0.3)).toBeLessThan(0.01);
    expect(Math.abs(rises - 132)).toBeLessThan(3);
    expect(rms(samples)).toBeCloseTo(0.354, 1);
  });

  test('MP3 files that were joined end to end are both heard', async () => {
    const { channels } = await decodeRecording(Buffer.concat([fixture('mp3'), fixture('mp3')]));
    expect(channels[0].length / 16_000).toBeGreaterThan(0.6);
  });

  test.each(['mp3', 'ogg', 'opus', 'flac', 'oga'])(
    '%s that is cut short is refused',
    async (ending) => {
      for (const length of [6, 40, -150, -3]) {
        await expect(readTake('x.wav', fixture(ending).subarray(0, length))).rejects.toMatchObject({
          name: 'InputError',
          file: 'x.wav',
        });
      }
    },
  );

  test.each([
    [Buffer.from('\0\0\0\x1cftypM4A \0\0\0\0'), /M4A file.*convert it to WAV, MP3, Ogg or FLAC/],
    [Buffer.from('these are my notes'), /this is text/],
    [Buffer.alloc(0), /empty/],
    [Uint8Array.from({ length: 9000 }, (_, at) => (at * at) % 251), /not a WAV/],
    [encodeWav(mono(wave(1, () => 0.25))), /silent/],
    [encodeWav(mono(wave(1, noise()).map((it) => Math.round(it) / 128)), 8), /silent/],
    [encodeWav(mono(new Float32Array(901_000), 1000), 8), /limit of 15 minutes/],
  ])('what is no recording is refused: %#', async (bytes, message) => {
    await expect(readTake('x.mp3', bytes)).rejects.toThrow(message);
  });
});

describe('converting', () => {
  test.each([44_100, 48_000, 384_000])(
    'at %i Hz, 9 kHz stays and 13 kHz leaves no alias',
    async (rate) => {
      const levelOf = async (hertz) => {
        const { channels } = await toGameSound(
          mono(
            wave(0.2, (time) => sine(hertz, time), rate),
            rate,
          ),
        );
        expect(channels[0]).toHaveLength(4410);
        return 20 * Math.log10(rms(channels[0].subarray(500, -500)) * Math.SQRT2);
      };
      expect(await levelOf(9000)).toBeCloseTo(0, 1);
      expect(await levelOf(13_000)).toBeLessThan(-100);
    },
  );

  test('channels that would cancel are still heard, and an offset is removed', async () => {
    const channels = [1, -1].map((sign) => wave(0.5, (time) => 0.2 + sign * 0.4 * sine(300, time)));
    const { whole } = await readTake('x.wav', encodeWav({ sampleRate: RATE, channels }));
    expect(rms(whole)).toBeCloseTo(0.4 / Math.SQRT2, 3);
  });
});

describe('trimming', () => {
  const words = (time) =>
    (time > 1 && time < 1.3) || (time > 2 && time < 2.4) ? sine(300, time) : 0;

  test.each([
    ['clean', 0.5, 0],
    ['noisy', 0.5, 0.02],
    ['quiet', 0.004, 0.0002],
  ])('a %s take loses its ends and keeps its pause', async (_, gain, room) => {
    const hiss = noise();
    const { trimmed } = await takeOf(wave(3.4, (time) => gain * words(time) + room * hiss()));
    expect(trimmed.startSeconds).toBeGreaterThan(0.97);
    expect(trimmed.startSeconds).toBeLessThan(1);
    expect(trimmed.endSeconds).toBeGreaterThan(0.95);
    expect(trimmed.endSeconds).toBeLessThan(1);
    expect(peak([trimmed.samples[0], trimmed.samples.at(-1)])).toBe(0);
  });

  test('a soft start and a long tail stay', async () => {
    const envelope = (time) => (time < 0.4 ? 0.02 : Math.min(1, 10 ** (-2 * (time - 0.6))));
    const line = (time) => (time < 0 || time > 1.7 ? 0 : 0.8 * envelope(time) * sine(300, time));
    const { trimmed } = await takeOf(wave(2.7, (time) => line(time - 0.5)));
    expect(trimmed.samples.length / RATE).toBeCloseTo(1.74, 1);
  });

  test('a slow fade with no silence around it is not taken for noise', async () => {
    const { trimmed } = await takeOf(
      wave(4, (time) => (1 - Math.abs(time - 2) / 2) * sine(300, time)),
    );
    expect(trimmed.samples.length / RATE).toBeGreaterThan(3.98);
  });

  test('the click of the button that stopped the recording goes', async () => {
    const hiss = noise();
    const click = (time) => (time > 3.2 && time < 3.21 ? 0.08 : 0.002);
    const { trimmed } = await takeOf(wave(3.4, (time) => words(time) / 2 + click(time) * hiss()));
    expect(trimmed.endSeconds).toBeGreaterThan(0.95);
  });
});

describe('level', () => {
  const spiked = (height) => wave(1, (time) => 0.05 * sine(300, time)).fill(height, 9000, 9003);

  test('pauses do not count', () => {
    const paused = wave(3, (time) => (time < 1 ? 0.1 * sine(300, time) : 0));
    expect(loudnessOf(mono(paused))).toBeCloseTo(-23, 1);
  });

  test('one peak does not hold the level down, and does not clip', () => {
    const { samples } = matchLevel(spiked(0.2), -12);
    expect(loudnessOf(mono(samples))).toBeCloseTo(-12, 0);
    expect(peak(samples)).toBeLessThan(0.97);
  });

  test('a level that would take more than 6 dB off the peaks is not reached', () => {
    const { samples, gainDecibels, decibels } = matchLevel(spiked(0.966), -12);
    expect(gainDecibels).toBeCloseTo(6, 1);
    expect(decibels).toBeLessThan(-22);
    expect(peak(samples)).toBeLessThan(0.97);
  });
});
