import { crash, snare, tom } from '../drums.ts';
import { brass, celesta, marimba, uprightBass } from '../instruments.ts';
import type { Score, Section } from '../score.ts';

const band = {
  trumpet: { plays: brass, decibels: 0 },
  horns: { plays: brass, decibels: -4, from: 'e4' },
  bells: { plays: celesta, decibels: -6, from: 'c5' },
  marimba: { plays: marimba, decibels: -2, from: 'c4' },
  bass: { plays: uprightBass, decibels: -5, from: 'g2', reverb: 0 },
  snare: { plays: snare, decibels: -11 },
  timpani: { plays: tom, decibels: -6 },
  crash: { plays: crash, decibels: -12 },
};

type Name = keyof typeof band;

function jingle(beatsPerMinute: number, section: Section<Name>): Score<Name> {
  return { beatsPerMinute, reverbSeconds: 0.9, band, form: [section] };
}

/** Short pieces that serve as effects, by stem. */
export const JINGLES = {
  victory: jingle(184, {
    chords: 'C - F G | C',
    trumpet: 'g4 c5 e5 g5 - e5 a5 - f5 b5 - g5 | c6 - - - - - - .',
    horns: 'x-. x-. x-. x-. | x------.',
    bells: '. | 1 3 5 8 ^3 ^5 . . . . . .',
    bass: '1 5 1 1 | 1 - - .',
    snare: 'xoo x.o xoo xxx | x...',
    timpani: 'c3 . . g2 | c3',
    crash: '. | x',
  }),
  finish: jingle(170, {
    chords: 'G C - -',
    trumpet: 'd5 g5 b5 c6 - - - - - . . .',
    horns: 'x-. x-- --- ...',
    bells: '. . . 5 8 ^3 . . . . . .',
    bass: '1 1 - .',
    crash: '.x..',
  }),
  'final-lap': jingle(168, {
    chords: 'D Eb E -',
    trumpet: 'a5 . a5 a5 bb5 . bb5 bb5 b5 . e6 - - - . .',
    horns: 'x.xx x.xx x.x- --..',
    snare: 'x.oo x.oo xox. ....',
    bass: '1 1 1 .',
  }),
  results: jingle(170, {
    chords: 'F G C -',
    marimba: '1 3 5 1 3 5 8 . . . . .',
    bells: '. . x .',
    bass: '1 1 1 -',
  }),
};

/** A bar for third place, one for second, a roll, and two for the winner. */
export const PODIUM: Score<Name> = jingle(144, {
  chords: 'F | G | Ab Bb | C - F G | C',
  trumpet: `
    c5 . c5 f5 - - a5 - - - - . | d5 . d5 g5 - - b5 - - - - . | c6 - . c6 bb5 c6 d6 - . d6 c6 d6
    e6 - - - c6 g5 a5 - c6 b5 - d6 | c6 - - - - - - .`,
  horns: 'x.x x-- x-- --. | x.x x-- x-- --. | x-. xxx x-. xxx | x-- --- x-. x-. | x------.',
  bells: '. . 5 8 | . . 5 8 | . | 1 3 5 8 ^3 ^5 8 . . 8 . . | 1 3 5 8 ^3 ^5 . . . . . .',
  bass: '1 . 1 5 | 1 . 1 5 | 1 1 1 1 | 1 5 1 1 | 1 - - .',
  snare: 'x.o x.. x.. ooo | x.o x.. x.. ooo | oooo oooo oxox xxxx | x.o xoo x.o xxx | x...',
  timpani: 'f2 | g2 | ab2 ab2 bb2 bb2 | c3 . f2 g2 | c3',
  crash: 'o | o | . | x | x',
});
