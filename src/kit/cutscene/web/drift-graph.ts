import { clamp } from '../../../base/math/index.ts';

const SIZE = { width: 240, height: 72 };
/** The scale is logarithmic both ways from the middle, since drifts differ a thousandfold. */
const FULL_SCALE_MILLISECONDS = 3000;
const GUIDES_MILLISECONDS = [-100, 0, 100];

function heightOf(milliseconds: number): number {
  const share = Math.asinh(milliseconds / 4) / Math.asinh(FULL_SCALE_MILLISECONDS / 4);
  return (SIZE.height / 2) * (1 - clamp(share, -1, 1));
}

/** A column for each of the latest frames: above the middle, the picture is ahead of the sound. */
export class DriftGraph {
  readonly canvas = Object.assign(document.createElement('canvas'), SIZE);
  readonly #drifts: (number | undefined)[] = [];

  constructor() {
    this.canvas.style.cssText = 'display: block; width: 100%; background: #0e1026';
    this.canvas.title = 'Picture ahead of sound is up. The lines mark 0 and ±100 ms.';
  }

  /** A frame with no sound has no drift, and is shaded. */
  add(driftSeconds: number | undefined): void {
    if (this.#drifts.push(driftSeconds) > SIZE.width) this.#drifts.shift();
    const pen = this.canvas.getContext('2d');
    if (!pen) return;
    pen.clearRect(0, 0, SIZE.width, SIZE.height);
    pen.fillStyle = '#ffffff44';
    for (const guide of GUIDES_MILLISECONDS) pen.fillRect(0, heightOf(guide), SIZE.width, 1);
    for (const [column, seconds] of this.#drifts.entries()) {
      pen.fillStyle = seconds === undefined ? '#ffffff22' : '#ffd23f';
      if (seconds === undefined) pen.fillRect(column, 0, 1, SIZE.height);
      else pen.fillRect(column, heightOf(seconds * 1000) - 1, 1, 3);
    }
  }
}
