import { crash, hat, kick, openHat, snare, tom } from '../drums.ts';
import { celesta, deepBass, pad, synthLead, synthPluck, theremin } from '../instruments.ts';
import type { Score } from '../score.ts';

const band = {
  theremin: { plays: theremin, decibels: -2.5, reverb: 0.4, echo: 0.25 },
  lead: { plays: synthLead, decibels: -3, reverb: 0.35, echo: 0.3 },
  stars: { plays: celesta, decibels: -9, from: 'f5', spread: 0.9, reverb: 0.6, echo: 0.4 },
  arpeggio: { plays: synthPluck, decibels: -10, from: 'g3', spread: 0.8, echo: 0.35 },
  pad: { plays: pad, decibels: -9, from: 'a3', spread: 1, reverb: 0.5 },
  bass: { plays: deepBass, decibels: -2, from: 'a1', reverb: 0 },
  kick: { plays: kick, decibels: -2, reverb: 0 },
  snare: { plays: snare, decibels: -4 },
  hat: { plays: hat, decibels: -15, pan: 0.3, reverb: 0 },
  openHat: { plays: openHat, decibels: -17, pan: -0.35 },
  toms: { plays: tom, decibels: -5, spread: 0.8, echo: 0.2 },
  crash: { plays: crash, decibels: -13, pan: -0.3, reverb: 0.5 },
};

const breakbeat = {
  kick: 'x... .... ..x. .... | x.o. .... ..x. ....',
  snare: '.... x..o .... x... | .... x..o .o.. x..o',
  hat: 'x.o. x.o. x.oo x.o.',
};

const orbit = {
  ...breakbeat,
  chords: 'Dmaj7 | E | Dmaj7 | E | C#m7 | F#m7 | Gmaj7 | A',
  theremin: `
    a5 - - - - - f#5 a5 | g#5 - - - e5 - b4 - | c#5 - - d5 f#5 - a5 - | b5 - - - - - . .
    b5 - - - - - g#5 b5 | c#6 - - - a5 - e5 - | f#5 - - g5 b5 - d6 - | c#6 - - - - - . .`,
  arpeggio: '1 5 8 1 5 ^3 1 5 8 1 5 ^3 1 5 7 5',
  pad: 'x',
  bass: '1----1-. | 1--1-5-8',
  crash: 'x | . | . | . | . | . | . | .',
  fill: { snare: '.... x..o x.oo xoxx' },
};

const warp = {
  ...orbit,
  chords: 'Bbmaj7 | C | Am7 | Dm7 | Gm7 | Bbmaj7 | Asus4 | A',
  theremin: '.',
  lead: `
    d6 - - a5 - - f5 - | e5 - - g5 - - c6 - | e6 - - c6 - - g5 - | a5 - - - - - f5 a5
    bb5 - - f5 - - d5 - | f5 - - a5 - - d6 - | e6 - - d6 - - a5 - | c#6 - - - e5 - - -`,
  arpeggio: '1 3 5 7 8 ^3 ^5 ^3 8 7 5 3 1 5 8 5',
};

/** Weightless drum and bass in D Lydian, which warps to D minor. */
export const SPACE: Score<keyof typeof band> = {
  beatsPerMinute: 172,
  reverbSeconds: 3,
  band,
  form: [
    orbit,
    { ...orbit, stars: '. | . . . . 8 5 3 5', openHat: '...x' },
    { ...warp, kick: 'x.......', snare: '..x.', hat: 'xoxo', bass: '1' },
    {
      ...warp,
      theremin: 'f5 | g5 e5 | e5 | f5 d5 | d5 bb4 | d5 f5 | e5 | e5 c#5',
      stars: '8..5..3.',
      openHat: '.x.x',
      fill: { snare: 'x.oo xoxo .... ....', toms: '. . . . a3 e3 c#3 a2' },
    },
  ],
};
