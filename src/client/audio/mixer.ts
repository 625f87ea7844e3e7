import { gainOf } from '../../base/decibels/index.ts';
import type { SoundMix } from '../../game/content/index.ts';
import type { Clip } from './library.ts';
import type { Bus, Output } from './output.ts';

/** The most one-off sounds that play at once. Held sounds are few, and are not counted. */
const MOST_SOUNDS = 20;
const GLIDE_SECONDS = 0.035;
const CUT_SECONDS = 0.012;
/** A fade has died away after this many of its time constants. */
const FADE_CONSTANTS = 7;

export interface Playback {
  readonly bus: Bus;
  readonly mix: SoundMix;
  readonly gain: number;
  /** The playback speed, where 1 is normal. */
  readonly rate: number;
  /** From -1 on the left to 1 on the right. Without it, a stereo file stays stereo. */
  readonly pan: number | undefined;
  /** How far the music is lowered while it plays, unless its mix gives a figure. */
  readonly duckDecibels?: number;
  /** How slowly a held sound follows its gain, and fades when it is let go. */
  readonly glideSeconds?: number;
}

/** One clip that is playing. */
export class Voice {
  readonly clip: Clip;
  readonly source: AudioBufferSourceNode;
  readonly #gain: GainNode;
  readonly #panner: StereoPannerNode | undefined;
  #playback: Playback;

  constructor({ context, buses }: Output, clip: Clip, playback: Playback, isHeld: boolean) {
    const { bus, mix, gain, rate, pan } = playback;
    this.clip = clip;
    this.#playback = playback;
    this.source = new AudioBufferSourceNode(context, {
      buffer: clip.buffer,
      playbackRate: clip.rate * mix.pitch * rate,
    });
    this.#gain = new GainNode(context, {
      gain: isHeld ? 0 : gain * gainOf(mix.gainDecibels),
      // A stereo file is mixed to mono before it is panned, so that it comes from one place.
      ...(pan !== undefined && { channelCount: 1, channelCountMode: 'explicit' }),
    });
    this.#panner = pan === undefined ? undefined : new StereoPannerNode(context, { pan });
    this.source.connect(this.#gain);
    (this.#panner ? this.#gain.connect(this.#panner) : this.#gain).connect(buses[bus]);
    if (!isHeld || !mix.loop) return;
    const { fromSeconds = 0, toSeconds = Infinity } = mix.loop === true ? {} : mix.loop;
    this.source.loop = true;
    this.source.loopStart = fromSeconds * clip.rate;
    this.source.loopEnd = Math.min(clip.buffer.duration, toSeconds * clip.rate);
  }

  get loudness(): number {
    return this.#playback.gain * gainOf(this.#playback.mix.gainDecibels);
  }

  glideTo(playback: Playback): void {
    const { mix, rate, pan = 0, glideSeconds = GLIDE_SECONDS } = playback;
    const now = this.source.context.currentTime;
    this.#playback = playback;
    this.#gain.gain.setTargetAtTime(this.loudness, now, glideSeconds);
    this.source.playbackRate.setTargetAtTime(this.clip.rate * mix.pitch * rate, now, GLIDE_SECONDS);
    this.#panner?.pan.setTargetAtTime(pan, now, GLIDE_SECONDS);
  }

  /** Fades out, because a sudden stop would click. */
  stop(): void {
    const now = this.source.context.currentTime;
    const seconds = this.#playback.glideSeconds ?? CUT_SECONDS;
    this.#gain.gain.setTargetAtTime(0, now, seconds);
    this.source.stop(now + seconds * FADE_CONSTANTS);
  }
}

/**
 * Plays one-off sounds, and held sounds such as engines, which last while each frame asks for them.
 */
export class Mixer {
  readonly output: Output;
  readonly #playing = new Set<Voice>();
  #held = new Map<string, Voice>();
  #heldBefore = new Map<string, Voice>();

  constructor(output: Output) {
    this.output = output;
  }

  /** Plays a one-off sound. At the limit the quietest is dropped, which may be the new one. */
  play(clip: Clip, playback: Playback): Voice | undefined {
    const { mix, gain } = playback;
    if (this.#playing.size >= MOST_SOUNDS) {
      const quietest = [...this.#playing].reduce((least, voice) =>
        voice.loudness < least.loudness ? voice : least,
      );
      if (quietest.loudness > gain * gainOf(mix.gainDecibels)) return undefined;
      this.#playing.delete(quietest);
      quietest.stop();
    }
    const rate = playback.rate * (1 + (Math.random() * 2 - 1) * mix.pitchSpread);
    const voice = new Voice(this.output, clip, { ...playback, rate }, false);
    this.#playing.add(voice);
    voice.source.onended = () => this.#playing.delete(voice);
    voice.source.start();
    const duckDecibels = mix.duckDecibels ?? playback.duckDecibels;
    if (duckDecibels) {
      this.output.duck(
        duckDecibels * Math.min(1, gain),
        clip.buffer.duration / voice.source.playbackRate.value,
      );
    }
    return voice;
  }

  /** Starts or continues the sound with this key. It stops after a frame that does not hold it. */
  hold(key: string, clip: Clip, playback: Playback): void {
    let voice = this.#heldBefore.get(key);
    if (voice?.clip === clip) this.#heldBefore.delete(key);
    else {
      voice = new Voice(this.output, clip, playback, true);
      // A loop starts at a random point, or two karts' engines would run in phase and sound hollow.
      const isScattered = playback.pan !== undefined && playback.mix.loop === true;
      voice.source.start(0, isScattered ? Math.random() * clip.buffer.duration : 0);
    }
    voice.glideTo(playback);
    this.#held.set(key, voice);
  }

  /** Stops the sounds that were not held since the last call. */
  endFrame(): void {
    for (const voice of this.#heldBefore.values()) voice.stop();
    this.#heldBefore.clear();
    [this.#held, this.#heldBefore] = [this.#heldBefore, this.#held];
  }
}
