import { clap, crash, handDrum, kick, shaker, tom } from '../drums.ts';
import { brass, guitar, oud, shawm, strings, uprightBass } from '../instruments.ts';
import type { Score } from '../score.ts';

const band = {
  shawm: { plays: shawm, decibels: -1.5, pan: 0.1, reverb: 0.3, echo: 0.12 },
  trumpet: { plays: brass, decibels: -0.5, pan: -0.1, reverb: 0.35 },
  lowOud: { plays: oud, decibels: -4, octaves: -1, pan: 0.45 },
  oud: { plays: oud, decibels: -6, from: 'c3', pan: -0.5 },
  guitar: { plays: guitar, decibels: -7, from: 'a3', pan: 0.4, spread: 0.4 },
  strings: { plays: strings, decibels: -12, from: 'g3', spread: 0.9, reverb: 0.4 },
  bass: { plays: uprightBass, decibels: -1.5, from: 'c2', reverb: 0 },
  kick: { plays: kick, decibels: -4, reverb: 0 },
  darbuka: { plays: handDrum, decibels: -7, pan: 0.2, spread: 0.3 },
  clap: { plays: clap, decibels: -10, pan: -0.25 },
  shaker: { plays: shaker, decibels: -17, pan: -0.5 },
  toms: { plays: tom, decibels: -5, spread: 0.6 },
  crash: { plays: crash, decibels: -13, pan: 0.4 },
};

const tune = `
  d5 - - eb5 f#5 - g5 f#5 | a5 - - - . a5 bb5 a5 | g5 - bb5 - g5 f#5 eb5 - | f#5 - eb5 d5 - - . .
  c5 - - d5 eb5 - g5 eb5 | c6 - - - . g5 a5 g5 | bb5 - g5 - eb5 - f#5 eb5 | d5 - - - - - . .`;

const caravan = {
  chords: 'D | D | Eb | D | Cm | Cm | Eb | D',
  shawm: tune,
  oud: '1.11 5.1. 8.11 5.35',
  bass: '1--1 --5-',
  kick: 'x..x x...',
  darbuka: 'd3 . d5 . . a4 d5 . d3 . a4 a4 d5 . a4 a4',
  shaker: 'xoxoxoxo',
  crash: 'x | . | . | . | . | . | . | .',
  fill: { darbuka: 'd3 . d5 a4 d5 a4 d3 . d5 d5 a4 a4 d4 d4 d3 d3' },
};

/** A caravan in the Hijaz mode on D, and a trumpet over the Andalusian cadence. */
export const DESERT: Score<keyof typeof band> = {
  beatsPerMinute: 138,
  reverbSeconds: 1.7,
  band,
  form: [
    caravan,
    { ...caravan, lowOud: tune, strings: 'x', clap: '.x.x', shaker: 'x.ooxoo.x.ooxooo' },
    {
      ...caravan,
      chords: 'Gm | F | Eb | D | Gm | Cm | Eb | D',
      shawm: '. | . | . | . . . . . d5 eb5 f#5 | g5 | eb5 | eb5 bb4 | a4 - - - - - . .',
      trumpet: `
        g5 - - d5 g5 a5 bb5 - | a5 - - f5 c5 - f5 a5 | g5 - - eb5 bb4 - eb5 g5 | f#5 - g5 - a5 - . .
        bb5 - - a5 bb5 c6 d6 - | c6 - - g5 eb5 - g5 c6 | bb5 - a5 - g5 - eb5 - | f#5 - - - d5 - . .`,
      oud: '1 5 8 5 ^3 5 8 5',
      guitar: 'x-oo x-oo x-oo x-x-',
      strings: 'x',
      bass: '1-.1 5-8-',
      kick: 'xxxx',
      clap: '..x. .xx.',
      fill: { toms: '. . . . a3 a3 f3 d3', kick: 'xx..' },
    },
  ],
};
