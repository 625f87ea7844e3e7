import { smoothstep } from '../../../base/math/index.ts';
import {
  addInto,
  bandPass,
  type Curve,
  drive,
  faded,
  fm,
  gain,
  highPass,
  lowPass,
  type Material,
  type Motion,
  noise,
  PULSE,
  path,
  peak,
  pluck,
  ring,
  SAW,
  type Signal,
  SQUARE,
  type Stage,
  settle,
  struck,
  TRIANGLE,
  through,
  tone,
  valueAt,
  wave,
  wobble,
} from '../toolkit/index.ts';
import type { Instrument } from './score.ts';

// biome-ignore format: a row for each material
export const MATERIALS = {
  wood: [[1, 1, 1], [3.93, 0.4, 0.3], [9.2, 0.12, 0.1]],
  glass: [[1, 1, 1], [2, 0.2, 0.6], [2.76, 0.16, 0.3], [5.4, 0.1, 0.15], [8.93, 0.04, 0.08]],
  steel: [[1, 1, 1], [2.003, 0.7, 0.8], [3.01, 0.35, 0.45], [4.02, 0.16, 0.3], [6.1, 0.06, 0.15]],
  skin: [[1, 1, 1], [1.59, 0.6, 0.6], [2.14, 0.45, 0.45], [2.65, 0.3, 0.3], [3.5, 0.2, 0.2]],
  tin: [[1, 1, 1], [1.47, 0.8, 0.8], [2.09, 0.7, 0.6], [2.93, 0.5, 0.5], [4.17, 0.35, 0.3]],
} satisfies Record<string, Material>;

const FLUTE = wave((harmonic) => [1, 0.3, 0.14, 0.05, 0.02][harmonic - 1] ?? 0);
const DRAWBARS = wave((harmonic) => [1, 0.8, 0.6, 0.45, 0, 0.3, 0, 0.25][harmonic - 1] ?? 0);
const ROUND = wave((harmonic) => harmonic ** -1.5);

/** A note as a player gives it: from a little flat, and with vibrato once it has settled. */
function sung(hertz: number, vibrato: number, scoop = 0.02): Motion {
  const depth: Motion = (seconds) => vibrato * smoothstep(0.12, 0.4, seconds);
  return wobble(settle(hertz * (1 - scoop), hertz, 0.025), depth, 5.6);
}

/** Saws that are a little out of tune with each other. */
function ensemble(hertz: Curve, detune: number, seconds: number, ...stages: Stage[]): Signal {
  const [middle, ...sides] = [1, 1 + detune, 1 - 0.83 * detune].map((ratio) =>
    tone(
      SAW,
      typeof hertz === 'number' ? hertz * ratio : (at) => ratio * valueAt(hertz, at),
      seconds,
    ),
  );
  for (const side of sides) addInto(middle, side, 0.55);
  return through(middle, ...stages);
}

export const flute: Instrument = (hertz, seconds) => {
  const body = tone(FLUTE, sung(hertz, 0.008), seconds + 0.04);
  const breath = noise(seconds + 0.04, bandPass(2 * hertz, 3), gain(settle(1, 0.2, 0.04)));
  return through(addInto(body, breath, 0.7), faded(0.018, 0.07));
};

export const fiddle: Instrument = (hertz, seconds) => {
  const body = [peak(480, 2, 1.8), peak(2500, 2, 1.5), lowPass(4200)];
  return tone(SAW, sung(hertz, 0.011, 0.03), seconds + 0.05, ...body, faded(0.03, 0.08));
};

export const shawm: Instrument = (hertz, seconds) => {
  const bore = [peak(1300, 2, 2), lowPass(3600)];
  return tone(PULSE, sung(hertz, 0.014, 0.055), seconds + 0.03, ...bore, faded(0.012, 0.06));
};

export const brass: Instrument = (hertz, seconds) => {
  const blare = lowPass(path([0, hertz], [0.035, 2400 + 3 * hertz], [0.3, 1300 + 2 * hertz]), 1);
  return ensemble(sung(hertz, 0.006, 0.03), 0.002, seconds + 0.03, blare, faded(0.012, 0.06));
};

export const strings: Instrument = (hertz, seconds) =>
  ensemble(sung(hertz, 0.005, 0), 0.005, seconds + 0.18, lowPass(3400, 0.5), faded(0.06, 0.25));

export const pad: Instrument = (hertz, seconds) =>
  ensemble(hertz, 0.007, seconds + 0.4, lowPass(1900, 0.6), faded(0.25, 0.55));

export const organ: Instrument = (hertz, seconds) =>
  tone(DRAWBARS, wobble(hertz, 0.003, 6.6), seconds + 0.03, faded(0.008, 0.05));

export const theremin: Instrument = (hertz, seconds) =>
  tone(ROUND, sung(hertz, 0.014, 0.07), seconds + 0.1, lowPass(5000), faded(0.03, 0.16));

export const synthLead: Instrument = (hertz, seconds) => {
  const pair = addInto(
    tone(SQUARE, sung(hertz, 0.009), seconds + 0.03),
    tone(SAW, hertz * 1.004, seconds + 0.03),
  );
  return through(pair, lowPass(settle(6500, 2400, 0.12), 1.3), faded(0.004, 0.05));
};

export const synthPluck: Instrument = (hertz) =>
  tone(PULSE, hertz, 0.28, lowPass(settle(7000, 1.5 * hertz, 0.05), 2), struck());

export const electricPiano: Instrument = (hertz, seconds) => {
  const body = fm(hertz, 1, settle(2.2, 0.6, 0.25), seconds + 0.08, gain(settle(1, 0.25, 0.5)));
  return through(addInto(body, ring(MATERIALS.wood, 4 * hertz, 0.1), 0.12), faded(0.002, 0.09));
};

export const marimba: Instrument = (hertz) => ring(MATERIALS.wood, hertz, 0.5);
export const steelPan: Instrument = (hertz) => ring(MATERIALS.steel, hertz, 0.9, faded(0.004, 0));
export const celesta: Instrument = (hertz) => ring(MATERIALS.glass, hertz, 1.4);

export const banjo: Instrument = (hertz) => pluck(hertz, 0.85, 0.45, highPass(250), struck(4.5));
export const oud: Instrument = (hertz) => pluck(hertz, 0.7, 0.5, peak(320, 2, 2), struck(4));
export const pizzicato: Instrument = (hertz) =>
  pluck(hertz, 0.45, 0.35, lowPass(settle(4000, 900, 0.08)), struck(5));

export const guitar: Instrument = (hertz, seconds) =>
  pluck(hertz, 0.65, seconds + 0.08, lowPass(5000), struck(1.5));

/** A root and its fifth through an amplifier. Short notes are muted with the palm. */
export const powerChord: Instrument = (hertz, seconds) => {
  const fifth = tone(SAW, hertz * 1.498, seconds + 0.03);
  const chord = addInto(tone(SAW, hertz, seconds + 0.03), fifth, 0.8);
  const palm = lowPass(settle(3500, seconds < 0.25 ? 700 : 2600, 0.05));
  const cabinet = [highPass(110), peak(600, 1, 0.6), lowPass(3800, 1)];
  return through(chord, lowPass(1800), drive(5), palm, ...cabinet, faded(0.003, 0.04));
};

export const leadGuitar: Instrument = (hertz, seconds) => {
  const amplifier = [lowPass(2 * hertz), drive(2.5), peak(1700, 1.2, 2), lowPass(4200)];
  return tone(SAW, sung(hertz, 0.016, 0.05), seconds + 0.03, ...amplifier, faded(0.004, 0.05));
};

export const uprightBass: Instrument = (hertz, seconds) =>
  tone(SAW, hertz, seconds + 0.05, lowPass(settle(1500, 420, 0.07)), struck(1.4));

export const synthBass: Instrument = (hertz, seconds) => {
  const pair = addInto(tone(SAW, hertz, seconds), tone(TRIANGLE, hertz, seconds), 0.25);
  return through(pair, lowPass(settle(2600, 480, 0.06), 1.8), faded(0.003, 0.025));
};

export const deepBass: Instrument = (hertz, seconds) =>
  ensemble(hertz, 0.004, seconds, lowPass(650, 1.2), faded(0.006, 0.04));
