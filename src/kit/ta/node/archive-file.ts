import { statSync } from 'node:fs';
import { onFile, readFile } from '../../../base/files/index.ts';
import { ARCHIVE_LIMITS, type Archive, openArchive } from '../hpi/index.ts';
import { fileOnDisk } from './folder.ts';

/** Holds no file open, so there is nothing to close. */
export function openArchiveFile(path: string): Archive {
  const stats = onFile(path, () => statSync(path));
  // A pipe cannot be read out of order.
  return stats.isFile()
    ? openArchive(fileOnDisk(path, path, stats.size))
    : openArchive(readFile(path, ARCHIVE_LIMITS.archiveBytes), path);
}
