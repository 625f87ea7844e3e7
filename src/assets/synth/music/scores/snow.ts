import { brush, crash, kick, sleighBells, tom } from '../drums.ts';
import { celesta, flute, pad, pizzicato, strings, uprightBass } from '../instruments.ts';
import type { Score } from '../score.ts';

const band = {
  celesta: { plays: celesta, decibels: 0, pan: -0.15, reverb: 0.35 },
  violins: { plays: strings, decibels: -1, pan: 0.1, reverb: 0.35 },
  flute: { plays: flute, decibels: -8, pan: 0.45, reverb: 0.4 },
  icicles: { plays: celesta, decibels: -13, from: 'e5', spread: 0.9, reverb: 0.5 },
  pizzicato: { plays: pizzicato, decibels: -4, from: 'a3', pan: 0.1, spread: 0.7, reverb: 0.3 },
  pad: { plays: pad, decibels: -13, from: 'e3', spread: 0.9, reverb: 0.4 },
  bass: { plays: uprightBass, decibels: -1, from: 'd2', reverb: 0 },
  kick: { plays: kick, decibels: -6, reverb: 0 },
  brush: { plays: brush, decibels: -12, pan: 0.25 },
  sleigh: { plays: sleighBells, decibels: -14, pan: -0.5 },
  timpani: { plays: tom, decibels: -6, reverb: 0.4 },
  crash: { plays: crash, decibels: -14, pan: 0.4 },
};

const waltz = {
  chords: 'A | A | F#m | F#m | D | Bm | E | E7 | A | A7 | D | Dm | A | E7 | A | A',
  celesta: `
    e5 a5 b5 | c#6 - e6 | c#6 - b5 c#6 a5 - | f#5 - . | f#5 a5 d6 | d6 - c#6 d6 b5 - | g#5 - b5
    e5 - . | e5 a5 b5 | c#6 - g6 | f#6 - e6 f#6 d6 - | f6 - d6 | c#6 - e6 c#6 a5 - | b5 g#5 b5
    a5 - - | .`,
  pizzicato: '.xo',
  bass: '1-. | 1-5',
  kick: 'x..',
  brush: '.xo | ..x.oo',
  sleigh: 'x.xoxo',
  fill: { brush: 'x.oo xoxo xoxx', timpani: '. e3 e3' },
};

/** A skaters' waltz in A. */
export const SNOW: Score<keyof typeof band> = {
  beatsPerMinute: 192,
  beatsPerBar: 3,
  reverbSeconds: 2.2,
  band,
  form: [
    waltz,
    {
      ...waltz,
      flute: `
        c#5 | e5 | f#5 | a4 c#5 f#5 | a5 | f#5 | e5 - - | . b4 d5 e5 g#5 b5
        a5 | g5 - e5 | a5 | a5 - f5 | e5 | d5 | c#5 | . c#5 e5 f#5 g#5 a5`,
      pad: 'x',
    },
    {
      ...waltz,
      chords: 'F#m | C#m | D | A | Bm | C#7 | F#m | F#m | D | E | C#m | F#m | Bm | B7 | E | E7',
      celesta: '.',
      violins: `
        a5 | g#5 - e5 | f#5 - a5 | e5 - c#5 | d5 f#5 b5 | g#5 - e#5 | f#5 | - . .
        f#5 - a5 | g#5 - b5 | c#6 - g#5 | a5 - f#5 | d6 c#6 b5 | a5 f#5 d#5 | e5 | g#5 b5 d6`,
      icicles: '1 3 5 8 5 3',
      pad: 'x',
      crash: 'x | . | . | . | . | . | . | .',
    },
  ],
};
