import type { Timeline } from './format.ts';

export type CutsceneEvent = {
  readonly frame: number;
  /** True if the viewer skipped past it. Apply its effect on the game, but show nothing. */
  readonly isSkipped: boolean;
} & (
  | { readonly kind: 'cue'; readonly name: string }
  | { readonly kind: 'animation'; readonly target: string; readonly trigger: string }
);

/** The cues and animation triggers that have yet to fire, from a position on. */
export class EventQueue {
  readonly #events: readonly CutsceneEvent[];
  readonly #framesPerSecond: number;
  #next = 0;

  constructor({ cues, animations, framesPerSecond }: Timeline, fromSeconds: number) {
    this.#framesPerSecond = framesPerSecond;
    this.#events = [
      ...cues.map((cue) => ({ kind: 'cue' as const, ...cue, isSkipped: false })),
      ...animations.map((entry) => ({ kind: 'animation' as const, ...entry, isSkipped: false })),
    ]
      .filter(({ frame }) => frame / framesPerSecond >= fromSeconds)
      .sort((first, second) => first.frame - second.frame);
  }

  /**
   * Returns the events that are due by this time. Each is returned once, however long a frame is.
   */
  takeUpTo(seconds: number): CutsceneEvent[] {
    const first = this.#next;
    while (this.#events[this.#next]?.frame / this.#framesPerSecond <= seconds) this.#next++;
    return this.#events.slice(first, this.#next);
  }
}
