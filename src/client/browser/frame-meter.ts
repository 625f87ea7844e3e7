/** The share of each new frame in the running averages. */
const SMOOTHING = 0.1;

export class FrameMeter {
  readonly figures = { frameMilliseconds: 0, scriptMilliseconds: 0 };
  #lastMilliseconds: number | undefined;
  #beganMilliseconds = 0;

  /** Returns the seconds since the last frame. */
  begin(nowMilliseconds: number): number {
    const milliseconds = Math.max(0, nowMilliseconds - (this.#lastMilliseconds ?? nowMilliseconds));
    this.#lastMilliseconds = nowMilliseconds;
    this.#beganMilliseconds = performance.now();
    this.figures.frameMilliseconds += (milliseconds - this.figures.frameMilliseconds) * SMOOTHING;
    return milliseconds / 1000;
  }

  end(): void {
    const milliseconds = performance.now() - this.#beganMilliseconds;
    this.figures.scriptMilliseconds += (milliseconds - this.figures.scriptMilliseconds) * SMOOTHING;
  }

  /** Time spent loading a race is not time in it. */
  restart(): void {
    this.#lastMilliseconds = undefined;
  }
}
