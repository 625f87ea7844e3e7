import { parseTimeline } from 'whirlkart/cutscene';
import { bell, kick, silence, snare, strike } from '../shared/instruments.ts';

export const SLOW_FRAME = 1071;
const RESET_FRAME = 1079;
const END_FRAME = 1260;
export const TAKE_OFF_FRAME = 1030;
export const LANDING_FRAME = 1120;
/** The kart keeps one speed, so a frame is also a place. */
export const METRES_A_FRAME = 0.2;

// Semitones above middle C, one to a beat, with rests.
const TUNE = [0, 4, 7, 4, 9, 7, 4, null, 5, 9, 12, 9, 7, 4, 2, null];
const BEAT_FRAMES = 30;

export interface Hit {
  readonly frame: number;
  readonly note: number;
}

export const HITS: readonly Hit[] = [
  ...[...TUNE, ...TUNE].flatMap((note, beat) =>
    note === null ? [] : [{ frame: 60 + beat * BEAT_FRAMES, note }],
  ),
  // Too quick to follow at full speed.
  ...[12, 16, 19, 24].map((note, index) => ({ frame: SLOW_FRAME + 1 + 2 * index, note })),
  ...[7, 12].map((note, index) => ({ frame: 1150 + index * BEAT_FRAMES, note })),
];

export function makeSound(name: string): AudioBuffer {
  if (name === 'thump')
    return strike(strike(silence(0.5), kick, { gain: 0.4 }), snare, { gain: 0.2 });
  return strike(silence(1), bell(Number(name)), { gain: 0.2 });
}

/** A side view has no use for depth, so a distance stands for the zoom. */
const framing = (ahead: number, height: number, metres: number): object => ({
  position: [ahead, height, metres],
  target: [ahead, height, 0],
});

export const timeline = parseTimeline({
  format: 'whirlkart-cutscene',
  version: 1,
  id: 'bell-run',
  frames: END_FRAME,
  clips: [
    ...HITS.map(({ frame, note }) => ({ frame, sound: `${note}` })),
    ...[TAKE_OFF_FRAME, LANDING_FRAME].map((frame) => ({ frame, sound: 'thump' })),
  ],
  dilation: [
    { frame: SLOW_FRAME, value: 10 },
    { frame: RESET_FRAME, value: 1 },
  ],
  shots: [
    { frame: 0, anchor: 'kart', from: framing(2.5, 1.6, 9), to: framing(3.5, 2, 11) },
    { frame: 1035, anchor: 'kart', from: framing(0.7, 0.7, 4.5), blendFrames: 34 },
    { frame: 1085, anchor: 'kart', from: framing(2, 1.6, 9), blendFrames: 35 },
  ],
  properties: [
    { frame: 1062, name: 'bars', value: 0, ease: 'smooth' },
    { frame: SLOW_FRAME, name: 'bars', value: 1 },
    { frame: RESET_FRAME, name: 'bars', value: 1, ease: 'smooth' },
    { frame: 1095, name: 'bars', value: 0 },
  ],
  subtitles: [
    { frame: 0, frames: 200, text: 'Watch each hit, and listen.' },
    { frame: 300, frames: 200, text: 'A stall stops the picture, but never the sound.' },
    { frame: 600, frames: 200, text: 'Only one side catches up.' },
    { frame: 930, frames: 110, text: 'Here comes the jump…' },
    { frame: SLOW_FRAME, frames: 8, text: 'Eight frames, at a tenth of the speed.' },
    { frame: 1130, frames: 131, text: 'And back to full speed.' },
  ],
});
