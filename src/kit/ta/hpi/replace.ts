import { InputError } from '../../../base/text/index.ts';
import { foldCase, type SourceFile, viewOf } from '../source.ts';
import { applyCipher } from './cipher.ts';
import { TRAILER_BYTES, VERSION_1 } from './format.ts';
import { readContents, storeOf } from './open.ts';

/**
 * A version 1 archive with new contents for some of its files. They are stored before the trailer
 * and their records are pointed there, so nothing else is unpacked, moved or changed.
 */
export function replaceInArchive(archive: Uint8Array, files: readonly SourceFile[]): Uint8Array {
  const { records, cipherKey } = readContents(storeOf(archive, 'archive'));
  let offset = archive.length - TRAILER_BYTES;
  const result = new Uint8Array(files.reduce((sum, { size }) => sum + size, archive.length));
  result.set(archive.subarray(0, offset));
  for (const file of files) {
    const record = records.find(({ path }) => foldCase(path) === foldCase(file.path));
    if (!record) throw new InputError(`there is no ${file.path} in the archive to replace`);
    // The last byte stays 0, which is the method of a stored file.
    const fields = new Uint8Array(VERSION_1.fileBytes);
    viewOf(fields).setUint32(0, offset, true);
    viewOf(fields).setUint32(4, file.size, true);
    result.set(applyCipher(fields, cipherKey, record.recordAt), record.recordAt);
    result.set(applyCipher(file.read(), cipherKey, offset), offset);
    offset += file.size;
  }
  result.set(archive.subarray(-TRAILER_BYTES), offset);
  return result;
}
