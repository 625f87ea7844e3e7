// Packing and extracting in memory, beside bare node:zlib on the same bytes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { createRandom, nextRandom } from '../src/base/math/index.ts';
import { openArchive, packArchive } from '../src/kit/ta/hpi/index.ts';
import { fileOf, type SourceFile } from '../src/kit/ta/source.ts';
import { medianMs } from './timing.ts';

/** Extracting takes milliseconds, so it needs more turns to outlast a burst of other work. */
const ROUNDS = { pack: 11, extract: 61 } as const;
const CHUNK_BYTES = 65536;
const PEER_ARCHIVE = 'ta/archives/kp-hpipack-lz77.ufo';

/** Shaped like a mod: many small unit files, and 8-bit sounds that hold most of the bytes. */
function generatedMod(): SourceFile[] {
  const random = createRandom(1);
  const below = (limit: number): number => Math.floor(nextRandom(random) * limit);
  const words = 'Build Cost Energy Metal Max Damage Sight Turn Rate Weapon Sound Range'.split(' ');
  const word = (): string => words[below(words.length)];
  const units = Array.from({ length: 1000 }, (_, index) => {
    const lines = Array.from(
      { length: 30 + below(90) },
      () => `\t${word()}${word()}=${below(500)};`,
    );
    const text = `[UNITINFO]\r\n{\r\n${lines.join('\r\n')}\r\n}\r\n`;
    return fileOf(`units/unit${index}.fbi`, new TextEncoder().encode(text));
  });
  const sounds = Array.from({ length: 116 }, (_, index) => {
    const [length, radiansPerSample] = [4000 + below(80_000), 0.05 + below(100) / 200];
    const samples = Uint8Array.from({ length }, (_, at) => {
      const loudness = Math.exp((-4 * at) / length);
      return 128 + loudness * (90 * Math.sin(at * radiansPerSample) + below(20));
    });
    return fileOf(`sounds/sound${index}.wav`, samples);
  });
  return [...units, ...sounds];
}

const extract = (archive: Uint8Array): Uint8Array[] =>
  openArchive(archive).files.map((file) => file.read());

function measure(files: readonly SourceFile[]): object {
  // Bare zlib gets the pieces that the format makes us compress, at the same level.
  const pieces = files.flatMap((file) =>
    Array.from({ length: Math.ceil(file.size / CHUNK_BYTES) }, (_, index) =>
      file.read().subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
    ),
  );
  const deflated = pieces.map((piece) => deflateSync(piece));
  const [lz77, zlib] = [packArchive(files), packArchive(files, { method: 'zlib' })];
  const packMs = medianMs(ROUNDS.pack, {
    lz77: () => packArchive(files),
    zlib: () => packArchive(files, { method: 'zlib' }),
    bareZlib: () => pieces.map((piece) => deflateSync(piece)),
  });
  const extractMs = medianMs(ROUNDS.extract, {
    lz77: () => extract(lz77),
    zlib: () => extract(zlib),
    bareZlib: () => deflated.map((piece) => inflateSync(piece)),
  });
  const unpackedBytes = files.reduce((sum, file) => sum + file.size, 0);
  const figuresOf = (name: keyof typeof packMs, bytes: number): object => ({
    bytes,
    packMs: packMs[name],
    extractMs: extractMs[name],
    packMegabytesPerSecond: unpackedBytes / 1000 / packMs[name],
    extractMegabytesPerSecond: unpackedBytes / 1000 / extractMs[name],
  });
  return {
    files: files.length,
    unpackedBytes,
    lz77: figuresOf('lz77', lz77.length),
    zlib: figuresOf('zlib', zlib.length),
    bareZlib: figuresOf('bareZlib', Buffer.concat(deflated).length),
    packRatioToZlib: packMs.zlib / packMs.bareZlib,
    extractRatioToZlib: extractMs.zlib / extractMs.bareZlib,
  };
}

/** With WHIRLKART_CORPUS set, it also repacks a real mod that HPIPack packed. */
export function benchHpi(): object {
  const generated = measure(generatedMod());
  const corpus = process.env.WHIRLKART_CORPUS;
  if (!corpus) return { generated };
  const peer = readFileSync(join(corpus, PEER_ARCHIVE));
  const files = openArchive(peer).files.map((file) => fileOf(file.path, file.read()));
  return { generated, corpus: { ...measure(files), hpiPackLz77Bytes: peer.length } };
}
