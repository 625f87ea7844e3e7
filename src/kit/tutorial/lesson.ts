/** Something to be done in the middle of play. */
export interface Lesson<Input extends string = string> {
  /** All of these at once. One makes a hold lesson, and several a chord. */
  readonly inputs: readonly Input[];
  /** Of the game's own time, without a break. With none, a press is enough. */
  readonly holdSeconds?: number;
}

/** `prompting` covers easing into the pause, and the pause. `holding` is play on probation. */
export type LessonPhase = 'idle' | 'prompting' | 'holding';

export interface LessonStep<Input extends string = string> {
  readonly phase: LessonPhase;
  /** How far the game may move on in this frame. */
  readonly seconds: number;
  /** Of the hold, from 0 to 1. */
  readonly share: number;
  /** The lesson's inputs that are not held. */
  readonly missing: readonly Input[];
  /** Only in the frame in which it happens. `broken` is a hold that was let go too soon. */
  readonly change: 'passed' | 'broken' | undefined;
}

export interface LessonOptions {
  /** How long the game takes to come to a stop, and to get going again. */
  readonly slowSeconds?: number;
  readonly resumeSeconds?: number;
}

/**
 * Stands between a game and its clock. It asks only what is held now, and remembers no presses, so
 * inputs that were already down count, and no lost release can leave it stuck.
 */
export class LessonGate<Input extends string = string> {
  lesson: Lesson<Input> | undefined;
  readonly #slowSeconds: number;
  readonly #resumeSeconds: number;
  #phase: LessonPhase = 'idle';
  /** 1 is full speed, and 0 is stopped. */
  #pace = 1;
  #heldSeconds = 0;

  constructor({ slowSeconds = 0.45, resumeSeconds = 0.15 }: LessonOptions = {}) {
    this.#slowSeconds = slowSeconds;
    this.#resumeSeconds = resumeSeconds;
  }

  /** In place of any other. */
  begin(lesson: Lesson<Input>): void {
    this.lesson = lesson;
    this.#phase = 'prompting';
    this.#heldSeconds = 0;
  }

  /** The game eases back to full speed. */
  cancel(): void {
    this.lesson = undefined;
    this.#phase = 'idle';
    this.#heldSeconds = 0;
  }

  /** Whether the game should act on an input. Part of a chord, held alone, does nothing. */
  allows(input: Input): boolean {
    return this.#phase !== 'prompting' || !this.lesson?.inputs.includes(input);
  }

  /** Once a frame, before the game moves, with the frame's true length. */
  update(frameSeconds: number, isHeld: (input: Input) => boolean): LessonStep<Input> {
    const { lesson } = this;
    const missing = lesson?.inputs.filter((input) => !isHeld(input)) ?? [];
    const isRight = missing.length === 0;
    const seconds = this.#ease(Math.max(0, frameSeconds || 0), isRight);
    if (!lesson) return { phase: 'idle', seconds, share: 0, missing, change: undefined };

    const isBroken = this.#phase === 'holding' && !isRight;
    const { holdSeconds = 0 } = lesson;
    this.#phase = isRight ? 'holding' : 'prompting';
    this.#heldSeconds = isRight ? this.#heldSeconds + seconds : 0;
    if (isRight && this.#heldSeconds >= holdSeconds) {
      this.cancel();
      return { phase: 'idle', seconds, share: 1, missing, change: 'passed' };
    }
    const share = isRight ? this.#heldSeconds / holdSeconds : 0;
    return { phase: this.#phase, seconds, share, missing, change: isBroken ? 'broken' : undefined };
  }

  /** The area under the pace, so that the game stops in the same place at any frame rate. */
  #ease(frameSeconds: number, isRunning: boolean): number {
    const [from, goal] = [this.#pace, Number(isRunning)];
    const wholeSeconds =
      Math.abs(goal - from) * (isRunning ? this.#resumeSeconds : this.#slowSeconds);
    const rampSeconds = Math.min(frameSeconds, wholeSeconds);
    this.#pace =
      rampSeconds < wholeSeconds ? from + ((goal - from) * rampSeconds) / wholeSeconds : goal;
    return (rampSeconds * (from + this.#pace)) / 2 + (frameSeconds - rampSeconds) * goal;
  }
}
