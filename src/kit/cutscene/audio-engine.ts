import type { DilationKey } from '../stretch/index.ts';
import type { Timeline } from './format.ts';

/** In place of a playing id or a position. */
export const UNAVAILABLE = -1;

export interface PostOptions {
  readonly fromSeconds?: number;
  /** In place of the timeline's own dilation track. */
  readonly dilation?: readonly DilationKey[];
  /**
   * The picture is already moving. `fromSeconds` is then the position at this moment, and the
   * sound fades in wherever that has got to by the time it can be heard.
   */
  readonly joins?: boolean;
}

/** What a player needs of whatever makes the sound. All times are in the source. */
export interface AudioEngine {
  /** A hint that this will be posted soon. */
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

export const gainOf = (decibels: number): number => 10 ** (decibels / 20);
