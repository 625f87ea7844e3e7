import { MATERIALS } from '../music/index.ts';
import {
  bandPass,
  drive,
  gain,
  glide,
  highPass,
  layers,
  lowPass,
  type Material,
  type Motion,
  noise,
  PULSE,
  path,
  peak,
  ring,
  room,
  SAW,
  SINE,
  type Signal,
  SQUARE,
  settle,
  struck,
  swell,
  throb,
  through,
  tone,
  wobble,
} from '../toolkit/index.ts';
import {
  boing,
  bubble,
  bubbles,
  chimes,
  type Recipes,
  slide,
  snap,
  sparks,
  splash,
  thump,
  whoosh,
} from './parts.ts';

const { wood, skin, tin } = MATERIALS;

// biome-ignore format: a table. The close pairs beat, which gives the shimmer.
const BRONZE: Material = [
  [1, 1, 1], [1.012, 0.5, 1], [1.52, 0.8, 0.9], [2.03, 0.9, 0.9], [2.05, 0.5, 0.8],
  [2.74, 0.7, 0.7], [3.41, 0.6, 0.7], [3.45, 0.4, 0.6], [4.33, 0.45, 0.5], [5.61, 0.35, 0.5],
  [7.13, 0.25, 0.4], [9.27, 0.18, 0.3], [12.4, 0.1, 0.25],
];

function pop(hertz: number): Signal {
  return layers(
    [1, tone(SINE, settle(0.5 * hertz, hertz, 0.008), 0.09, struck(5))],
    [0.45, snap(4 * hertz, 0.02)],
  );
}

function fizz(hertz: number): Signal {
  return layers(
    [1, pop(hertz)],
    [0.8, whoosh(900, 4200, 0.8, 0.08), 0.03],
    [0.35, sparks(900, 5500, 0.9), 0.03],
    [0.4, bubbles(12, 700, 2200, 0.6), 0.08],
  );
}

function buzz(hertz: Motion, seconds: number): Signal {
  const paper = [highPass(350), peak(1900, 2, 2.5), lowPass(4000)];
  return tone(SAW, wobble(hertz, 0.05, 13), seconds, ...paper, gain(throb(31, 0.35)), swell(0.2));
}

function squelch(fromHertz: number, toHertz: number, seconds: number): Signal {
  const mouth = bandPass(wobble(glide(fromHertz, toHertz, seconds), 0.25, 23), 6);
  return noise(seconds, mouth, lowPass(3000), struck(3));
}

function flap(hertz: number, seconds: number): Signal {
  return noise(seconds, bandPass(900, 0.8), lowPass(3000), gain(throb(hertz, 0.9, 3)), swell(0.2));
}

/** A knock, and the falling wail of a kart that spins. */
function spinOut(knock: Signal): Signal {
  const wail = tone(SQUARE, wobble(glide(820, 300, 0.5), 0.12, 11), 0.5, lowPass(1800), swell(0.1));
  return layers([1, knock], [0.8, thump(95, 0.2)], [0.35, wail, 0.06]);
}

export const ITEM_SOUNDS: Recipes = {
  fizz: () => fizz(620),
  'fizz-crate': () => layers([0.5, chimes('a6 f6', 0.05, 0.15, tin)], [1, fizz(520), 0.04]),
  'cork-pop': () => layers([1, pop(440)], [0.3, whoosh(2600, 900, 0.35), 0.03]),
  'cork-hit': () => spinOut(layers([1, ring(wood, 400, 0.2)], [0.5, snap(1500, 0.05)])),
  'wasp-buzz': () => buzz(path([0, 170], [0.25, 290], [0.9, 235]), 0.9),
  'wasp-sting': () => spinOut(layers([1, buzz(glide(330, 760, 0.14), 0.16)], [1, snap(3200, 0.1)])),
  'jam-drop': () => layers([1, slide(520, 150, 0.13)], [0.8, squelch(1300, 400, 0.25), 0.07]),
  'jam-splat': () =>
    spinOut(layers([1, squelch(2000, 350, 0.4)], [0.5, bubbles(5, 200, 500, 0.3)])),
  bubble: () =>
    layers(
      [1, tone(SINE, wobble(glide(260, 780, 0.35), 0.09, 14), 0.5, swell(0.4))],
      [0.5, bubbles(5, 500, 1300, 0.3)],
      [0.5, chimes('g6 d7', 0.06, 0.4), 0.3],
    ),
  'cold-snap': () =>
    layers([1, whoosh(4500, 1100, 0.9, 0.15)], [0.8, chimes('b6 f#6 d6 b5 f5', 0.06, 0.5)]),
  freeze: () =>
    layers(
      [1, snap(3600, 0.09)],
      [0.7, sparks(260, 3800, 0.8)],
      [0.7, chimes('f6 b6 e7', 0.035, 0.7)],
      [0.6, tone(SAW, glide(260, 60, 0.6), 0.6, lowPass(900), swell(0.1))],
    ),
  kite: () =>
    layers([1, flap(17, 0.9)], [0.6, whoosh(500, 2600, 1, 0.5)], [0.6, slide(390, 1170, 0.7)]),
  'kite-hit': () => spinOut(layers([1, flap(30, 0.2)], [0.8, boing(260, 0.3)])),
  gong: () =>
    layers(
      [1, ring(BRONZE, 147, 2.2)],
      [0.5, thump(75, 0.15)],
      [0.12, noise(1.4, bandPass(2800, 2), swell(0.12))],
    ),
  'gong-hit': () => spinOut(ring(BRONZE, 330, 0.8, gain(throb(9, 0.6)))),
  // Kernels follow each other by 0.15 s, so each is over by then.
  'popcorn-pop': () => layers([1, pop(880)], [0.6, ring(skin, 560, 0.07)], [0.5, snap(2400, 0.04)]),
  'popcorn-hit': () => spinOut(layers([1, sparks(700, 2200, 0.18)], [0.8, pop(700)])),
  'splash-small': () => splash(0.55),

  'item-boost': () => layers([1, whoosh(600, 3400, 0.7, 0.12)], [0.6, slide(200, 700, 0.5)]),
  'item-shield': () => layers([1, slide(330, 660, 0.3)], [0.8, chimes('e5 b5 e6', 0.07, 0.5), 0.1]),
  'item-shot': () =>
    layers(
      [1, tone(PULSE, glide(1300, 240, 0.22), 0.25, lowPass(3500), struck(3))],
      [0.6, pop(400)],
    ),
  'item-seeker': () =>
    layers(
      [1, tone(SQUARE, wobble(glide(480, 900, 0.6), 0.1, 12), 0.65, lowPass(2400), swell(0.15))],
      [0.6, whoosh(800, 2400, 0.6)],
    ),
  'item-trap': () => layers([1, bubble(200, 0.1)], [0.8, chimes('e4 b3', 0.09, 0.15, skin), 0.04]),
  'item-blast': () => {
    const roar = noise(0.9, lowPass(settle(4500, 450, 0.15)), drive(1), struck(4));
    return through(layers([1, thump(55, 0.5)], [1, roar]), room(0.25, 0.6));
  },
  'item-hit': () => spinOut(layers([1, snap(1400, 0.12)], [0.7, ring(tin, 350, 0.2)])),
};
