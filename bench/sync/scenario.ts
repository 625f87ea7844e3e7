// What the bench and the browser tests ask of the page, and what it answers.

export const SAMPLE_RATE = 48_000;

/** Done once, when the picture reaches `frame`. */
export interface Step {
  readonly frame: number;
  readonly action: 'stall' | 'suspend' | 'freeze' | 'pause' | 'seek' | 'dilate';
  /** Seconds, or a dilation. */
  readonly value: number;
}

export interface Scenario {
  /** Its sounds are `marks`, `undecodable`, or a number: a tone of that many hertz. */
  readonly timeline: object;
  readonly steps?: readonly Step[];
  readonly hasWorklet?: boolean;
  /** The context stays suspended, as it does until a page has had a gesture. */
  readonly isBlocked?: boolean;
  readonly bypass?: boolean;
  /** With it, a frame stalls for 100 to 500 ms about once a second. */
  readonly stallSeed?: number;
}

export interface Drawn {
  readonly pageSeconds: number;
  readonly seconds: number;
  readonly clock: string;
}

/** A moment on both clocks. */
export interface Stamp {
  readonly pageSeconds: number;
  readonly audioSeconds: number;
}

export interface Run {
  readonly frames: readonly Drawn[];
  /** Every distinct `getOutputTimestamp()`, untouched. */
  readonly stamps: readonly Stamp[];
  /** When, in the context's time, it was suspended. */
  readonly suspendedAtSeconds: readonly number[];
  readonly cues: readonly string[];
  readonly workerCount: number;
}

export interface Recording extends Run {
  /** All that the context rendered, from its first sample. */
  readonly channels: readonly Float32Array[];
}
