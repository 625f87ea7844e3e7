import { InputError } from '../../../base/text/index.ts';
import { viewOf } from '../source.ts';
import { type ByteReader, textAt } from './bytes.ts';
import { SOUND_LIMITS } from './sound.ts';

/** The parts of a WAV file that matter to its samples. */
export interface WaveChunks {
  readonly littleEndian: boolean;
  readonly format: DataView;
  readonly dataOffset: number;
  readonly dataBytes: number;
  /** From a `fact` chunk, if one comes before the samples. */
  readonly statedFrames: number | undefined;
}

export const UNKNOWN_SIZE = 0xffff_ffff;
/** Enough for the 256 predictors that Microsoft ADPCM can name. */
const LONGEST_FORMAT_BYTES = 22 + 256 * 4;

export function damaged(cause: string): InputError {
  return new InputError(`${cause}; replace the file with an intact copy`);
}

/** A writer that cannot seek back leaves all ones (ffmpeg) or about 2 GiB (sox, arecord). */
export function isPlaceholderSize(size: number): boolean {
  return size === UNKNOWN_SIZE || (size >= 0x7fff_0000 && size <= 0x8000_0000);
}

/** Finds the chunks of a RIFF, RIFX or RF64 file. The RIFF size is too often wrong to obey. */
export function findChunks(read: ByteReader, fileBytes: number): WaveChunks {
  const littleEndian = textAt(read(0, 4), 0) !== 'RIFX';
  let riffBytes = viewOf(read(4, 4)).getUint32(0, littleEndian);
  let longDataBytes: number | undefined;
  let statedFrames: number | undefined;
  let format: DataView | undefined;
  let data: { dataOffset: number; dataBytes: number } | undefined;

  const measureData = (start: number, shortSize: number): number => {
    const size = shortSize === UNKNOWN_SIZE ? (longDataBytes ?? shortSize) : shortSize;
    const available = fileBytes - start;
    const finished = riffBytes + 8 === fileBytes;
    if (size === 0 && (riffBytes + 8 <= start || riffBytes === UNKNOWN_SIZE)) return available;
    if (isPlaceholderSize(size) && (size > available || !finished)) return available;
    if (size <= available) return size;
    throw damaged(`the file is cut short: it holds ${available} of its ${size} bytes of samples`);
  };

  let offset = 12;
  for (let count = 0; !format || !data; count++) {
    if (count === SOUND_LIMITS.chunks) throw damaged(`the file has over ${count} chunks`);
    const chunk = chunkAt(read, offset, littleEndian);
    if (!chunk) throw damaged(`the file ends with no "${format ? 'data' : 'fmt '}" chunk`);
    const start = offset + 8;
    let { size } = chunk;
    const body = (): DataView =>
      viewOf(Uint8Array.from(read(start, Math.min(size, LONGEST_FORMAT_BYTES))));
    if (chunk.id === 'data' && !data) {
      size = measureData(start, size);
      data = { dataOffset: start, dataBytes: size };
    } else if (start + size > fileBytes) {
      throw damaged(`the chunk at byte ${offset} runs past the end of the file`);
    } else if (chunk.id === 'fmt ') {
      format ??= body();
    } else if (chunk.id === 'fact' && size >= 4) {
      statedFrames = body().getUint32(0, littleEndian);
    } else if (chunk.id === 'ds64' && size >= 16) {
      const sizes = body();
      riffBytes = Number(sizes.getBigUint64(0, true));
      const stated = sizes.getBigInt64(8, true);
      longDataBytes = stated < 0 ? undefined : Number(stated);
    }
    offset = start + size;
    if (size % 2 === 1 && isPadByte(read, offset, fileBytes, littleEndian)) offset++;
  }
  return { littleEndian, format, ...data, statedFrames };
}

export function chunkAt(
  read: ByteReader,
  offset: number,
  littleEndian: boolean,
): { id: string; size: number } | undefined {
  const header = read(offset, 8);
  if (header.length < 8) return undefined;
  return { id: textAt(header, 0), size: viewOf(header).getUint32(4, littleEndian) };
}

/** The standard pads an odd chunk, but many writers do not, so see where the next one starts. */
function isPadByte(
  read: ByteReader,
  offset: number,
  fileBytes: number,
  littleEndian: boolean,
): boolean {
  const likelihood = (at: number): number => {
    const chunk = chunkAt(read, at, littleEndian);
    if (!chunk || !/^[ -~]{4}$/.test(chunk.id)) return 0;
    if (chunk.id === 'fmt ' || chunk.id === 'data') return 2;
    return at + 8 + chunk.size <= fileBytes ? 1 : 0;
  };
  return likelihood(offset + 1) >= likelihood(offset);
}
