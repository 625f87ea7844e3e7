import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { isArchiveName, openArchive, packArchive } from '../src/kit/ta/hpi/index.ts';
import { openArchiveFile } from '../src/kit/ta/node/archive-file.ts';

const corpus = process.env.WHIRLKART_CORPUS;
const folder = join(corpus ?? '', 'ta/archives');
const names = corpus ? readdirSync(folder).filter(isArchiveName) : [];

const hashesOf = ({ files }) =>
  files
    .map((file) => `${createHash('sha256').update(file.read()).digest('hex')}  ${file.path}`)
    .sort();
const statedHashes = (name) =>
  readFileSync(join(folder, `${name}.sha256`), 'utf8')
    .trim()
    .split('\n')
    .sort();
const filesOf = (name) => openArchiveFile(join(folder, name)).files;

test.skipIf(!corpus)('WHIRLKART_CORPUS holds archives', () => {
  expect(names.length).toBeGreaterThan(0);
});

test.for(names)('%s extracts to its stated hashes', (name) => {
  expect(hashesOf(openArchiveFile(join(folder, name)))).toEqual(statedHashes(name));
});

test.skipIf(!corpus).for([1, 2])('a real mod survives each method of version %i', (version) => {
  const name = 'kp-hpipack-stored.hpi';
  for (const method of ['none', 'lz77', 'zlib']) {
    const packed = packArchive(filesOf(name), { version, method });
    expect(hashesOf(openArchive(packed))).toEqual(statedHashes(name));
  }
});

test.skipIf(!corpus)("LZ77 is no larger than HPIPack's", () => {
  const name = 'kp-hpipack-lz77.ufo';
  expect(packArchive(filesOf(name)).length).toBeLessThanOrEqual(statSync(join(folder, name)).size);
});

test.skipIf(!corpus)("version 2 records state the same sizes and checksums as HPIPack's", () => {
  const name = 'kp-hpipack-v2.hpi';
  const ours = Buffer.from(packArchive(filesOf(name), { version: 2 }));
  const theirs = readFileSync(join(folder, name));
  const chunk = theirs.subarray(theirs.readUInt32LE(8)).subarray(19, theirs.readUInt32LE(12));
  const theirDirectory = inflateSync(chunk.map((byte, index) => (byte - index) ^ index));
  const recordsOf = (directory, at = 0) => {
    const [foldersAt, folders, filesAt, files] = [4, 8, 12, 16].map((field) =>
      directory.readUInt32LE(at + field),
    );
    return [
      ...Array.from({ length: files }, (_, index) =>
        [8, 20].map((field) => directory.readUInt32LE(filesAt + 24 * index + field)).join(),
      ),
      ...Array.from({ length: folders }, (_, index) =>
        recordsOf(directory, foldersAt + 20 * index),
      ),
    ].flat();
  };
  expect(recordsOf(ours.subarray(ours.readUInt32LE(8))).sort()).toEqual(
    recordsOf(theirDirectory).sort(),
  );
});
