import { crash, handDrum, kick, rim, shaker } from '../drums.ts';
import { electricPiano, flute, marimba, steelPan, uprightBass } from '../instruments.ts';
import type { Score } from '../score.ts';

const band = {
  pan: { plays: steelPan, decibels: 0, pan: -0.1, reverb: 0.3 },
  flute: { plays: flute, decibels: -2.5, pan: 0.15, reverb: 0.35 },
  answer: { plays: flute, decibels: -9, pan: 0.45, reverb: 0.4 },
  marimba: { plays: marimba, decibels: -8, from: 'g3', pan: 0.3, spread: 0.4 },
  piano: { plays: electricPiano, decibels: -5, from: 'a3', pan: -0.2, spread: 0.6 },
  bass: { plays: uprightBass, decibels: -2, from: 'c2', reverb: 0 },
  kick: { plays: kick, decibels: -5, reverb: 0 },
  rim: { plays: rim, decibels: -9, pan: -0.3 },
  shaker: { plays: shaker, decibels: -16, pan: 0.5 },
  congas: { plays: handDrum, decibels: -10, spread: 0.6 },
  crash: { plays: crash, decibels: -14, pan: -0.4 },
};

const groove = {
  piano: 'x-.x-.o. | .x-.x-o.',
  bass: '1--5 8-5. | 1--5 1-3.',
  kick: 'x..o x...',
  rim: 'x..x..x. | ..x..x..',
  shaker: 'oxoxoxox',
  fill: { congas: '. . d4 d4 . a3 f3 f3', rim: 'x.......' },
};

const opening = `
  c5 . f5 a5 - g5 f5 . | a5 - - f5 d5 - . . | bb4 . d5 g5 - f5 d5 . | g5 - - e5 c5 - . .
  c5 . e5 a5 - g5 e5 g5 | f#5 - a5 c6 - - a5 .`;

/** An easy calypso in F. */
export const MENU: Score<keyof typeof band> = {
  beatsPerMinute: 120,
  swing: 0.07,
  reverbSeconds: 1.4,
  band,
  form: [
    {
      ...groove,
      chords: 'F6 | Dm7 | Gm7 | C7 | Am7 | D7 | Gm7 | C7',
      pan: `${opening} | bb5 - a5 g5 - d5 f5 . | e5 - g5 - . . . .`,
    },
    {
      ...groove,
      chords: 'F6 | Dm7 | Gm7 | C7 | Am7 | D7 | Gm7 C7 | F6',
      pan: `${opening} | bb5 a5 g5 . e5 . g5 f5 | - - - - . . . .`,
      answer: `
        a4 - - - | - - - - . a5 c6 a5 | bb5 - - - | - - - - . g5 bb5 g5
        e5 - c5 - | d5 - f#5 - | d5 - bb4 - | a4 - - . c5 f5 a5 c6`,
      congas: '. . d4 . . . a3 a3',
    },
    {
      ...groove,
      chords: 'Bbmaj7 | Bbm6 | Am7 | Dm7 | G7 | G7 | Gm7 | C7',
      flute: `
        d6 - - c6 - - a5 - | bb5 - - g5 - - f5 g5 | a5 - c6 - e5 - g5 - | f5 - - - . d5 f5 a5
        b5 - - a5 - - g5 - | d5 - f5 - g5 a5 b5 - | bb5 - - a5 g5 - f5 - | e5 - g5 - c6 - . .`,
      piano: 'x--x----',
      marimba: '1 5 8 ^3 . 8 5 7',
      congas: '. . d4 . . d4 a3 a3',
      crash: 'x | . | . | . | o | . | . | .',
    },
  ],
};
