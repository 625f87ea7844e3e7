// The messages between the page and the thread that stretches. Each `Playback` has its own port.
import type { DilationKey } from '../index.ts';
import type { MixedClip } from './mix.ts';

export const PROCESSOR_NAME = 'whirlkart-stretch';

/** Without a worklet, the output is rendered ahead in chunks of this many frames. */
export const CHUNK_FRAMES = 8192;
/** Each chunk fades into the next over this many more, so one that is replaced makes no click. */
export const OVERLAP_FRAMES = 256;

export interface OpenMessage {
  readonly kind: 'open';
  readonly clips: readonly MixedClip[];
  readonly keys: readonly DilationKey[];
  readonly sampleRate: number;
  /** The context's frame on which the curve's output begins, or would have. */
  readonly originFrame: number;
}

export type ThreadMessage =
  | OpenMessage
  | { readonly kind: 'key'; readonly key: DilationKey }
  /** The chunks that are wanted now. Any from `changed` on that were sent must be sent again. */
  | {
      readonly kind: 'render';
      readonly first: number;
      readonly last: number;
      readonly changed: number | undefined;
    }
  | { readonly kind: 'close' };

export interface Chunk {
  readonly index: number;
  readonly channels: Float32Array<ArrayBuffer>[];
}
