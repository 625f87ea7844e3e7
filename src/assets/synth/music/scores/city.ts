import { clap, crash, hat, kick, openHat, snare, tom } from '../drums.ts';
import { brass, electricPiano, guitar, strings, synthBass, synthLead } from '../instruments.ts';
import type { Score } from '../score.ts';

const band = {
  lead: { plays: synthLead, decibels: -1, echo: 0.2 },
  horns: { plays: brass, decibels: -1, pan: -0.15, reverb: 0.25 },
  lowHorns: { plays: brass, decibels: -7, octaves: -1, pan: 0.35 },
  stabs: { plays: brass, decibels: -4, from: 'eb4', pan: 0.2, spread: 0.6 },
  piano: { plays: electricPiano, decibels: -6, from: 'g3', pan: -0.3, spread: 0.5 },
  guitar: { plays: guitar, decibels: -11, from: 'c4', pan: 0.65 },
  strings: { plays: strings, decibels: -12, from: 'g4', spread: 0.9, reverb: 0.4 },
  bass: { plays: synthBass, decibels: -1.5, from: 'bb1', reverb: 0 },
  kick: { plays: kick, decibels: -1, reverb: 0 },
  clap: { plays: clap, decibels: -5, reverb: 0.3 },
  snare: { plays: snare, decibels: -7 },
  hat: { plays: hat, decibels: -16, pan: -0.35, reverb: 0 },
  openHat: { plays: openHat, decibels: -15, pan: 0.3, reverb: 0 },
  toms: { plays: tom, decibels: -4, spread: 0.7 },
  crash: { plays: crash, decibels: -12, pan: -0.4 },
};

const strut = {
  chords: 'Cm7 | Cm7 | F7 | F7 | Abmaj7 | Gm7 | Fm7 | G7',
  lead: `
    g5 - . g5 . . bb5 . c6 - . bb5 g5 . f5 g5 | - - . . eb5 . c5 . . . . . bb4 c5 eb5 .
    f5 - . f5 . . a5 . c6 - . a5 f5 . eb5 f5 | - - . . eb5 . c5 . . . . . f5 g5 bb5 c6
    eb6 - - c6 - - g5 - ab5 - c6 - eb6 - . . | d6 - - bb5 - - f5 - g5 - bb5 - d6 - . .
    c6 - - ab5 - - eb5 - f5 - ab5 - c6 - bb5 c6 | b5 - . g5 . . f5 . d5 - - - . . . .`,
  piano: 'x--. ..x- .... o... | ..x- ...x --.. ....',
  bass: '1-.1 ..8. .1.5 7.8. | 1-.1 ..8. 1.5. 7857',
  kick: 'xxxx',
  clap: '.x.x',
  hat: 'xo.o xo.o xo.o xo.x',
  openHat: '.x.x.x.x',
  crash: 'x | . | . | . | . | . | . | .',
  fill: { snare: '.... .... ..xo xoxx' },
};

const chorus = `
  c5 - eb5 g5 - - ab5 g5 | f5 - - d5 - - bb4 . | bb4 - d5 f5 - - g5 f5 | eb5 - - c5 - - . .
  ab5 - g5 f5 - - c6 - | bb5 - ab5 f5 - - d5 - | g5 - bb5 d6 - - bb5 - | b5 - - g5 - f5 d5 .`;

/** Disco funk in C minor. */
export const CITY: Score<keyof typeof band> = {
  beatsPerMinute: 124,
  reverbSeconds: 1.3,
  band,
  form: [
    strut,
    {
      ...strut,
      guitar: '..xo .ox. ..xo .x.o',
      stabs: '. | .... .... x..x .... | . | .... .... x.x. .... | . | . | . | .... .... ..x. x.x.',
      strings: '. | . | . | . | x | x | x | x',
    },
    {
      ...strut,
      chords: 'Abmaj7 | Bb | Gm7 | Cm7 | Fm7 | Bb7 | Ebmaj7 | G7',
      lead: '.',
      horns: chorus,
      lowHorns: chorus,
      guitar: '..xo .ox. ..xo .x.o',
      strings: 'x',
      bass: '1.8. 1.88 1.8. 1.88',
      snare: '.o.o',
      fill: { toms: '. . . . . . . . c4 c4 g3 g3 eb3 eb3 c3 .', kick: 'xx..' },
    },
  ],
};
