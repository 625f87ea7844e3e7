// Turns sound files that TA cannot play into ones that it can.
import { groupBy } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import type { Found } from '../audit/finding.ts';
import { OTHER_AUDIO, readSoundFile, USUAL_RATES } from '../audit/sound-files.ts';
import { usesOf } from '../audit/uses.ts';
import { type LoadedBank, soundPath } from '../bank/index.ts';
import { foldPath, type MountedFile } from '../mount/index.ts';
import { causeOf } from '../problem.ts';
import { decodeRecording, toGameSound } from '../recording/index.ts';
import { encodeWav, type Sound } from '../sound/index.ts';
import type { RepairNote } from './repair.ts';

export const SOUND_CODES = ['unplayable-sound', 'damaged-sound', 'not-wav'];

export interface SoundOutcome {
  /** The new content of each path. A source that was converted to another name has none. */
  readonly written: Map<string, Uint8Array | undefined>;
  readonly repairs: RepairNote[];
  readonly left: RepairNote[];
}

/** The rate and the channels each stay as they are if TA can play them so. */
async function toPlayable(sound: Sound): Promise<Sound> {
  const { sampleRate, channels } = sound;
  if (channels.length > 2) return toGameSound(sound);
  if (USUAL_RATES.includes(sampleRate)) return sound;
  const each = await Promise.all(
    channels.map((samples) => toGameSound({ sampleRate, channels: [samples] })),
  );
  return { sampleRate: each[0].sampleRate, channels: each.flatMap((mono) => mono.channels) };
}

async function convert(file: MountedFile): Promise<{ bytes: Uint8Array; form: string }> {
  const sound = await toPlayable(await decodeRecording(readSoundFile(file)));
  const channels = sound.channels.length === 1 ? 'mono' : 'stereo';
  return { bytes: encodeWav(sound), form: `16-bit ${channels} WAV at ${sound.sampleRate} Hz` };
}

/** `hello.mp3` and `hello.wav.mp3` both stand for `hello.wav`. */
const wavPathOf = (path: string): string =>
  `${path.replace(OTHER_AUDIO, '').replace(/\.wav$/i, '')}.wav`;

export async function repairSounds(
  { bank, files }: LoadedBank,
  found: readonly Found[],
): Promise<SoundOutcome> {
  const outcome: SoundOutcome = { written: new Map(), repairs: [], left: [] };
  const wanted = new Set([...usesOf(bank).keys()].map((stem) => foldPath(soundPath(stem))));
  const byTarget = groupBy(found, ({ code, file }) =>
    code === 'not-wav' ? `new ${foldPath(wavPathOf(file))}` : file,
  );
  for (const rivals of byTarget.values()) {
    const [{ code, file }] = rivals;
    const note = (message: string): RepairNote => ({ code, file, line: null, message });
    const target = code === 'not-wav' ? wavPathOf(file) : file;
    if (target !== file && (!wanted.has(foldPath(target)) || files.find(target))) continue;
    if (rivals.length > 1) {
      outcome.left.push(note(`${rivals[1].file} could be meant as well; remove one`));
      continue;
    }
    try {
      const { bytes, form } = await convert(files.find(file) as MountedFile);
      outcome.written.set(target, bytes);
      if (target !== file) outcome.written.set(file, undefined);
      outcome.repairs.push(note(`convert it to ${target === file ? '' : `${target}, `}a ${form}`));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcome.left.push(note(causeOf(error, file)));
    }
  }
  return outcome;
}
