/** What a sound file's headers say of it. */
export interface SoundInfo {
  /** RIFX and RF64 count as `riff`. */
  readonly kind: 'riff' | 'digi' | 'raw';
  /** In words, such as "16-bit PCM" or "IMA ADPCM". */
  readonly encoding: string;
  readonly sampleRate: number;
  readonly channelCount: number;
  readonly bitsPerSample: number;
  readonly frameCount: number;
  readonly seconds: number;
}

/** Samples that stand alone, one frame after another. */
export interface PlainCoding {
  /** `pcm-low-24` is 24 bits at the low end of four bytes, as ALSA records them. */
  readonly codec: 'pcm' | 'pcm-low-24' | 'float' | 'mu-law' | 'a-law';
  readonly bytesPerSample: number;
  readonly littleEndian: boolean;
}

/** Blocks of differences, each of which can be decoded without the others. */
export interface AdpcmCoding {
  readonly codec: 'ima-adpcm' | 'microsoft-adpcm';
  readonly bytesPerBlock: number;
  readonly framesPerBlock: number;
  /** Microsoft's predictors: pairs of weights, in 256ths, for the last two samples. */
  readonly weights: readonly number[];
}

export type Coding = PlainCoding | AdpcmCoding;

/** All that is needed to decode any part of a file. */
export interface SoundLayout extends SoundInfo {
  readonly coding: Coding;
  readonly dataOffset: number;
  readonly dataBytes: number;
  /** Which speakers the channels are for, as a WAV file's bit mask; 0 if it does not say. */
  readonly speakerMask: number;
}

export function isAdpcm(coding: Coding): coding is AdpcmCoding {
  return 'bytesPerBlock' in coding;
}
