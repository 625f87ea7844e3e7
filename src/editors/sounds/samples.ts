// The editors' sound files: taking one in, converting it, and hearing it.
import { MOST_EDITED_BYTES } from '../../mods/index.ts';
import {
  decodeSound,
  encodeWav,
  faultInGame,
  inspectSound,
  overloadOf,
  type Sound,
  soundPath,
  stemOf,
  toMono,
} from '../../ta/index.ts';
import { inFile } from '../../text/index.ts';
import { encodePart } from '../shell/address.ts';
import { ask } from '../shell/requests.ts';
import { readDropped } from '../workspace/bytes.ts';
import { freeId } from '../workspace/json-files.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { usedStems } from './tables.ts';

const USUAL_HERTZ = 22_050;
/** What nearly all compressed music has. */
const FULL_HERTZ = 44_100;
const LEAST_TOLD_DECIBELS = 0.05;

let context: AudioContext | undefined;
let playing: AudioBufferSourceNode | undefined;

/** Our decoder reads ADPCM, DIGI and raw sounds. The browser's resamples, and reads MP3 and Ogg. */
async function decodeAt(
  decoder: BaseAudioContext,
  name: string,
  bytes: Uint8Array,
): Promise<{ buffer: AudioBuffer; loweredDecibels: number }> {
  const sound = /\.(mp3|ogg|opus|flac|m4a)$/i.test(name) ? undefined : decodeSound(bytes);
  const buffer = await decoder
    .decodeAudioData(new Uint8Array(sound ? encodeWav(sound) : bytes).buffer)
    .catch(() => {
      throw new Error(`${name} cannot be decoded; save it as a WAV`);
    });
  return { buffer, loweredDecibels: sound?.loweredDecibels ?? 0 };
}

/** `usual` is mono at 22,050 Hz, as Total Annihilation likes it. `full` keeps both channels. */
export type Quality = 'usual' | 'full';

export async function toWav(
  name: string,
  bytes: Uint8Array,
  quality: Quality,
): Promise<{ wav: Uint8Array; note?: string | undefined }> {
  const sampleRate = quality === 'usual' ? USUAL_HERTZ : FULL_HERTZ;
  const { buffer, loweredDecibels } = await decodeAt(
    new OfflineAudioContext(1, 1, sampleRate),
    name,
    bytes,
  );
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, index) =>
    buffer.getChannelData(index),
  );
  const sound: Sound = { sampleRate, channels };
  const converted = quality === 'usual' ? toMono(sound) : sound;
  const wav = encodeWav(converted);
  if (wav.length > MOST_EDITED_BYTES)
    throw new Error(`${name} would take over ${MOST_EDITED_BYTES / 1e6} MB as a WAV; shorten it`);
  const decibels = loweredDecibels + 20 * Math.log10(overloadOf(converted.channels));
  const note = `${name} was too loud for a WAV, and was turned down by ${decibels.toFixed(1)} dB`;
  return { wav, note: decibels >= LEAST_TOLD_DECIBELS ? note : undefined };
}

export interface SampleFacts {
  readonly text: string;
  readonly isUsual: boolean;
}

export function factsOf(bytes: Uint8Array): SampleFacts {
  const { channelCount, sampleRate, seconds } = inspectSound(bytes);
  const layout = ['mono', 'stereo'][channelCount - 1] ?? `${channelCount} channels`;
  const isUsual = channelCount === 1 && sampleRate === USUAL_HERTZ && !faultInGame(bytes);
  return {
    isUsual,
    text: `${layout}, ${sampleRate.toLocaleString('en-GB')} Hz, ${seconds.toFixed(2)} s`,
  };
}

export interface Taken {
  readonly stem: string;
  readonly file: readonly [string, Uint8Array];
  /** What had to be changed, if the maker should know. */
  readonly note: string | undefined;
}

/** Under names that are new, since a file replaces every sound of its name. */
export async function takeSounds(
  workspace: Workspace,
  files: readonly File[],
  quality: Quality,
): Promise<Taken[]> {
  const used = usedStems(workspace);
  const taken: Taken[] = [];
  const pathOf = (stem: string): string => workspace.spell(soundPath(stem));
  for (const file of files) {
    if (!/\.(wav|mp3|ogg|opus|flac|m4a)$/i.test(file.name))
      throw new Error(`${file.name} is not a sound; drop a WAV, MP3, Ogg or FLAC file`);
    const given = await readDropped(file, MOST_EDITED_BYTES);
    const isKept =
      /\.wav$/i.test(file.name) &&
      (inFile(file.name, () => factsOf(given)).isUsual || quality === 'full');
    const isUsed = (stem: string): boolean =>
      used.has(stem) ||
      workspace.paths.includes(pathOf(stem)) ||
      taken.some((it) => it.stem === stem);
    const stem = freeId(stemOf(file.name), isUsed);
    const { wav, note } = isKept ? { wav: given } : await toWav(file.name, given, quality);
    taken.push({ stem, file: [pathOf(stem), wav], note });
  }
  return taken;
}

export async function playSample(workspace: Workspace, value: string): Promise<void> {
  const stem = stemOf(value);
  context ??= new AudioContext();
  const own = await workspace.load(workspace.spell(soundPath(stem)));
  const bytes =
    own ?? new Uint8Array(await (await ask(`/api/mod/sound/${encodePart(stem)}`)).arrayBuffer());
  const { buffer } = await decodeAt(context, soundPath(stem), bytes);
  playing?.stop();
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
}
