// Every pitch and rate here fits a whole number of times into the loop, so that it has no seam.
import { createRandom, randomBetween } from '../../../base/math/index.ts';
import {
  bandPass,
  type Curve,
  circular,
  crackle,
  gain,
  highPass,
  layers,
  lowPass,
  type Motion,
  noise,
  PULSE,
  peak,
  SAW,
  type Signal,
  type Stage,
  TRIANGLE,
  throb,
  through,
  tone,
  type Wave,
  wander,
  wave,
  wobble,
  wrapped,
} from '../toolkit/index.ts';
import { bubbles, type Recipes } from './parts.ts';

const LOOP_SECONDS = 2;

function hiss(...stages: Stage[]): Signal {
  return noise(LOOP_SECONDS, circular(...stages));
}

function grit(perSecond: number, ...stages: Stage[]): Signal {
  return crackle(perSecond, LOOP_SECONDS, circular(...stages));
}

function drone(shape: Wave, hertz: Curve, ...stages: Stage[]): Signal {
  return tone(shape, hertz, LOOP_SECONDS, circular(...stages));
}

function unsteady(low: number, high: number, turns: number): Motion {
  return wander(low, high, turns, LOOP_SECONDS);
}

interface Engine {
  firingsPerSecond: number;
  cylinders: number;
  /** How unlike each other the cylinders are, from 0, a hum, to 1, a chug. */
  lope: number;
  /** The exhaust's resonance. It lies high enough for a laptop to play it at half speed. */
  pipeHertz: number;
  /** The level of the puff of noise in each firing. */
  rasp: number;
}

function pistons({ firingsPerSecond, cylinders, lope, pipeHertz, rasp }: Engine): Signal {
  // One cycle is a firing of every cylinder, so their differences fall between the main harmonics.
  const exhaust = wave((harmonic) => {
    const share = harmonic % cylinders ? lope * randomBetween(createRandom(harmonic), -1, 1) : 1;
    return share / Math.max(1, harmonic / cylinders) ** 0.9;
  });
  const revs = wobble(wobble(firingsPerSecond / cylinders, 0.004, 1.5), 0.003, 5.5);
  const muffler = [highPass(110), peak(pipeHertz, 1.6, 3), lowPass(2.2 * pipeHertz)];
  const puffs = [bandPass(1.4 * pipeHertz), gain(throb(firingsPerSecond, 0.9, 2))];
  return layers(
    [1, drone(exhaust, revs, ...muffler, gain(unsteady(0.85, 1, 46)))],
    [rasp, hiss(...puffs, lowPass(2200))],
  );
}

function squeal(hertz: number, turns: number): Signal {
  const pitch = wobble(wobble(wobble(hertz, 0.015, 3.5), 0.012, 11), 0.012, turns);
  return drone(TRIANGLE, pitch, gain(unsteady(0.3, 1, turns)));
}

export const KART_LOOPS: Recipes = {
  'engine-racer': () =>
    pistons({ firingsPerSecond: 132, cylinders: 4, lope: 0.16, pipeHertz: 780, rasp: 0.14 }),
  'engine-buggy': () =>
    pistons({ firingsPerSecond: 84, cylinders: 2, lope: 0.55, pipeHertz: 900, rasp: 0.3 }),
  'engine-truck': () =>
    pistons({ firingsPerSecond: 60, cylinders: 4, lope: 0.5, pipeHertz: 540, rasp: 0.2 }),
  'engine-tub': () =>
    layers(
      [
        1,
        drone(
          PULSE,
          wobble(196, 0.03, 14),
          peak(620, 2, 3),
          lowPass(1100),
          gain(throb(14, 0.8, 2)),
        ),
      ],
      [0.3, through(bubbles(28, 330, 620, LOOP_SECONDS), wrapped(LOOP_SECONDS))],
    ),
  'engine-rocket': () =>
    layers(
      [1, hiss(bandPass(620, 1.4), lowPass(1500), gain(throb(45, 0.35)))],
      [0.7, drone(SAW, wobble(165, 0.004, 2), peak(660, 2, 2.5), lowPass(1100))],
      [0.2, drone(TRIANGLE, wobble(990, 0.005, 4.5), lowPass(1500))],
    ),

  'tyres-skid': () =>
    layers(
      [1, squeal(930, 53)],
      [0.55, squeal(1245, 67)],
      [0.8, hiss(bandPass(unsteady(950, 1250, 18), 5))],
      [0.5, hiss(bandPass(500), lowPass(2500))],
    ),
  'tyres-rough': () =>
    layers(
      [1, hiss(bandPass(260), lowPass(900), gain(unsteady(0.3, 1, 44)))],
      [0.8, grit(700, bandPass(1100, 1.2), lowPass(3500))],
      [0.3, hiss(bandPass(2400), lowPass(4500), gain(unsteady(0.2, 1, 30)))],
    ),
  'tyres-water': () =>
    layers(
      [1, hiss(bandPass(unsteady(900, 2200, 22), 0.9), lowPass(5000), gain(unsteady(0.5, 1, 26)))],
      [0.6, through(bubbles(44, 350, 1400, LOOP_SECONDS), wrapped(LOOP_SECONDS))],
    ),
  scrape: () =>
    layers(
      [1, grit(1800, peak(1370, 25, 14), peak(2180, 25, 12), highPass(500), lowPass(3600))],
      [0.6, hiss(bandPass(unsteady(1600, 2800, 34), 7), lowPass(5000))],
      [0.6, hiss(bandPass(330, 1.5), lowPass(900), gain(throb(47, 0.8)))],
    ),
  boosting: () =>
    layers(
      [1, hiss(highPass(120), lowPass(unsteady(700, 1200, 40), 1.3), gain(throb(33, 0.35)))],
      [0.4, hiss(bandPass(2600, 1.5), lowPass(5000))],
      [0.3, grit(140, bandPass(1500, 1.5), lowPass(4000))],
    ),
  rotor: () =>
    layers(
      [1, hiss(bandPass(520, 1.1), lowPass(1800), gain(throb(19, 0.92, 3)))],
      [0.6, drone(SAW, 114, highPass(150), lowPass(750), gain(throb(19, 0.7)))],
      [0.08, drone(TRIANGLE, wobble(912, 0.004, 3))],
    ),
  // Its whistle has a clear pitch, so that the rise is heard as the slipstream builds.
  slipstream: () =>
    layers(
      [0.8, hiss(bandPass(1300, 1.2), lowPass(4000), gain(throb(9, 0.3)))],
      [1, hiss(bandPass(880, 14))],
      [0.8, drone(TRIANGLE, wobble(880, 0.008, 6))],
    ),
  wind: () =>
    layers(
      [1, hiss(bandPass(unsteady(380, 680, 5), 0.8), lowPass(2400))],
      [0.35, hiss(bandPass(unsteady(950, 1500, 4), 7))],
    ),
};
