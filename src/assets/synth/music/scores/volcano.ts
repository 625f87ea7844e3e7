import { crash, hat, kick, openHat, snare, tom } from '../drums.ts';
import { brass, leadGuitar, organ, powerChord, synthBass } from '../instruments.ts';
import type { Instrument, Score } from '../score.ts';

/** A second take, a little sharp, is what makes two guitars sound wide. */
const secondTake: Instrument = (hertz, seconds) => powerChord(hertz * 1.005, seconds);

const band = {
  lead: { plays: leadGuitar, decibels: -1, octaves: -1, pan: -0.1, echo: 0.18 },
  twin: { plays: leadGuitar, decibels: -6, octaves: -1, pan: 0.4, echo: 0.1 },
  horns: { plays: brass, decibels: -2, pan: 0.1, reverb: 0.35 },
  organ: { plays: organ, decibels: -11, from: 'e4', spread: 0.6, reverb: 0.3 },
  left: { plays: powerChord, decibels: -7, from: 'e2', pan: -0.8, reverb: 0.08 },
  right: { plays: secondTake, decibels: -7, from: 'e2', pan: 0.8, reverb: 0.08 },
  bass: { plays: synthBass, decibels: -4, from: 'b1', reverb: 0 },
  kick: { plays: kick, decibels: -3, reverb: 0 },
  snare: { plays: snare, decibels: -2.5, reverb: 0.3 },
  hat: { plays: hat, decibels: -15, pan: 0.35, reverb: 0 },
  ride: { plays: openHat, decibels: -15, pan: -0.35 },
  toms: { plays: tom, decibels: -2, spread: 0.7, reverb: 0.3 },
  crash: { plays: crash, decibels: -10, pan: 0.3 },
};

const riff = '1-11 1-11 1-11 1-11 | 1-11 1-11 1--- --1-';
const gallop = {
  chords: 'Em | Em | C | D | Em | Em | F | B',
  lead: `
    e5 - - b4 e5 f#5 g5 - | e5 f#5 g5 b5 - - . . | c6 - - b5 g5 - e5 - | f#5 - a5 - d5 - . .
    e5 - - b4 e5 f#5 g5 - | g5 a5 b5 e6 - - b5 - | c6 - - a5 f5 - a5 c6 | b5 - - - f#5 - d#5 -`,
  left: riff,
  right: riff,
  bass: '11111111',
  kick: 'x.oo .... x.oo ..x.',
  snare: '.x.x',
  hat: 'xoxoxoxo',
  crash: 'x | . | . | . | o | . | . | .',
  fill: { snare: '.... x.oo xoxo ....', toms: '. . . . . . . . . . . . g3 e3 b2 g2' },
};

const anthem = `
  g5 - - - e5 - g5 a5 | b5 - - - d6 - b5 - | a5 - - - f#5 - a5 b5 | g5 - - f#5 e5 - - -
  a5 - - b5 c6 - e6 - | b5 - - a5 g5 - e5 - | e5 g5 c6 e6 - - c6 - | d#6 - - - b5 - . .`;

const eruption = {
  ...gallop,
  chords: 'C | G | D | Em | Am | Em | C | B',
  lead: anthem,
  left: '1--1--1-',
  right: '1--1--1-',
  organ: 'x',
  hat: '.',
  ride: 'xxxx',
  fill: { snare: 'xoxo .... .... ....', toms: '. . . . b3 b3 g3 g3 e3 e3 b2 b2 g2 g2 e2 e2' },
};

/** Galloping rock in E minor. */
export const VOLCANO: Score<keyof typeof band> = {
  beatsPerMinute: 164,
  reverbSeconds: 1.5,
  band,
  form: [
    gallop,
    {
      ...gallop,
      twin: `
        g5 - - e5 g5 a5 b5 - | g5 a5 b5 e6 - - . . | e6 - - d6 c6 - g5 - | a5 - d6 - f#5 - . .
        g5 - - e5 g5 a5 b5 - | b5 c6 e6 g6 - - e6 - | f6 - - c6 a5 - c6 f6 | d#6 - - - b5 - f#5 -`,
    },
    { ...eruption, kick: 'x..x', snare: '..x.', toms: '. e2 . . . . g2 e2' },
    { ...eruption, horns: anthem, organ: '1 3 5 8 5 3 1 3 5 8 ^3 8 5 8 5 3', kick: 'xoxoxoxo' },
  ],
};
