export { ARCHIVE_LIMITS, type ArchiveMethod, endsInTrailer } from './format.ts';
export { dangerInPath, isArchiveName } from './names.ts';
export { type Archive, openArchive } from './open.ts';
export { type PackOptions, packArchive, packSettings, streamArchive } from './pack.ts';
export { replaceInArchive } from './replace.ts';
export type { ArchiveFile } from './unpack.ts';
