import { brush, crash, kick, shaker, tom } from '../drums.ts';
import { banjo, fiddle, flute, guitar, uprightBass } from '../instruments.ts';
import type { Score } from '../score.ts';

const band = {
  whistle: { plays: flute, decibels: -1.5, pan: -0.1, reverb: 0.25 },
  fiddle: { plays: fiddle, decibels: -1.5, pan: 0.15, reverb: 0.25 },
  second: { plays: fiddle, decibels: -9, pan: 0.45, reverb: 0.3 },
  banjo: { plays: banjo, decibels: -8, from: 'g3', pan: -0.5, spread: 0.25 },
  guitar: { plays: guitar, decibels: -6, from: 'g3', pan: 0.5, spread: 0.3 },
  bass: { plays: uprightBass, decibels: -1, from: 'e2', reverb: 0 },
  kick: { plays: kick, decibels: -4, reverb: 0 },
  brush: { plays: brush, decibels: -7, pan: 0.1 },
  shaker: { plays: shaker, decibels: -18, pan: -0.5 },
  toms: { plays: tom, decibels: -5, spread: 0.5 },
  crash: { plays: crash, decibels: -12, pan: 0.4 },
};

const verse = {
  banjo: '1 5 8 3 5 8 1 5 | 8 3 5 8 1 5 ^3 8',
  guitar: '..x...xo',
  bass: '1 . _5 . | 1 . _5 . | 1 . _5 . | 1 _5 1 3',
  kick: 'x.x.',
  brush: '..x...xo',
  shaker: 'xoxoxoxo',
  fill: { brush: '..x. ..x. x.oo xoxx' },
};

const chorus = {
  ...verse,
  banjo: '1 5 8 ^3 5 8 ^3 5 1 5 8 ^3 5 8 ^3 8',
  bass: '1 3 5 3 | 1 _5 1 3',
  brush: 'o.xoo.xo',
  crash: 'x | . | . | . | . | . | . | .',
  fill: { brush: 'x.ooxoxo ........', toms: '. . . . g3 g3 d3 b2' },
};

const verseTune = `
  d5 g5 - a5 b5 - g5 . | d6 - b5 g5 - a5 b5 . | c6 - e6 c6 g5 - a5 c6 | b5 - - g5 d5 - . .
  e5 g5 - a5 b5 - g5 . | e6 - c6 g5 - a5 c6 .`;

const chorusTune = `
  e5 - - g5 c6 - b5 c6 | a5 - - f#5 d5 - e5 f#5 | d5 - - f#5 b5 - a5 b5 | g5 - - e5 b4 - . .`;

/** A hoedown in G. */
export const MEADOW: Score<keyof typeof band> = {
  beatsPerMinute: 156,
  reverbSeconds: 1.1,
  band,
  form: [
    {
      ...verse,
      chords: 'G | G | C | G | Em | C | A7 | D',
      whistle: `${verseTune} | c#6 - a5 e5 - g5 a5 g5 | f#5 - a5 - d5 - . .`,
      crash: chorus.crash,
    },
    {
      ...verse,
      chords: 'G | G | C | G | Em | C | D7 | G',
      whistle: `${verseTune} | d6 - c6 a5 - f#5 a5 . | g5 - - - . . . .`,
      second: `
        b4 - - - | - - d5 - | e5 - - - | d5 - - - . b4 a4 b4
        g4 - b4 - | c5 - e5 - | f#5 - c5 - | b4 - . g4 a4 b4 c5 d5`,
    },
    {
      ...chorus,
      chords: 'C | D | Bm | Em | Am | D7 | G | G7',
      fiddle: `${chorusTune}
        c5 - e5 - a5 - g5 a5 | f#5 - a5 - d6 - c6 - | b5 - g5 a5 b5 - d6 - | b5 - - - f5 - - -`,
    },
    {
      ...chorus,
      chords: 'C | D | Bm | Em | Am | C | D | D7',
      whistle: `${chorusTune}
        c5 - e5 - a5 - b5 c6 | e6 - c6 - g5 - c6 - | d6 - - - a5 - f#5 - | d5 e5 f#5 g5 a5 - . .`,
      second: `
        c5 - - e5 g5 - - - | f#5 - - d5 a4 - - - | b4 - - d5 f#5 - - - | e5 - - b4 g4 - . .
        a4 c5 e5 - | g5 e5 c5 e5 | f#5 - d5 a4 | f#4 a4 c5 .`,
    },
  ],
};
