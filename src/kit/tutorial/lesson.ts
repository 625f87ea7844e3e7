/** Something that the player is asked to do in the middle of play. */
export interface Lesson<Input extends string = string> {
  /** The inputs that must all be held at once. */
  readonly inputs: readonly Input[];
  /** How long they must be held without a break, in game time. Without it, a press is enough. */
  readonly holdSeconds?: number;
}

/**
 * While `prompting`, the game slows to a stop and waits for the inputs. While `holding`, it runs
 * for as long as they stay held.
 */
export type LessonPhase = 'idle' | 'prompting' | 'holding';

export interface LessonStep<Input extends string = string> {
  readonly phase: LessonPhase;
  /** How much game time may pass in this frame. */
  readonly seconds: number;
  /** How much of the hold is done, from 0 to 1. */
  readonly share: number;
  /** The lesson's inputs that are not held. */
  readonly missing: readonly Input[];
  /** This is set for one frame only. `broken` means that a hold was let go too soon. */
  readonly change: 'passed' | 'broken' | undefined;
}

export interface LessonOptions {
  /** How long the game takes to come to a stop, and to get going again. */
  readonly slowSeconds?: number;
  readonly resumeSeconds?: number;
}

/**
 * Slows a game to a stop until the player holds a lesson's inputs. It asks only what is held now
 * and remembers no presses, so inputs that were already down count, and a lost release cannot leave
 * it stuck.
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

  /** Starts a lesson, in place of any that is running. */
  begin(lesson: Lesson<Input>): void {
    this.lesson = lesson;
    this.#phase = 'prompting';
    this.#heldSeconds = 0;
  }

  /** Ends the lesson, and lets the game ease back to full speed. */
  cancel(): void {
    this.lesson = undefined;
    this.#phase = 'idle';
    this.#heldSeconds = 0;
  }

  /** Whether the game should act on an input. Part of a chord, held alone, does nothing. */
  allows(input: Input): boolean {
    return this.#phase !== 'prompting' || !this.lesson?.inputs.includes(input);
  }

  /** Call this once a frame, before the game moves, with the real time since the last frame. */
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

  /**
   * Returns the game time that passes in this frame. It integrates the changing speed, so that the
   * game stops in the same place at any frame rate.
   */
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
