import type { DilationKey } from '../stretch/index.ts';
import type { Timeline } from './format.ts';

/** This is returned in place of a playing id or a position when there is none. */
export const UNAVAILABLE = -1;

export interface PostOptions {
  readonly fromSeconds?: number;
  /** Dilation keys to use in place of the timeline's own. */
  readonly dilation?: readonly DilationKey[];
  /**
   * Set this when the picture is already moving. `fromSeconds` is then the picture's position now,
   * and the sound fades in at the position that the picture has reached when it becomes audible.
   */
  readonly joins?: boolean;
}

/**
 * What a `CutscenePlayer` needs from an audio backend. Times are on the timeline, before dilation.
 */
export interface AudioEngine {
  /** Starts to load a timeline that will be posted soon. */
  load?(timeline: Timeline): unknown;
  /** Starts a timeline's sound and gives its playing id, or -1 if nothing can be heard. */
  post(timeline: Timeline, options?: PostOptions): number;
  /** The position that is leaving the loudspeakers now, or -1 once it has ended or been lost. */
  sourceSeconds(playingId: number): number;
  /** Changes the dilation as soon as it can, and gives the position of the change, or -1. */
  setDilation(playingId: number, dilation: number): number;
  stop(playingId: number): void;
}

export function dilationKeysOf({ dilation, framesPerSecond }: Timeline): DilationKey[] {
  return dilation.map(({ frame, value }) => ({
    atSeconds: frame / framesPerSecond,
    dilation: value,
  }));
}
