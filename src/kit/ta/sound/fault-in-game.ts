import { InputError } from '../../../base/text/index.ts';
import { viewOf } from '../source.ts';
import { type ByteReader, readerOf, textAt } from './bytes.ts';
import { chunkAt, isPlaceholderSize } from './chunks.ts';
import { inspectSound, isDigi } from './read-layout.ts';
import { id3TagBytes } from './signatures.ts';
import { SOUND_LIMITS } from './sound.ts';
import { describeEncoding, FORMAT_TAGS, parseFormat } from './wave-format.ts';

const SAVE_AGAIN = 'save it again as a plain 8- or 16-bit PCM WAV file';
const REPLACE = 'replace the file with an intact copy';

/**
 * Why Total Annihilation would play a file as silence or noise, as "cause; remedy", or undefined
 * if it plays properly. The game's reader is stricter than ours in some ways and blinder in others.
 */
export function faultInGame(bytes: Uint8Array): string | undefined {
  if (bytes.length === 0) return silent('the file is empty', REPLACE);
  if (textAt(bytes, 0) === 'RIFF' && textAt(bytes, 8) === 'WAVE') return riffFault(bytes);
  try {
    const { kind, frameCount } = inspectSound(bytes);
    if (kind !== 'riff') return frameCount > 0 ? undefined : silent('it has no samples', REPLACE);
    const form = id3TagBytes(readerOf(bytes)) > 0 ? 'an ID3 tag' : textAt(bytes, 0);
    const cause = `the file starts with ${form} and not RIFF`;
    return `${cause}, so the game plays it as raw noise; ${SAVE_AGAIN}`;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const heard = isDigi(bytes) ? 'silence' : 'it as raw noise';
    return error.message.replace('; ', `, so the game plays ${heard}; `);
  }
}

function silent(cause: string, remedy: string): string {
  return `${cause}, so the game plays silence; ${remedy}`;
}

function riffFault(bytes: Uint8Array): string | undefined {
  const read = readerOf(bytes);
  const riffEnd = viewOf(bytes).getUint32(4, true) + 8;
  const format = seekAsGame(read, 'fmt ', riffEnd);
  if (typeof format === 'string') return format;
  const fields = read(format.start, format.size);
  if (fields.length < 16) return silent('the "fmt " chunk has under 16 bytes', SAVE_AGAIN);
  const data = seekAsGame(read, 'data', riffEnd);
  if (typeof data === 'string') return data;
  const available = bytes.length - data.start;
  if (data.size === 0) {
    const remedy = available > 0 ? SAVE_AGAIN : REPLACE;
    return silent('the header says that there are no samples', remedy);
  }
  if (data.size > available) {
    return isPlaceholderSize(data.size)
      ? silent('the header gives no length, as when a file is written to a pipe', SAVE_AGAIN)
      : silent(`the file is cut short at ${available} of ${data.size} bytes of samples`, REPLACE);
  }
  return formatFault(viewOf(fields));
}

function formatFault(fields: DataView): string | undefined {
  const format = parseFormat(fields, true);
  const { tag, bits, channelCount, sampleRate } = format;
  if (tag !== FORMAT_TAGS.pcm) {
    const cause = `the samples are ${describeEncoding(format)}`;
    return `${cause}, which the game takes for PCM and plays as noise; ${SAVE_AGAIN}`;
  }
  if (channelCount === 0 || sampleRate === 0 || sampleRate > SOUND_LIMITS.sampleRate) {
    const cause = channelCount === 0 ? 'no channels' : `a rate of ${sampleRate} Hz`;
    return silent(`the header gives ${cause}`, REPLACE);
  }
  const unsafe = 'which the game plays only on some sound devices';
  if (bits !== 8 && bits !== 16) return `the samples have ${bits} bits, ${unsafe}; ${SAVE_AGAIN}`;
  if (channelCount > 2) {
    return `the sound has ${channelCount} channels, ${unsafe}; mix it down to mono or stereo`;
  }
  return undefined;
}

interface Walk {
  readonly found?: { readonly start: number; readonly size: number };
  /** The first chunk of odd size that was passed. */
  readonly oddId?: string | undefined;
}

/** The chunk as the game finds it, or else the fault that hides it. */
function seekAsGame(
  read: ByteReader,
  id: string,
  riffEnd: number,
): NonNullable<Walk['found']> | string {
  const { found } = walk(read, id, riffEnd, false);
  if (found) return found;
  if (walk(read, id, Infinity, false).found) {
    return silent(`the RIFF size ends the file before its "${id}" chunk`, SAVE_AGAIN);
  }
  const standard = walk(read, id, Infinity, true);
  if (!standard.found) return silent(`the file has no "${id}" chunk`, REPLACE);
  const name = standard.oddId?.replace(/[^ -~]|[;"]/g, '?');
  return silent(
    `the pad byte after the odd-sized "${name}" chunk hides the "${id}" chunk`,
    'save the file again without tags or other metadata',
  );
}

function walk(read: ByteReader, id: string, end: number, skipsPadBytes: boolean): Walk {
  let oddId: string | undefined;
  for (let offset = 12, count = 0; offset < end && count < SOUND_LIMITS.chunks; count++) {
    const chunk = chunkAt(read, offset, true);
    if (!chunk) break;
    if (chunk.id === id) return { found: { start: offset + 8, size: chunk.size }, oddId };
    if (chunk.size % 2 === 1) oddId ??= chunk.id;
    offset += 8 + chunk.size + (skipsPadBytes ? chunk.size % 2 : 0);
  }
  return {};
}
