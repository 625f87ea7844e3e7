import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../base/text/index.ts';
import {
  decodeFrames,
  decodeSound,
  encodeFrames,
  encodeWav,
  faultInGame,
  inspectSound,
  readSoundLayout,
  sampleFormatFor,
  toMono,
  wavHeader,
  wavTrailer,
} from './index.ts';

const settings = { seed: 1, numRuns: 300 };

const join = (...parts) =>
  Buffer.concat(
    parts.map((part) =>
      typeof part === 'string' ? Buffer.from(part, 'latin1') : Buffer.from(part),
    ),
  );
const shorts = (...values) => new Uint8Array(Uint16Array.from(values).buffer);
const longs = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
const chunk = (id, body, size = body.length) => join(id, longs(size), body);
const riff = (...chunks) => chunk('RIFF', join('WAVE', ...chunks));
const patched = (file, offset, bytes) =>
  join(file.subarray(0, offset), bytes, file.subarray(offset + bytes.length));

function format({ tag = 1, channels = 1, rate = 7000, bits = 16, block = 0, extra = [] } = {}) {
  const align = block || channels * Math.ceil(bits / 8);
  const fields = [shorts(tag, channels), longs(rate, rate * align), shorts(align, bits), extra];
  return chunk('fmt ', join(...fields));
}
const extensible = (tag, validBits) =>
  join(shorts(22, validBits), longs(0, tag), Buffer.from('00001000800000aa00389b71', 'hex'));
const wav = (options, samples) => riff(format(options), chunk('data', samples));
const digi = (rate, samples) =>
  patched(join('DIGI....HSHD', new Uint8Array(20), 'SDAT....', samples), 22, longs(rate));
const rf64 = (dataBytes) =>
  join(
    chunk('RF64', 'WAVE', -1),
    chunk('ds64', longs(dataBytes && 76, 0, dataBytes, 0, 0, 0, 0)),
    format(),
    chunk('data', HALVES, -1),
  );

/** The samples 0.5 and -0.5. */
const HALVES = shorts(0x4000, 0xc000);
const DATA = chunk('data', HALVES);
const PLAIN = riff(format(), DATA);
const RIFX = join(
  'RIFX\0\0\0\x28WAVEfmt \0\0\0\x10',
  [0, 1, 0, 1, 0, 0, 0x1b, 0x58, 0, 0, 0x36, 0xb0, 0, 2, 0, 16],
  'data\0\0\0\x04\x40\0\xc0\0',
);
const MP3_FRAME = join([0xff, 0xfb, 0x90, 0x64], new Uint8Array(413));
const MP3 = join(...Array(5).fill(MP3_FRAME));
const ID3 = 'ID3\x03\0\0\0\0\0\x02..';
const floats = (Type, ...values) => new Uint8Array(Type.of(...values).buffer);
const samplesOf = (file) => decodeSound(file).channels.map((channel) => [...channel]);

/** Files that all hold HALVES at 7000 Hz, and what the game makes of each. */
const SAME_SOUND = [
  ['16 bits', PLAIN, undefined],
  ['8 bits', wav({ bits: 8 }, [192, 64]), undefined],
  ['DIGI', digi(7000, [192, 64]), undefined],
  ['extensible', wav({ tag: 0xfffe, extra: extensible(1, 16) }, HALVES), undefined],
  ['a wrong block size', wav({ block: 4 }, HALVES), undefined],
  ['samples before the format', riff(DATA, format()), undefined],
  ['a second data chunk', riff(format(), DATA, chunk('data', 'xx')), undefined],
  ['a broken chunk at the end', join(PLAIN, chunk('LIST', 'x', 999)), undefined],
  ['an odd chunk with no pad', riff(chunk('LIST', 'odd'), format(), DATA), undefined],
  ['a RIFF size too large', patched(PLAIN, 4, longs(9999)), undefined],
  ['a RIFF size that ends in the samples', patched(PLAIN, 4, longs(37)), undefined],
  ['a RIFF size too small', patched(PLAIN, 4, longs(28)), /RIFF size .* "data".*silence/],
  ['a padded odd chunk', riff(format(), chunk('LIST', 'odd'), [0], DATA), /pad .* "LIST".*silence/],
  ['a space for a pad', riff(chunk('note', 'odd'), ' ', format(), DATA), /pad .* "fmt "/],
  ['12 bits', wav({ bits: 12 }, HALVES), /12 bits.*some sound devices/],
  ['24 bits', wav({ bits: 24 }, [0, 0, 0x40, 0, 0, 0xc0]), /24 bits/],
  ['24 bits low in 32', wav({ bits: 24, block: 4 }, longs(0x40_0000, -0x40_0000)), /24 bits/],
  ['24 bits high in 32', wav({ bits: 24, block: 4 }, longs(1 << 30, -1 << 30)), /24 bits/],
  ['36 bits', wav({ bits: 36 }, [0, 0, 0, 0, 0x40, 0, 0, 0, 0, 0xc0]), /36 bits/],
  ['floats', wav({ tag: 3, bits: 32 }, floats(Float32Array, 0.5, -0.5)), /32-bit float.*noise/],
  [
    'extensible doubles',
    wav({ tag: 0xfffe, bits: 64, extra: extensible(3, 64) }, floats(Float64Array, 0.5, -0.5)),
    /64-bit float.*noise/,
  ],
  ["ffmpeg's unknown length", patched(patched(PLAIN, 4, longs(-1)), 40, longs(-1)), /pipe/],
  ["sox's unknown length", patched(PLAIN, 40, longs(0x7fff_f000)), /pipe/],
  ['a header never finished', patched(patched(PLAIN, 4, longs(36)), 40, longs(0)), /no samples/],
  ['RIFX', RIFX, /RIFX.*noise/],
  ['RF64', rf64(4), /RF64.*noise/],
  ['RF64 from a pipe', rf64(0), /RF64.*noise/],
  ['an ID3 tag in front', join(ID3, PLAIN), /ID3.*noise/],
];

const IMA = wav({ tag: 17, bits: 4, block: 8 }, [100, 0, 0, 0, 0x77, 0x0f, 0, 0]);
const MICROSOFT = wav({ tag: 2, bits: 4, block: 8 }, join([1], shorts(16, 200, 100), [0x1f]));

describe('reading', () => {
  test.each(SAME_SOUND)('%s', (_, file, fault) => {
    expect(samplesOf(file)).toEqual([[0.5, -0.5]]);
    expect(inspectSound(file)).toMatchObject({ sampleRate: 7000, channelCount: 1, frameCount: 2 });
    expect(faultInGame(file)).toEqual(fault && expect.stringMatching(fault));
  });

  test.each([
    ['mu-law', wav({ tag: 7, bits: 8 }, [0xff, 0x7f, 0x80, 0x00]), [0, 0, 32_124, -32_124]],
    ['A-law', wav({ tag: 6, bits: 8 }, [0xd5, 0x55, 0xaa, 0x2a]), [8, -8, 32_256, -32_256]],
    ['IMA ADPCM', IMA, [100, 111, 141, 78, 87, 95, 102, 108, 114]],
    ['Microsoft ADPCM', MICROSOFT, [100, 200, 316, 416]],
  ])('%s', (encoding, file, expected) => {
    expect(samplesOf(file)).toEqual([expected.map((sample) => sample / 32_768)]);
    expect(inspectSound(file).encoding).toBe(encoding);
    expect(faultInGame(file)).toMatch(`${encoding}, which the game takes for PCM`);
  });

  test('a fact chunk trims the last ADPCM block, and is otherwise ignored', () => {
    const stating = (frames) => riff(chunk('fact', longs(frames)), IMA.subarray(12));
    const counts = [5, 0, 4e9].map((frames) => inspectSound(stating(frames)).frameCount);
    expect(counts).toEqual([5, 9, 9]);
  });

  test('raw and DIGI sounds have the rates that the game gives them', () => {
    expect(inspectSound(new Uint8Array(22_050).fill(128))).toEqual({
      kind: 'raw',
      encoding: '8-bit PCM',
      sampleRate: 11_025,
      channelCount: 1,
      bitsPerSample: 8,
      frameCount: 22_050,
      seconds: 2,
    });
    expect(samplesOf(Uint8Array.of(0, 128, 192))).toEqual([[-1, 0, 0.5]]);
    expect(inspectSound(digi(11_000, [1]))).toMatchObject({ kind: 'digi', sampleRate: 11_025 });
  });

  test('floats stay finite and within full scale', () => {
    const file = wav({ tag: 3, bits: 64 }, floats(Float64Array, NaN, Infinity, -1e300, 0.5));
    expect(samplesOf(file)).toEqual([[0, 1, -1, 0.5]]);
  });

  test('floats past full scale are turned down as a whole, and it says how far', () => {
    const file = wav({ tag: 3, bits: 32 }, floats(Float32Array, 0.5, 2, -4, Infinity));
    expect(samplesOf(file)).toEqual([[0.125, 0.5, -1, 0.25]]);
    expect(decodeSound(file).loweredDecibels).toBeCloseTo(12.04, 2);
  });

  test('a sound may be empty or have many channels, though not in the game', () => {
    const empty = riff(format(), chunk('data', ''), chunk('LIST', 'INFO'));
    expect(samplesOf(empty)).toEqual([[]]);
    expect(faultInGame(empty)).toMatch('no samples');
    const wide = wav({ bits: 8, channels: 3 }, [0, 128, 192, 64]);
    expect(samplesOf(wide)).toEqual([[-1], [0], [0.5]]);
    expect(faultInGame(wide)).toMatch('3 channels');
  });

  test.each([
    ['is empty', ''],
    ['cut short', PLAIN.subarray(0, 10)],
    ['cut short', PLAIN.subarray(0, -1)],
    ['holds 4 of its 1000000000 bytes', patched(PLAIN, 40, longs(1e9))],
    ['overwritten', patched(PLAIN, 0, '\0\0')],
    ['no "fmt " chunk', riff(DATA)],
    ['no "data" chunk', riff(format())],
    ['runs past the end', riff(chunk('LIST', 'xx', 999), format(), DATA)],
    ['14 of the 16 bytes', riff(chunk('fmt ', new Uint8Array(14)), DATA)],
    ['over 10000 chunks', riff(new Uint8Array(100_000))],
    ['channel count is 0', wav({ channels: 0 }, HALVES)],
    ['channel count is 65535', wav({ channels: 65_535 }, HALVES)],
    ['sample rate is 0', wav({ rate: 0 }, HALVES)],
    ['sample rate is 0', digi(0, [1])],
    ['DIGI header', digi(7000, []).subarray(0, 30)],
    ['0-bit PCM', wav({ bits: 0 }, HALVES)],
    ['samples are MP3', wav({ tag: 85 }, MP3)],
    ['no room', wav({ tag: 17, bits: 4, block: 3 }, HALVES)],
    ['unknown step', patched(IMA, 46, [89])],
    ['unknown predictor', patched(MICROSOFT, 44, [7])],
    ['an MP3 file', MP3],
    ['an MP3 file', join(new Uint8Array(99), MP3_FRAME, MP3_FRAME)],
    ['an MP3 file', join(ID3, 'anything')],
    ['an Ogg file', 'OggS\0\x02'],
    ['a FLAC file', join(ID3, 'fLaC\0')],
    ['an AIFF file', 'FORM\0\0\n\0AIFFCOMM'],
    ['an AVI film', 'RIFF\0\0\0\0AVI LIST'],
    ['a web page', '\xef\xbb\xbf\r\n<!DOCTYPE html>'],
    ['git lfs pull', 'version https://git-lfs.github.com/spec/v1\n'],
    ['this is text', '404: Not Found'],
  ])('refuses with "%s"', (cause, bytes) => {
    expect(() => decodeSound(join(bytes))).toThrow(InputError);
    expect(() => decodeSound(join(bytes))).toThrow(cause);
    expect(faultInGame(join(bytes))).toMatch(/(silence|noise|devices); /);
  });

  test('raw sounds are not taken for MP3 or text', () => {
    const isRaw = (bytes) => inspectSound(bytes).kind === 'raw' && faultInGame(bytes) === undefined;
    expect(isRaw(join(MP3_FRAME, new Uint8Array(2000).fill(128)))).toBe(true);
    // A tone that starts like a frame, and whose period divides that frame's length.
    const period = MP3_FRAME.subarray(0, 417 / 3);
    expect(isRaw(join(...Array(30).fill(period)))).toBe(true);
    for (let level = 0; level < 256; level++) {
      expect(isRaw(new Uint8Array(600).fill(level))).toBe(true);
    }
    const tone = fc.tuple(fc.integer({ min: 2, max: 500 }), fc.integer({ min: 1, max: 200 }));
    const isRawTone = ([frames, peak]) => {
      const level = (_, frame) => 127 + peak * Math.cos((2 * Math.PI * frame) / frames);
      return isRaw(new Uint8Array(Uint8ClampedArray.from({ length: 3000 }, level)));
    };
    fc.assert(fc.property(tone, isRawTone), settings);
  });
});

describe('writing', () => {
  test('encodeWav writes the plain 44-byte header, and pads odd data after it', () => {
    const sound = { sampleRate: 7000, channels: [Float32Array.of(0.5, -0.5)] };
    expect(join(encodeWav(sound))).toEqual(PLAIN);
    const loud = { sampleRate: 7000, channels: [Float32Array.of(1, -Infinity, NaN)] };
    const expected = riff(format({ bits: 8 }), chunk('data', [255, 0, 128]), [0]);
    expect(join(encodeWav(loud, 8))).toEqual(expected);
    expect(faultInGame(expected)).toBeUndefined();
  });

  test('encodeWav turns a sound that passes full scale down, on all channels alike', () => {
    const channels = [Float32Array.of(-2, 1.5), Float32Array.of(0.5, 1)];
    expect(samplesOf(encodeWav({ sampleRate: 8000, channels }))).toEqual([
      [-1, 0.75],
      [0.25, 0.5],
    ]);
  });

  test('refuses what a header cannot hold', () => {
    const one = new Float32Array(1);
    expect(() => encodeWav({ sampleRate: 8000, channels: [] })).toThrow('channel count is 0');
    expect(() => encodeWav({ sampleRate: 0.5, channels: [one] })).toThrow('sample rate is 0.5');
    const uneven = { sampleRate: 8000, channels: [one, new Float32Array(2)] };
    expect(() => encodeWav(uneven)).toThrow('differ in length');
  });

  test('toMono takes the mean', () => {
    const channels = [Float32Array.of(1, 0.5), Float32Array.of(0, -0.5)];
    expect(toMono({ sampleRate: 8000, channels })).toEqual({
      sampleRate: 8000,
      channels: [Float32Array.of(0.5, 0)],
    });
  });

  test('a sound written in blocks reads back within a step, in every format', () => {
    const steps = { pcm8: 2 ** -7, pcm16: 2 ** -15, pcm24: 2 ** -23, pcm32: 2 ** -31, float32: 0 };
    const plans = fc.record({
      sampleRate: fc.integer({ min: 1, max: 384_000 }),
      channelCount: fc.integer({ min: 1, max: 6 }),
      sampleFormat: fc.constantFrom(...Object.keys(steps)),
      speakerMask: fc.constantFrom(0, 63),
    });
    const signals = fc.float32Array({ min: -1, max: 1, noNaN: true, maxLength: 40 });
    const readsBack = (shape, signal, cut) => {
      const { sampleRate, channelCount, sampleFormat, speakerMask } = shape;
      const plan = { ...shape, frameCount: signal.length };
      const channels = Array.from({ length: channelCount }, (_, index) =>
        signal.map((sample) => sample / (index + 1)),
      );
      const block = (start, end) =>
        encodeFrames(
          channels.map((channel) => channel.subarray(start, end)),
          sampleFormat,
        );
      const file = join(wavHeader(plan), block(0, cut), block(cut), wavTrailer(plan));
      expect(file.readUint32LE(4) + 8).toBe(file.length);
      const layout = readSoundLayout(reusingReader(file), file.length);
      expect(layout).toMatchObject({ sampleRate, channelCount, frameCount: signal.length });
      expect(layout.speakerMask).toBe(channelCount > 2 ? speakerMask : 0);
      expect(sampleFormatFor(layout)).toBe(sampleFormat);
      const errors = samplesOf(file).flatMap((channel, index) =>
        channel.map((sample, frame) => Math.abs(sample - channels[index][frame])),
      );
      expect(Math.max(0, ...errors)).toBeLessThanOrEqual(steps[sampleFormat]);
    };
    fc.assert(fc.property(plans, signals, fc.nat(40), readsBack), settings);
  });

  test.each([8, 16])('every %i-bit sample survives decoding and encoding', (bits) => {
    const levels = Uint16Array.from({ length: 65_536 }, (_, level) => level);
    const file = wav({ bits, channels: 2 }, new Uint8Array(levels.buffer));
    expect(file.equals(encodeWav(decodeSound(file), bits))).toBe(true);
  });
});

/** Spoils what it gave last, as a reader with one buffer does. */
function reusingReader(file) {
  let last = new Uint8Array();
  return (offset, length) => {
    last.fill(0xee);
    last = Uint8Array.from(file.subarray(offset, offset + length));
    return last;
  };
}

describe('streaming', () => {
  test('any range of frames is that part of the whole', () => {
    const options = fc.record({
      channels: fc.integer({ min: 1, max: 3 }),
      coding: fc.constantFrom(
        { bits: 8 },
        { bits: 24 },
        { tag: 17, bits: 4, block: 24 },
        { tag: 2, bits: 4, block: 24 },
      ),
    });
    // Bytes under 7 are valid wherever they fall in an ADPCM header.
    const data = fc.uint8Array({ max: 6, maxLength: 200, size: 'max' });
    const matches = ({ channels, coding }, bytes, first, count) => {
      const file = wav({ channels, ...coding }, bytes);
      const read = reusingReader(file);
      expect(decodeFrames(read, readSoundLayout(read, file.length), first, count)).toEqual(
        decodeSound(file).channels.map((channel) => channel.slice(first, first + count)),
      );
    };
    fc.assert(fc.property(options, data, fc.nat(100), fc.nat(100), matches), settings);
  });

  test.each([
    [2 ** 29 + 2 ** 20, 'RIFF'],
    [2 ** 31, 'RF64'],
  ])('a file of %i stereo frames is %s, and is read only where asked', (frameCount, container) => {
    const plan = { sampleRate: 48_000, channelCount: 2, frameCount, sampleFormat: 'pcm16' };
    const header = join(wavHeader(plan));
    expect(header.toString('latin1', 0, 4)).toBe(container);
    const fileBytes = header.length + frameCount * 4;
    const read = (offset, length) => {
      expect(length).toBeLessThan(100);
      return offset === fileBytes - 4 ? HALVES : header.subarray(offset, offset + length);
    };
    const layout = readSoundLayout(read, fileBytes);
    expect(layout.frameCount).toBe(frameCount);
    const last = decodeFrames(read, layout, frameCount - 1, 9);
    expect(last).toEqual([Float32Array.of(0.5), Float32Array.of(-0.5)]);
    expect(() => decodeFrames(read, layout, 0, frameCount)).toThrow('too many to hold');
    expect(() => decodeFrames(read, layout, 99, 1)).toThrow('got shorter');
  });
});

test('a mutated file is refused, or gives finite samples in proportion to its size', () => {
  const files = fc.constantFrom(...SAME_SOUND.map(([, file]) => file), IMA, MICROSOFT, MP3);
  const junk = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 4 }),
    fc.constantFrom(0, 1, 0xffff, 0x7fff_ffff, 0xffff_fff7, -1).map((size) => longs(size)),
  );
  const edit = fc.tuple(fc.nat(90), fc.nat(4), junk);
  const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
  const outcomes = { decoded: 0, refused: 0 };
  const survives = (file, changes, length) => {
    let bytes = file;
    for (const [offset, removed, added] of changes) {
      // Mostly overwrite, since a shift ruins all that follows it.
      const resume = offset + (removed < 2 ? removed : added.length);
      bytes = join(bytes.subarray(0, offset), added, bytes.subarray(resume));
    }
    bytes = bytes.subarray(0, length);
    const fault = faultInGame(bytes);
    if (fault !== undefined && !/^[ -~]+; [ -~]+$/.test(fault)) return false;
    try {
      const { frameCount, channelCount } = inspectSound(bytes);
      if (frameCount * channelCount > 2 * bytes.length) return false;
      const isSound = (channel) =>
        channel.length === frameCount && channel.every((sample) => Math.abs(sample) <= 1);
      outcomes.decoded++;
      return decodeSound(bytes).channels.every(isSound);
    } catch (error) {
      outcomes.refused++;
      return error instanceof InputError;
    }
  };
  fc.assert(fc.property(files, edits, fc.nat(500), survives), { seed: 1, numRuns: 10_000 });
  expect(Math.min(outcomes.decoded, outcomes.refused)).toBeGreaterThan(1000);
});
