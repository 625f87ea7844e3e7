import { QUALITY_NAMES, type Quality } from '../view/index.ts';

/** A verdict rests on at least this much time and this many frames. */
const WINDOW = { seconds: 1.5, frames: 6 };
/** Under about 48 frames a second, steering begins to feel heavy. */
const SLOW_SECONDS = 0.021;
/** Too slow for the next level down to be worth a try. */
const HOPELESS_SECONDS = 0.06;
/** A phone that saves power shows 30 frames a second, however little they cost. */
const CAPPED = { seconds: 1 / 30, withinShare: 0.06 };

/** Picks the best quality that the machine keeps up with, by the median length of its frames. */
export class QualityGovernor {
  quality: Quality = 'high';
  #frames: number[] = [];
  #seconds = 0;
  /** The best quality that has run at the capped rate. */
  #bestCapped: Quality | undefined;
  #slowSeconds = SLOW_SECONDS;

  observe(frameSeconds: number): void {
    if (frameSeconds <= 0) return;
    this.#seconds += frameSeconds;
    this.#frames.push(frameSeconds);
    if (this.#seconds < WINDOW.seconds || this.#frames.length < WINDOW.frames) return;
    const frames = this.#frames.sort((first, second) => first - second);
    this.#judge(frames[Math.floor(frames.length / 2)]);
    this.#frames = [];
    this.#seconds = 0;
  }

  #judge(medianSeconds: number): void {
    const isCapped = Math.abs(medianSeconds / CAPPED.seconds - 1) < CAPPED.withinShare;
    if (medianSeconds <= this.#slowSeconds) {
      this.#bestCapped = undefined;
    } else if (this.quality !== 'low') {
      if (isCapped) this.#bestCapped ??= this.quality;
      const lower = QUALITY_NAMES[QUALITY_NAMES.indexOf(this.quality) - 1];
      this.quality = medianSeconds > HOPELESS_SECONDS ? 'low' : lower;
    } else if (isCapped && this.#bestCapped) {
      // Drawing less gained nothing.
      this.quality = this.#bestCapped;
      this.#slowSeconds = CAPPED.seconds * (1 + 2 * CAPPED.withinShare);
    }
  }
}
