import {
  bandPass,
  crackle,
  drive,
  fm,
  gain,
  highPass,
  layers,
  lowPass,
  noise,
  ring,
  SINE,
  type Signal,
  settle,
  struck,
  swell,
  throb,
  through,
  tone,
} from '../toolkit/index.ts';
import { MATERIALS } from './instruments.ts';
import type { Instrument } from './score.ts';

function cymbal(seconds: number, lowestHertz: number): Signal {
  const metal = layers([1, noise(seconds)], [0.6, fm(1230, Math.SQRT2, 5, seconds)]);
  return through(metal, highPass(lowestHertz), highPass(lowestHertz), lowPass(12_000), struck(5));
}

export const kick: Instrument = () =>
  layers(
    [1, tone(SINE, settle(210, 54, 0.018), 0.22, struck(3.5), drive(0.7))],
    [0.2, noise(0.02, bandPass(2500), struck())],
  );

export const snare: Instrument = () =>
  layers(
    [0.8, tone(SINE, settle(300, 185, 0.012), 0.12, struck())],
    [1, noise(0.2, highPass(900), lowPass(7500), struck(5))],
  );

export const brush: Instrument = () =>
  layers([1, noise(0.14, bandPass(3200, 0.7), struck())], [0.5, ring(MATERIALS.skin, 210, 0.08)]);

/** Three hands just ahead of the rest. */
export const clap: Instrument = () => {
  const hand = noise(0.012, bandPass(1300, 1.3), struck(3));
  const rest = noise(0.17, bandPass(1500, 1.1), struck(5));
  return layers([0.8, hand], [0.8, hand, 0.009], [0.8, hand, 0.019], [1, rest, 0.027]);
};

export const hat: Instrument = () => cymbal(0.07, 6500);
export const openHat: Instrument = () => cymbal(0.26, 6000);
export const crash: Instrument = () => cymbal(1.5, 3200);
export const shaker: Instrument = () => noise(0.07, bandPass(7000, 1.5), swell(0.25));
export const rim: Instrument = () => ring(MATERIALS.skin, 820, 0.06);

export const sleighBells: Instrument = () =>
  layers(
    [1, crackle(400, 0.2, bandPass(6300, 30), struck(3))],
    [0.8, crackle(450, 0.2, bandPass(8400, 30), struck(3))],
    [0.5, ring(MATERIALS.tin, 2900, 0.22, gain(throb(42, 0.7)))],
  );

/** These two are tuned, so write notes for them. */
export const tom: Instrument = (hertz) =>
  layers(
    [1, tone(SINE, settle(1.6 * hertz, hertz, 0.03), 0.32, struck())],
    [0.35, ring(MATERIALS.skin, 1.5 * hertz, 0.15)],
    [0.2, noise(0.04, bandPass(1800), struck())],
  );

export const handDrum: Instrument = (hertz) =>
  layers(
    [1, ring(MATERIALS.skin, hertz, 0.07 + 30 / hertz)],
    [0.4, noise(0.025, bandPass(6 * hertz), struck())],
  );
