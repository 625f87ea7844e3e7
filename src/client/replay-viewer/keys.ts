import { clamp, wrap } from '../../base/math/index.ts';
import { TICKS_PER_SECOND } from '../../game/race/index.ts';
import { REPLAY_CAMERAS, REPLAY_SPEEDS } from '../ui/index.ts';
import type { Screening } from './screening.ts';

const SKIP_TICKS = 5 * TICKS_PER_SECOND;

function stepTicks(screening: Screening, by: number): void {
  screening.isPlaying = false;
  screening.seek(Math.round(screening.ticks) + by);
}

function stepSpeed(screening: Screening, by: number): void {
  const index = REPLAY_SPEEDS.indexOf(screening.speed) + by;
  screening.setSpeed(REPLAY_SPEEDS[clamp(index, 0, REPLAY_SPEEDS.length - 1)]);
}

function nextCamera(screening: Screening): void {
  const index = REPLAY_CAMERAS.indexOf(screening.camera) + 1;
  screening.setCamera(REPLAY_CAMERAS[wrap(index, REPLAY_CAMERAS.length)]);
}

/** By what the key says, in lower case. */
export const KEYS = new Map<string, (screening: Screening) => void>([
  [' ', (screening) => screening.togglePlay()],
  ['arrowleft', (screening) => screening.seek(screening.ticks - SKIP_TICKS)],
  ['arrowright', (screening) => screening.seek(screening.ticks + SKIP_TICKS)],
  ['home', (screening) => screening.seek(0)],
  ['end', (screening) => screening.seek(Infinity)],
  [',', (screening) => stepTicks(screening, -1)],
  ['.', (screening) => stepTicks(screening, 1)],
  ['arrowup', (screening) => screening.followAnother(-1)],
  ['arrowdown', (screening) => screening.followAnother(1)],
  ['-', (screening) => stepSpeed(screening, -1)],
  ['+', (screening) => stepSpeed(screening, 1)],
  ['=', (screening) => stepSpeed(screening, 1)],
  ['c', nextCamera],
]);
