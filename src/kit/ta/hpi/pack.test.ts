import { inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { fileOf } from '../source.ts';
import { openArchive, packArchive } from './index.ts';
import { unpackLz77 } from './lz77.ts';

const RUNS = { seed: 1997, numRuns: 60 };

// A second reader of version 1, which shares no code with ours. It keeps a real ring as the game
// does, and insists on all that any reader is known to need.

function strictLz77(payload) {
  const ring = new Uint8Array(4096);
  const output = [];
  const put = (byte) => {
    ring[output.push(byte) & 4095] = byte;
  };
  for (let at = 0; ; ) {
    const flags = payload.readUInt8(at++);
    for (let bit = 0; bit < 8; bit++) {
      if (((flags >> bit) & 1) === 0) {
        put(payload.readUInt8(at++));
        continue;
      }
      const match = payload.readUInt16LE(at);
      at += 2;
      if (match >> 4 === 0) {
        expect(payload.length - at, 'the spare byte after the end mark').toBe(1);
        return Buffer.from(output);
      }
      const distance = (output.length + 1 - (match >> 4)) & 4095;
      if (distance === 0 || distance > output.length) throw new Error(`a distance of ${distance}`);
      for (let step = 0; step < (match & 15) + 2; step++) put(ring[((match >> 4) + step) & 4095]);
    }
  }
}

function strictChunk(chunk, method, size) {
  const stored = chunk.subarray(19);
  expect([chunk.toString('latin1', 0, 4), chunk[4], chunk[5]]).toEqual(['SQSH', 2, method]);
  expect([7, 11, 15].map((at) => chunk.readUInt32LE(at))).toEqual([
    stored.length,
    size,
    stored.reduce((sum, byte) => sum + byte, 0),
  ]);
  const payload = chunk[6] ? stored.map((byte, index) => (byte - index) ^ index) : stored;
  return method === 1 ? strictLz77(payload) : inflateSync(payload);
}

function strictRead(archive) {
  const raw = Buffer.from(archive);
  expect(raw.toString('latin1', 0, 8)).toBe('HAPI\0\0\x01\0');
  expect(raw.toString('latin1', raw.length - 36)).toBe('Copyright 1997 Cavedog Entertainment');
  const key = raw.readUInt32LE(12);
  const mask = ((key << 2) | (key >> 6)) & 255;
  const clear = raw.map((byte, at) => (key === 0 || at < 20 ? byte : byte ^ mask ^ at));
  const directory = clear.subarray(0, clear.readUInt32LE(8));
  const files = [];
  // The data follows the directory without a gap, in the directory's order.
  let end = directory.length;
  const take = (length) => {
    end += length;
    return clear.subarray(end - length, end);
  };
  const readFile = (record) => {
    const [size, method] = [directory.readUInt32LE(record + 4), directory.readUInt8(record + 8)];
    expect(directory.readUInt32LE(record)).toBe(end);
    if (method === 0) return take(size);
    const lengths = Array.from({ length: Math.ceil(size / 65536) }, () => take(4).readUInt32LE());
    return Buffer.concat(
      lengths.map((length, index) =>
        strictChunk(take(length), method, Math.min(65536, size - index * 65536)),
      ),
    );
  };
  const visit = (node, prefix) => {
    for (let index = 0; index < directory.readInt32LE(node); index++) {
      const entry = directory.readUInt32LE(node + 4) + 9 * index;
      const [name, record] = [directory.readUInt32LE(entry), directory.readUInt32LE(entry + 4)];
      const path = prefix + directory.toString('latin1', name, directory.indexOf(0, name));
      if (directory[entry + 8] === 1) visit(record, `${path}/`);
      else files.push(fileOf(path, readFile(record)));
    }
  };
  visit(raw.readUInt32LE(16), '');
  expect(end).toBe(raw.length - 36);
  return files;
}

const contentsOf = (files) =>
  Object.fromEntries(files.map((file) => [file.path, Buffer.from(file.read()).toString('base64')]));

/** Lengths and repeats that fall on the edges of the ring and of a chunk. */
const content = fc
  .record({
    length: fc.oneof(
      fc.nat(300),
      fc.constantFrom(0, 4095, 4096, 4097, 65535, 65536, 65537, 140000),
    ),
    period: fc.constantFrom(1, 2, 17, 18, 4094, 4095, 4096, 4097, 1e9),
    letters: fc.constantFrom(1, 2, 16, 256),
    seed: fc.nat(),
  })
  .map(({ length, period, letters, seed }) => {
    const bytes = new Uint8Array(length);
    let state = seed;
    for (let at = 0; at < length; at++) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      bytes[at] = at < period ? (state >>> 24) % letters : bytes[at - period];
    }
    return bytes;
  });
const path = fc
  .tuple(
    fc.constantFrom('', 'units/', 'Sounds/', 'Sounds/de ep/'),
    fc.stringMatching(/^[A-Zé_ ]{0,8}\d\.wav$/),
  )
  .map((parts) => parts.join(''));
const tree = fc
  .dictionary(path, content, { maxKeys: 4 })
  .map((contents) => Object.entries(contents).map((entry) => fileOf(...entry)));
const settings = fc.record({
  key: fc.oneof(fc.constant(0), fc.nat(254)),
  scramble: fc.boolean(),
  level: fc.integer({ min: 1, max: 9 }),
});

describe.for(['none', 'lz77', 'zlib'])('with the method %s', (method) => {
  test.for([1, 2])('version %i gives back what was packed', (version) => {
    fc.assert(
      fc.property(tree, settings, (files, options) => {
        const archive = openArchive(packArchive(files, { ...options, version, method }));
        expect(contentsOf(archive.files)).toEqual(contentsOf(files));
      }),
      RUNS,
    );
  });

  test('a strict reader agrees with every byte', () => {
    fc.assert(
      fc.property(tree, settings, (files, options) => {
        const read = strictRead(packArchive(files, { ...options, method }));
        expect(contentsOf(read)).toEqual(contentsOf(files));
      }),
      RUNS,
    );
  });
});

test("without Node's zlib, as in a browser, archives pass both ways", () => {
  const asInBrowser = (work) => {
    const spy = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
    try {
      return work();
    } finally {
      spy.mockRestore();
    }
  };
  fc.assert(
    fc.property(tree, fc.constantFrom(1, 2), (files, version) => {
      const pack = () => packArchive(files, { method: 'zlib', version });
      const [ours, theirs] = [pack(), asInBrowser(pack)];
      expect(contentsOf(openArchive(theirs).files)).toEqual(contentsOf(files));
      expect(asInBrowser(() => contentsOf(openArchive(ours).files))).toEqual(contentsOf(files));
    }),
    RUNS,
  );
});

test('the known vector of LZ77 is read and written', () => {
  const output = new Uint8Array(5);
  expect(unpackLz77(Buffer.from('064112000000', 'hex'), output)).toBe(true);
  expect(Buffer.from(output).toString()).toBe('AAAAA');
  const archive = Buffer.from(packArchive([fileOf('a', output)], { key: 0, trailer: false }));
  // The last byte is the spare one, a zero that is scrambled.
  expect(archive.subarray(-7).toString('hex')).toBe('06411206080a0c');
});

test('the order of the files makes no difference, and folders join whatever their case', () => {
  const files = ['units/b', 'Units/a', 'top'].map((name) => fileOf(name, Buffer.from(name)));
  expect(packArchive(files.toReversed())).toEqual(packArchive(files));
  expect(strictRead(packArchive(files)).map((file) => file.path)).toEqual([
    'top',
    'Units/a',
    'Units/b',
  ]);
});

test.for([
  [['a.wav', 'A.WAV'], {}, /clashes with/],
  [['a', 'A/b'], {}, /clashes with/],
  [['звук.wav'], {}, /Windows-1252, which lacks "з"/],
  [['../a'], {}, /could lead out/],
  [['a'.repeat(256)], {}, /255 bytes/],
  [[`${'a/'.repeat(65)}b`], {}, /64 levels/],
  [['a'], { key: 255 }, /0 to 254/],
  [['a'], { method: 'zip' }, /lz77, zlib or none/],
])('what could not be read back is not packed: %#', ([paths, options, cause]) => {
  const files = paths.map((name) => fileOf(name, new Uint8Array(1)));
  expect(() => packArchive(files, options)).toThrow(cause);
});
