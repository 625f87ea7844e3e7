import fc from 'fast-check';
import { zlibSync } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { archiveOf } from '../../../../test/support/sources.ts';
import { InputError } from '../../../base/text/index.ts';
import { applyCipher } from './cipher.ts';
import { dangerInPath, openArchive } from './index.ts';

const CONTENTS = { 'a/one': 'first '.repeat(40), 'a/two': 'second '.repeat(40), empty: '' };
const textOf = (file) => Buffer.from(file.read()).toString();
const plain = (options) => Buffer.from(archiveOf(CONTENTS, { key: 0, ...options }));
/** In version 1, a name is followed by its node or its file record. */
const recordOf = (bytes, name) => bytes.indexOf(`${name}\0`, 20) + name.length + 1;
const chunkOf = (bytes, name) => bytes.readUInt32LE(recordOf(bytes, name)) + 4;

function changed(change, options) {
  const bytes = plain(options);
  change(bytes);
  return bytes;
}

/** Each level's two folders are one node, so a walk would double at every level. */
function doublingArchive(levels) {
  const bytes = Buffer.alloc(24 + 26 * levels + 8);
  plain().copy(bytes, 0, 0, 20);
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(24, 16);
  bytes.write('a\0b\0', 20);
  for (let node = 24; node < bytes.length - 8; node += 26) {
    bytes.writeUInt32LE(2, node);
    bytes.writeUInt32LE(node + 8, node + 4);
    for (const index of [0, 1]) {
      const entry = node + 8 + 9 * index;
      bytes.writeUInt32LE(20 + 2 * index, entry);
      bytes.writeUInt32LE(node + 26, entry + 4);
      bytes[entry + 8] = 1;
    }
  }
  return bytes;
}

test('listing reads the directory and the trailer, and a file is read when it is asked for', () => {
  const bytes = Buffer.from(
    archiveOf({ big: Buffer.alloc(500_000), small: 'x' }, { method: 'none' }),
  );
  let readBytes = 0;
  const readRange = (offset, length) => {
    readBytes += length;
    return bytes.subarray(offset, offset + length);
  };
  const { files } = openArchive({
    path: 'a.ufo',
    size: bytes.length,
    read: () => bytes,
    readRange,
  });
  expect(files.map(({ size }) => size)).toEqual([500_000, 1]);
  expect(textOf(files[1])).toBe('x');
  expect(readBytes).toBeGreaterThan(0);
  expect(readBytes).toBeLessThan(200);
});

describe('as the game does', () => {
  test('the last of two equal names wins', () => {
    const archive = openArchive(changed((bytes) => bytes.write('ONE', bytes.indexOf('two'))));
    expect(archive.shadowed).toEqual(['a/one']);
    expect([archive.files[0].path, textOf(archive.files[0])]).toEqual(['a/ONE', CONTENTS['a/two']]);
  });

  test("the chunk picks the decoder, not the file's record", () => {
    const bytes = changed((bytes) => bytes.writeUInt8(2, recordOf(bytes, 'one') + 8));
    expect(textOf(openArchive(bytes).files[0])).toBe(CONTENTS['a/one']);
  });

  test.for([
    [{ trailer: '2024' }, undefined],
    [{ trailer: 'My banner. Copyright 1998 Cavedog Entertainment' }, undefined],
    [{ trailer: false }, 'it does not end in the copyright trailer'],
    [{ version: 2 }, 'it is version 2, which only TA: Kingdoms reads'],
  ])('it says whether %j would be mounted', ([options, problem]) => {
    expect(openArchive(plain(options)).mountProblem).toBe(problem);
  });
});

describe.for(['Node', 'a browser'])('the Adler-32 of a zlib chunk, in %s', (host) => {
  /** A file whose payload was changed before its byte sum was taken. */
  function fileWith(change) {
    if (host !== 'Node') {
      const spy = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
      onTestFinished(() => spy.mockRestore());
    }
    // At level 0 the text stands in the payload as it is.
    const payload = Buffer.from(zlibSync(Buffer.from('first'), { level: 0 }));
    const stored = Buffer.from(
      archiveOf({ one: Buffer.alloc(19 + payload.length) }, { version: 2, method: 'none' }),
    );
    change(payload);
    const header = Buffer.from('SQSH\x02\x02\x00'.padEnd(19, '\0'), 'latin1');
    header.writeUInt32LE(payload.length, 7);
    header.writeUInt32LE(5, 11);
    header.writeUInt32LE(
      payload.reduce((sum, byte) => sum + byte, 0),
      15,
    );
    Buffer.concat([header, payload]).copy(stored, 32);
    // The file's size, its chunk's, and no checksum of its own, as kbot writes it.
    const record = stored.readUInt32LE(8) + 20;
    for (const [field, value] of [
      [8, 5],
      [12, 19 + payload.length],
      [20, 0],
    ])
      stored.writeUInt32LE(value, record + field);
    return openArchive(stored).files[0];
  }

  test('finds swapped bytes, which keep their sum', () => {
    expect(textOf(fileWith(() => {}))).toBe('first');
    const swapped = fileWith((payload) => payload.write('frist', payload.indexOf('first')));
    expect(() => swapped.read()).toThrow(/damaged/);
  });

  test('may be left blank', () => {
    expect(textOf(fileWith((payload) => payload.fill(0, payload.length - 4)))).toBe('first');
  });
});

test.for(['none', 'lz77', 'zlib'])('a version 2 file packed with %s is checked whole', (method) => {
  const bytes = Buffer.from(archiveOf({ one: 'first' }, { version: 2, method }));
  const checksumAt = bytes.readUInt32LE(8) + 20 + 20;
  bytes[checksumAt]++;
  expect(() => openArchive(bytes).files[0].read()).toThrow('one: the file fails its checksum');
  bytes.writeUInt32LE(0, checksumAt);
  expect(textOf(openArchive(bytes).files[0])).toBe('first');
});

test('key 255 is read both ways, and only the unciphered way would mount', () => {
  const clear = changed((bytes) => bytes.writeUInt8(255, 12));
  const ciphered = Buffer.from(clear);
  ciphered.set(applyCipher(clear.subarray(20, -36), 255, 20), 20);
  const archives = [clear, ciphered].map((bytes) => openArchive(bytes));
  expect(archives.map(({ files }) => textOf(files[0]))).toEqual(Array(2).fill(CONTENTS['a/one']));
  expect(archives.map(({ mountProblem }) => Boolean(mountProblem))).toEqual([false, true]);
});

test.for([
  ['an empty file', Buffer.alloc(0), /empty/],
  ['a ZIP file', Buffer.from('PK\x03\x04'), /ZIP/],
  ['text', Buffer.from('[UNITINFO]'), /not an HPI archive/],
  ['a saved game', changed((bytes) => bytes.write('BANK', 4)), /saved game/],
  ['a cut directory', plain().subarray(0, 40), /cut short/],
  ['a false count', changed((bytes) => bytes.writeInt32LE(2 ** 31 - 1, 20)), /outside itself/],
  [
    'a cycle',
    changed((bytes) => bytes.writeUInt32LE(20, bytes.readUInt32LE(24) + 4)),
    /a\/ contains itself/,
  ],
  ['folders that double at each of 60 levels', doublingArchive(60), /same entries many times/],
  ['100 levels', doublingArchive(100), /limit of 64 levels/],
])('%s is refused', ([, bytes, cause]) => {
  expect(() => openArchive(bytes)).toThrow(cause);
});

test.for([
  ['a huge size', (bytes) => bytes.writeUInt32LE(4e9, recordOf(bytes, 'one') + 4), /past the end/],
  ['a wrong size', (bytes) => bytes.writeUInt32LE(9, recordOf(bytes, 'one') + 4), /needs 9/],
  ['a false offset', (bytes) => bytes.writeUInt32LE(1e6, recordOf(bytes, 'one')), /past the end/],
  ['a changed byte', (bytes) => bytes[chunkOf(bytes, 'one') + 21]++, /checksum/],
  ['method 0 in a chunk', (bytes) => bytes.writeUInt8(0, chunkOf(bytes, 'one') + 5), /method 0/],
])('%s costs that file alone', ([, change, cause]) => {
  const [one, two] = openArchive(changed(change)).files;
  expect(() => one.read()).toThrow(cause);
  expect(() => one.read()).toThrow(/^a\/one: /);
  expect(textOf(two)).toBe(CONTENTS['a/two']);
});

test.for([
  '../a',
  'a/../../b',
  '/etc/a',
  'a\\..\\b',
  'C:a',
  'a/.. /b',
  'a//b',
  'a/NUL.wav',
  'a\nb',
])('the path %j is unsafe', (path) => expect(dangerInPath(path)).toBeDefined());

test.for(['a..b/c.d.wav', 'console.fbi', 'Café 1/.keep'])('the path %j is safe', (path) =>
  expect(dangerInPath(path)).toBeUndefined(),
);

test('a mutated archive gives files of the stated sizes, or a refusal', () => {
  const originals = [1, 2].flatMap((version) =>
    ['none', 'lz77', 'zlib'].flatMap((method) =>
      [0, 0xbf].map((key) => plain({ version, method, key, scramble: key > 0 })),
    ),
  );
  const word = fc.oneof(fc.nat(400), fc.constantFrom(2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 65536));
  const mutation = fc.oneof(
    fc.tuple(fc.nat(), fc.nat(255)).map(([at, value]) => (bytes) => {
      bytes[at % bytes.length] = value;
    }),
    fc.tuple(fc.nat(), word).map(([at, value]) => (bytes) => {
      bytes.writeUInt32LE(value, at % (bytes.length - 3));
    }),
    // A swap keeps a chunk's sum, so it reaches the decoders.
    fc.nat().map(
      (at) => (bytes) =>
        bytes
          .subarray(at % bytes.length)
          .subarray(0, 2)
          .reverse(),
    ),
  );
  const outcomes = { read: 0, refused: 0, undecodable: 0 };
  const unlessRefused = (work) => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcomes[/does not unpack/.test(error.message) ? 'undecodable' : 'refused']++;
    }
  };
  fc.assert(
    fc.property(
      fc.constantFrom(...originals),
      fc.array(mutation, { minLength: 1, maxLength: 4 }),
      fc.oneof(fc.constant(0), fc.nat(150)),
      (original, mutations, cut) => {
        const bytes = Buffer.from(original);
        for (const mutate of mutations) mutate(bytes);
        const kept = bytes.subarray(0, bytes.length - cut);
        for (const file of unlessRefused(() => openArchive(kept))?.files ?? []) {
          unlessRefused(file.storage);
          const content = unlessRefused(file.read);
          if (!content) continue;
          outcomes.read++;
          expect(content.length).toBe(file.size);
        }
      },
    ),
    { seed: 1997, numRuns: 8000 },
  );
  expect(Math.min(...Object.values(outcomes))).toBeGreaterThan(20);
});
