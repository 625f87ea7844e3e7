export type Formants = readonly [first: number, second: number, third: number];

/** A speech sound, as a grown man's throat would make it. Levels run from 0 to 1. */
export interface Phoneme {
  /** In hertz. Without them, the mouth is on its way between its neighbours' shapes. */
  formants?: Formants;
  /** Vowels have no length of their own: they share what the consonants leave of a syllable. */
  seconds?: number;
  voice?: number;
  breath?: number;
  hiss?: number;
  hissHertz?: number;
}

const LIPS: Formants = [280, 850, 2200];
const GUMS: Formants = [280, 1700, 2650];
const PALATE: Formants = [280, 1950, 2300];

function vowel(...formants: Formants): Phoneme[] {
  return [{ formants, voice: 1 }];
}

function hum(formants: Formants, voice: number): Phoneme[] {
  return [{ formants, seconds: 0.05, voice }];
}

function fricative(hissHertz: number, hiss: number, voice: number): Phoneme[] {
  return [{ seconds: 0.06, hiss, hissHertz, voice }];
}

/** The mouth shuts, then bursts open; if the voice is off, a puff of breath follows. */
function stop(formants: Formants, hissHertz: number, voice: number): Phoneme[] {
  const burst = { seconds: 0.012, hiss: 0.45, hissHertz, voice };
  const puff = voice ? [] : [{ seconds: 0.018, breath: 0.3 }];
  return [{ formants, seconds: 0.022, voice }, burst, ...puff];
}

/** One letter for each sound. `A` is the vowel of "cat", and `E` that of "her". */
export const PHONEMES: Record<string, Phoneme[]> = {
  a: vowel(760, 1180, 2550),
  A: vowel(700, 1720, 2450),
  e: vowel(500, 1880, 2550),
  E: vowel(500, 1400, 2450),
  i: vowel(300, 2250, 2950),
  o: vowel(500, 850, 2450),
  u: vowel(320, 780, 2300),
  w: hum([300, 620, 2200], 0.6),
  y: hum([260, 2200, 3000], 0.6),
  l: hum([340, 1100, 2800], 0.6),
  r: hum([380, 1100, 1500], 0.7),
  m: hum([240, 950, 2200], 0.4),
  n: hum([240, 1500, 2600], 0.4),
  h: [{ seconds: 0.055, breath: 0.4 }],
  f: fricative(3200, 0.15, 0),
  v: fricative(3200, 0.1, 0.35),
  s: fricative(5600, 0.25, 0),
  z: fricative(5200, 0.2, 0.35),
  b: stop(LIPS, 900, 0.15),
  d: stop(GUMS, 3400, 0.15),
  g: stop(PALATE, 1900, 0.15),
  p: stop(LIPS, 900, 0),
  t: stop(GUMS, 4000, 0),
  k: stop(PALATE, 2000, 0),
  _: [{ seconds: 0.05 }],
};
