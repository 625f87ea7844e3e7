import {
  drive,
  gain,
  highPass,
  lowPass,
  peak,
  type Stage,
  throb,
  wobble,
} from '../toolkit/index.ts';

export interface Character {
  hertz: number;
  /** How much higher the formants lie than a grown man's: the smaller the head, the higher. */
  tract: number;
  /** How fast the harmonics weaken: 0.5 is a buzz, 1 is speech, and 2 is nearly a flute. */
  softness: number;
  breath: number;
  /** Multiplies the speed of speech. */
  pace: number;
  /** Multiplies the intervals of a line's tune. */
  range: number;
  /** Every vowel is pulled this far towards a favourite. */
  accent: readonly [vowel: string, share: number];
  /** Semitones that each syllable starts from, before it finds its note. */
  scoop: number;
  vibrato?: readonly [semitones: number, hertz: number];
  /** Holds each syllable on one note, with no tremor. */
  isMechanical?: boolean;
  call: string;
  babble: string;
  /** What is done to the voice after the mouth. */
  mannerism: Stage[];
}

/** The drivers' voices, by id. */
export const CHARACTERS: Record<string, Character> = {
  // A fox: bright and sly, with a yip at the start of each syllable.
  juniper: {
    hertz: 270,
    tract: 1.22,
    softness: 1,
    breath: 0.07,
    pace: 1.05,
    range: 1,
    accent: ['e', 0.15],
    scoop: 3,
    call: 'yip',
    babble: 'ya ki ri ye ka hi',
    mannerism: [],
  },
  // A bear: slow, with a growl in the chest.
  bramble: {
    hertz: 88,
    tract: 0.84,
    softness: 0.95,
    breath: 0.08,
    pace: 0.84,
    range: 0.7,
    accent: ['o', 0.3],
    scoop: -2,
    call: 'grom',
    babble: 'bo mo ro gu hom bE',
    mannerism: [gain(throb(37, 0.5)), drive(0.6), lowPass(3500)],
  },
  // A rabbit: quick, breathy and trembling.
  fennel: {
    hertz: 410,
    tract: 1.38,
    softness: 1.35,
    breath: 0.22,
    pace: 1.25,
    range: 0.9,
    accent: ['i', 0.1],
    scoop: -2,
    vibrato: [0.5, 11],
    call: 'hop',
    babble: 'pi ti hu pa ni fi',
    mannerism: [],
  },
  // A frog: the croak chops the voice into beats, which ring in the throat sac.
  puddle: {
    hertz: 150,
    tract: 1,
    softness: 0.8,
    breath: 0.02,
    pace: 0.95,
    range: 0.75,
    accent: ['E', 0.25],
    scoop: -5,
    call: 'rebit',
    babble: 'rib bo gE blu rE bit',
    mannerism: [gain(throb(27, 0.93, 2)), peak(850, 3, 2.5)],
  },
  // A robot: level notes through a ring modulator.
  sprocket: {
    hertz: 185,
    tract: 1.05,
    softness: 0.6,
    breath: 0,
    pace: 1,
    range: 1,
    accent: ['i', 0],
    scoop: 0,
    isMechanical: true,
    call: 'bip',
    babble: 'bi do zi bop ti ko',
    mannerism: [gain(wobble(1, 4, 68)), highPass(220), peak(2100, 5, 2)],
  },
  // An owl: a round, hollow hoot with a slow wave in it.
  vesper: {
    hertz: 335,
    tract: 1.05,
    softness: 2.3,
    breath: 0.1,
    pace: 0.86,
    range: 0.65,
    accent: ['u', 0.6],
    scoop: -2.5,
    vibrato: [0.55, 5.5],
    call: 'hu',
    babble: 'hu wu tu lu ho',
    mannerism: [lowPass(2400)],
  },
  // A duck: all nose and no chest.
  dabble: {
    hertz: 225,
    tract: 1.3,
    softness: 0.45,
    breath: 0.05,
    pace: 1.1,
    range: 0.7,
    accent: ['A', 0.55],
    scoop: 2,
    call: 'kwAk',
    babble: 'wA kwe gA wAk nA',
    mannerism: [gain(throb(95, 0.4)), highPass(650), peak(1300, 3, 2.5), drive(1), lowPass(4500)],
  },
  // A pig: snuffling, and a wide range that breaks into squeals.
  truffle: {
    hertz: 165,
    tract: 1.12,
    softness: 0.85,
    breath: 0.2,
    pace: 1,
    range: 1.55,
    accent: ['o', 0.15],
    scoop: -4,
    call: 'oink',
    babble: 'noi gro nE wi oi nu',
    mannerism: [gain(throb(58, 0.55, 2)), peak(700, 1.5, 0.35), peak(1150, 4, 3), peak(2600, 4, 2)],
  },
  // A dragon: a hot, torn rasp.
  cinder: {
    hertz: 118,
    tract: 0.94,
    softness: 0.65,
    breath: 0.55,
    pace: 0.9,
    range: 0.9,
    accent: ['a', 0.35],
    scoop: -3,
    vibrato: [0.6, 31],
    call: 'gra',
    babble: 'ra za kra sa dro ga',
    mannerism: [gain(throb(71, 0.5)), peak(2400, 1, 2), drive(1.3), lowPass(5500)],
  },
  // A mouse: tiny, pure and very fast.
  pixel: {
    hertz: 690,
    tract: 1.75,
    softness: 1.4,
    breath: 0.03,
    pace: 1.28,
    range: 0.8,
    accent: ['i', 0.35],
    scoop: -4,
    call: 'kwik',
    babble: 'pi mi wi ti ni pe',
    mannerism: [],
  },
};
