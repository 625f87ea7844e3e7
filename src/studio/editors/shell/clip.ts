import { toAudioBuffer } from '../../../client/audio/index.ts';
import { decodeSound, faultInGame, inspectSound, type SoundInfo } from '../../../kit/ta/index.ts';
import { fetchBytes, type ServedFile } from './requests.ts';

const BUFFER_CHANNELS = 32;
/** The most samples that are cached, which is 256 MB of floats. */
const KEPT_SAMPLES = 64_000_000;

/** A sound that is ready to play and to draw. */
export interface Clip {
  readonly buffer: AudioBuffer;
  readonly playbackRate: number;
  readonly seconds: number;
  /** Absent for what the browser decoded, such as an MP3. */
  readonly info?: SoundInfo;
  readonly faultInGame?: string | undefined;
}

export const isSound = (path: string): boolean => /\.(wav|mp3|ogg|flac)$/i.test(path);

async function loadClip(file: ServedFile): Promise<Clip> {
  const bytes = await fetchBytes(file);
  if (!/\.wav$/i.test(file.path)) {
    const decoder = new OfflineAudioContext(1, 1, 44_100);
    const buffer = await decoder.decodeAudioData(bytes.buffer).catch(() => {
      throw new Error('this browser cannot decode the file; it may be damaged');
    });
    return { buffer, playbackRate: 1, seconds: buffer.duration };
  }
  // We decode WAVs ourselves, since browsers refuse DIGI, raw and ADPCM sounds and some odd rates.
  const info = inspectSound(bytes);
  const channels = decodeSound(bytes).channels.slice(0, BUFFER_CHANNELS);
  const { buffer, playbackRate } = toAudioBuffer(channels, info.sampleRate);
  return { buffer, playbackRate, seconds: info.seconds, info, faultInGame: faultInGame(bytes) };
}

/** Decodes each file once, and forgets the oldest when there are too many samples to keep. */
export class ClipStore {
  readonly #clips = new Map<ServedFile, { clip: Promise<Clip>; samples: number }>();
  #samples = 0;

  load(file: ServedFile): Promise<Clip> {
    const known = this.#clips.get(file);
    if (known) return known.clip;
    const entry = { clip: loadClip(file), samples: 0 };
    this.#clips.set(file, entry);
    entry.clip.then(
      ({ buffer }) => {
        this.#makeRoom(buffer.length * buffer.numberOfChannels);
        entry.samples = buffer.length * buffer.numberOfChannels;
      },
      () => this.#clips.delete(file),
    );
    return entry.clip;
  }

  #makeRoom(wanted: number): void {
    this.#samples += wanted;
    for (const [file, { samples }] of this.#clips) {
      if (this.#samples <= KEPT_SAMPLES) return;
      if (samples > 0) this.#clips.delete(file);
      this.#samples -= samples;
    }
  }
}
