/** Archives past these are refused, and are never written. */
export const ARCHIVE_LIMITS = {
  /** The game's offsets are signed 32-bit numbers. */
  archiveBytes: 2 ** 31 - 1,
  directoryBytes: 32_000_000,
  /** Files and folders together. */
  entries: 250_000,
  depth: 64,
  nameBytes: 255,
  pathBytes: 1024,
  fileBytes: 512_000_000,
  /** All files together. */
  unpackedBytes: 4_000_000_000,
} as const;

export type ArchiveMethod = 'none' | 'lz77' | 'zlib';

/** In the order of their codes. */
export const METHODS: readonly ArchiveMethod[] = ['none', 'lz77', 'zlib'];

/** `HAPI`, `SQSH` and `BANK`, read as numbers. */
export const ARCHIVE_MARK = 0x49504148;
export const CHUNK_MARK = 0x48535153;
export const SAVED_GAME_MARK = 0x4b4e4142;

export const VERSION_1 = {
  mark: 0x10000,
  headerBytes: 20,
  nodeBytes: 8,
  entryBytes: 9,
  fileBytes: 9,
} as const;
export const VERSION_2 = {
  mark: 0x20000,
  headerBytes: 32,
  folderBytes: 20,
  fileBytes: 24,
} as const;

export const CHUNK_HEADER_BYTES = 19;
/** What each chunk of a version 1 file unpacks to, except the last. */
export const CHUNK_BYTES = 65536;
/** Deflate cannot shrink anything more than this, and LZ77 does far less. */
export const BEST_RATIO = 1032;

export const TRAILER_BYTES = 36;

export function trailerOfYear(year: string): string {
  return `Copyright ${year} Cavedog Entertainment`;
}

export function endsInTrailer(text: string): boolean {
  return /Copyright .{4} Cavedog Entertainment$/s.test(text);
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
