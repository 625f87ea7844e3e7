import { clamp, wrap } from '../../base/math/index.ts';
import { TICKS_PER_SECOND } from '../../game/race/index.ts';
import { REPLAY_CAMERAS, REPLAY_SPEEDS } from '../ui/index.ts';
import type { ReplayPlayback } from './replay-playback.ts';

const SKIP_TICKS = 5 * TICKS_PER_SECOND;

function stepTicks(playback: ReplayPlayback, by: number): void {
  playback.isPlaying = false;
  playback.seek(Math.round(playback.ticks) + by);
}

function stepSpeed(playback: ReplayPlayback, by: number): void {
  const index = REPLAY_SPEEDS.indexOf(playback.speed) + by;
  playback.setSpeed(REPLAY_SPEEDS[clamp(index, 0, REPLAY_SPEEDS.length - 1)]);
}

function nextCamera(playback: ReplayPlayback): void {
  const index = REPLAY_CAMERAS.indexOf(playback.camera) + 1;
  playback.setCamera(REPLAY_CAMERAS[wrap(index, REPLAY_CAMERAS.length)]);
}

/** What each key does, by its `KeyboardEvent.key` in lower case. */
export const KEYS = new Map<string, (playback: ReplayPlayback) => void>([
  [' ', (playback) => playback.togglePlay()],
  ['arrowleft', (playback) => playback.seek(playback.ticks - SKIP_TICKS)],
  ['arrowright', (playback) => playback.seek(playback.ticks + SKIP_TICKS)],
  ['home', (playback) => playback.seek(0)],
  ['end', (playback) => playback.seek(Infinity)],
  [',', (playback) => stepTicks(playback, -1)],
  ['.', (playback) => stepTicks(playback, 1)],
  ['arrowup', (playback) => playback.followAnother(-1)],
  ['arrowdown', (playback) => playback.followAnother(1)],
  ['-', (playback) => stepSpeed(playback, -1)],
  ['+', (playback) => stepSpeed(playback, 1)],
  ['=', (playback) => stepSpeed(playback, 1)],
  ['c', nextCamera],
]);
