// The sound files of the Sounds editor: taking one in, converting it, and hearing it.
import {
  decodeSound,
  encodeWav,
  faultInGame,
  inspectSound,
  type Sound,
  soundPath,
  stemOf,
  toMono,
} from '../../ta/index.ts';
import { encodePart } from '../shell/address.ts';
import { ask } from '../shell/requests.ts';
import { readDropped } from '../workspace/bytes.ts';
import { freeId } from '../workspace/json-files.ts';
import type { Workspace } from '../workspace/workspace.ts';

const USUAL_HERTZ = 22_050;
const MOST_BYTES = 64_000_000;

let context: AudioContext | undefined;
let playing: AudioBufferSourceNode | undefined;

/** Our decoder reads ADPCM, DIGI and raw sounds. The browser's resamples, and reads MP3 and Ogg. */
function decodeAt(
  decoder: BaseAudioContext,
  name: string,
  bytes: Uint8Array,
): Promise<AudioBuffer> {
  const isCompressed = /\.(mp3|ogg|opus|flac|m4a)$/i.test(name);
  return decoder
    .decodeAudioData(new Uint8Array(isCompressed ? bytes : encodeWav(decodeSound(bytes))).buffer)
    .catch(() => {
      throw new Error(`${name} cannot be decoded; save it as a WAV`);
    });
}

export async function toUsualWav(name: string, bytes: Uint8Array): Promise<Uint8Array> {
  const buffer = await decodeAt(new OfflineAudioContext(1, 1, USUAL_HERTZ), name, bytes);
  const channels = Array.from({ length: buffer.numberOfChannels }, (_, index) =>
    buffer.getChannelData(index),
  );
  return encodeWav(toMono({ sampleRate: USUAL_HERTZ, channels } satisfies Sound));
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
}

/** Under names that are new, since a file replaces every sound of its name. */
export async function takeSounds(
  workspace: Workspace,
  files: readonly File[],
  converts: boolean,
  used: ReadonlySet<string>,
): Promise<Taken[]> {
  const taken: Taken[] = [];
  const pathOf = (stem: string): string => workspace.spell(soundPath(stem));
  for (const file of files) {
    if (!/\.(wav|mp3|ogg|opus|flac|m4a)$/i.test(file.name))
      throw new Error(`${file.name} is not a sound; drop a WAV, MP3, Ogg or FLAC file`);
    const given = await readDropped(file, MOST_BYTES);
    const isKept = /\.wav$/i.test(file.name) && (factsOf(given).isUsual || !converts);
    const isUsed = (stem: string): boolean =>
      used.has(stem) ||
      workspace.paths.includes(pathOf(stem)) ||
      taken.some((it) => it.stem === stem);
    const stem = freeId(stemOf(file.name), isUsed);
    taken.push({ stem, file: [pathOf(stem), isKept ? given : await toUsualWav(file.name, given)] });
  }
  return taken;
}

export async function playSample(workspace: Workspace, value: string): Promise<void> {
  const stem = stemOf(value);
  context ??= new AudioContext();
  const own = await workspace.load(workspace.spell(soundPath(stem)));
  const bytes =
    own ?? new Uint8Array(await (await ask(`/api/mod/sound/${encodePart(stem)}`)).arrayBuffer());
  const buffer = await decodeAt(context, soundPath(stem), bytes);
  playing?.stop();
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  playing.start();
}
