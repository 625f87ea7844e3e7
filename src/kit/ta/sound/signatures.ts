import { type ByteReader, textAt } from './bytes.ts';

// A raw sound has no header, so the only way to know one is to rule out everything else.

const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^OggS\0/, 'an Ogg file'],
  [/^fLaC/, 'a FLAC file'],
  [/^FORM.{4}AIF[FC]/s, 'an AIFF file'],
  [/^FORM.{4}8SVX/s, 'an Amiga 8SVX file'],
  [/^\0\0..ftyp/s, 'an MP4 or M4A file'],
  [/^\.snd\0/, 'a Sun AU file'],
  [/^caff\0/, 'a Core Audio file'],
  [/^riff\.\x91\xcf/, 'a Wave64 file'],
  [/^\vw...[@-G]/s, 'an AC-3 file'],
  [/^wvpk/, 'a WavPack file'],
  [/^Creative Voice File/, 'a Creative VOC file'],
  [/^MThd\0|^RIFF.{4}RMID/s, 'a MIDI file'],
  [/^0&\xb2u\x8ef\xcf/, 'a Windows Media file'],
  [/^.E\xdf\xa3.*(?:webm|matroska)/s, 'a WebM or Matroska file'],
  [/^RIFF.{4}AVI /s, 'an AVI film'],
  [/^\x89PNG|^GIF8[79]a|^\xff\xd8\xff.{3}(?:JFIF|Exif)|^RIFF.{4}WEBP/s, 'a picture'],
  [/^PK[^ -~]{2}.\0|^Rar![^ -~]{2}|^7z\xbc\xaf|^HAPI\0\0/s, 'an archive'],
  [/^\0..\0.{4}Mac OS X/s, 'a macOS resource fork'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer'],
  [/^(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|head|body|script|\?xml|!--)/i, 'a web page'],
  // Quiet samples can all be printable, but they do not leap from a space to letters.
  [/^(?=.*[ "][a-z]{3})(?:\xef\xbb\xbf)?[\t\n\r -~]+$/is, 'text'],
];

/** What a file plainly is, such as "an Ogg file", if that is not a sound that we read. */
export function otherFormat(read: ByteReader): string | undefined {
  const head = textAt(read(0, 512), 0, 512);
  const known = SIGNATURES.find(([signature]) => signature.test(head));
  if (known) return known[1];
  // Some encoders leave zeros ahead of the first frame.
  const start = read(0, 4096).findIndex((byte) => byte !== 0);
  if (start < 0) return undefined;
  if (startsMpegFrames(read, start)) return 'an MP3 file';
  return startsFrames(read, start, aacFrameBytes) ? 'an AAC file' : undefined;
}

/** The remedy for a file that `otherFormat` has named. */
export function remedyFor(format: string): string {
  if (format === 'a Git LFS pointer') return 'fetch the sound itself with "git lfs pull"';
  return format.endsWith(' file') ? 'convert it to 16-bit PCM WAV' : 'replace it with the sound';
}

/** The length of a leading ID3 tag, or 0. Taggers put one on MP3 files, and sometimes on others. */
export function id3TagBytes(read: ByteReader): number {
  const head = read(0, 10);
  if (head.length < 10 || textAt(head, 0, 3) !== 'ID3' || head[3] > 4 || head[4] !== 0) return 0;
  const footerBytes = head[5] & 0x10 ? 10 : 0;
  return 10 + head.subarray(6).reduce((size, byte) => size * 128 + (byte & 127), 0) + footerBytes;
}

const FRAMES_TO_BE_SURE = 4;

/** Loud samples often look like one frame header, so each header must lead to another. */
function startsFrames(
  read: ByteReader,
  start: number,
  frameBytes: (header: Uint8Array) => number,
): boolean {
  let offset = start;
  for (let frames = 0; frames < FRAMES_TO_BE_SURE; frames++) {
    const header = read(offset, 6);
    if (header.length === 0) return frames >= 2 && read(offset - 1, 1).length === 1;
    const length = header.length === 6 && header[0] === 0xff ? frameBytes(header) : 0;
    if (length === 0) return false;
    // A steady tone can repeat at a frame's length by chance, but then it repeats sooner too.
    const frame = textAt(read(offset, length), 0, length);
    if (frame.includes(frame.slice(0, 4), 1)) return false;
    offset += length;
  }
  return true;
}

export function startsMpegFrames(read: ByteReader, start: number): boolean {
  return startsFrames(read, start, mpegFrameBytes);
}

const KILOBITS_PER_SECOND = {
  layer2: [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384, 0],
  layer3: [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0],
  lowRates: [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0],
};

/** For layers II and III of MPEG 1, 2 and 2.5; 0 if this is no such header. */
export function mpegFrameBytes(header: Uint8Array): number {
  const rateDivisor = [4, 0, 2, 1][(header[1] >> 3) & 3];
  const layer = 4 - ((header[1] >> 1) & 3);
  const fullRate = [44_100, 48_000, 32_000, 0][(header[2] >> 2) & 3];
  if (header[1] < 0xe0 || !rateDivisor || !fullRate || (layer !== 2 && layer !== 3)) return 0;
  const table = rateDivisor > 1 ? 'lowRates' : (`layer${layer}` as const);
  const bytesPerSecond = KILOBITS_PER_SECOND[table][header[2] >> 4] * 125;
  if (bytesPerSecond === 0) return 0;
  const samples = layer === 3 && rateDivisor > 1 ? 576 : 1152;
  return Math.floor((samples * bytesPerSecond * rateDivisor) / fullRate) + ((header[2] >> 1) & 1);
}

/** For AAC in ADTS frames; 0 if this is no such header. */
function aacFrameBytes(header: Uint8Array): number {
  if ((header[1] & 0xf6) !== 0xf0 || header[2] >= 0xc0 || ((header[2] >> 2) & 15) > 12) return 0;
  const length = ((header[3] & 3) << 11) | (header[4] << 3) | (header[5] >> 5);
  return length > 7 ? length : 0;
}
