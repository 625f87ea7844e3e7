import { MATERIALS } from '../music/index.ts';
import {
  faded,
  gain,
  glide,
  layers,
  lowPass,
  noise,
  PULSE,
  ring,
  SAW,
  type Signal,
  SQUARE,
  settle,
  struck,
  swell,
  TRIANGLE,
  throb,
  tone,
  wobble,
} from '../toolkit/index.ts';
import {
  boing,
  bubble,
  chimes,
  type Recipes,
  slide,
  snap,
  sparks,
  splash,
  thump,
  whoosh,
} from './parts.ts';

const { wood, steel, skin, tin } = MATERIALS;

function beep(hertz: number, seconds: number): Signal {
  return tone(SQUARE, hertz, seconds, lowPass(4 * hertz), faded(0.004, seconds / 2));
}

function horn(hertz: number, seconds: number): Signal {
  const reeds = layers([1, tone(PULSE, hertz, seconds)], [0.8, tone(SAW, 1.19 * hertz, seconds)]);
  return faded(0.01, 0.04)(lowPass(1600, 1.2)(reeds));
}

function charge(notes: string, sparkHertz: number): Signal {
  return layers([1, chimes(notes, 0.045, 0.4)], [0.2, sparks(300, sparkHertz, 0.3)]);
}

export const MENU_SOUNDS: Recipes = {
  'button-big': () => layers([1, chimes('c5 g5 c6', 0.05, 0.35, steel)], [0.5, bubble(260)]),
  'button-small': () => layers([1, ring(wood, 784, 0.14)], [0.5, bubble(520, 0.04)]),
  slider: () => layers([1, ring(wood, 1175, 0.07)], [0.2, snap(3000, 0.012)]),
  back: () => chimes('g5 c5', 0.07, 0.2, wood),
  pause: () => chimes('c6 g5 d5', 0.06, 0.35, steel),
};

export const RACE_SOUNDS: Recipes = {
  countdown: () => layers([1, beep(523.25, 0.28)], [0.4, chimes('c5', 0, 0.4)]),
  go: () => layers([1, beep(1046.5, 0.75)], [0.5, beep(523.25, 0.7)], [0.5, chimes('g6', 0, 0.8)]),
  hop: () => layers([1, slide(260, 620, 0.13)], [0.25, snap(1400, 0.04)]),
  land: () =>
    layers([1, thump(85, 0.18)], [0.55, snap(700, 0.1)], [0.2, ring(tin, 410, 0.12), 0.02]),
  splash: () => splash(1),
  wall: () =>
    layers(
      [1, thump(70, 0.26)],
      [0.8, snap(1100, 0.16)],
      [0.6, ring(tin, 290, 0.36)],
      [0.2, sparks(90, 2600, 0.3), 0.05],
    ),
  bump: () => layers([1, thump(120, 0.14)], [0.7, boing(210, 0.22)], [0.4, snap(900, 0.05)]),
  drift1: () => charge('c5 g5', 3500),
  drift2: () => charge('e5 g5 c6', 4500),
  drift3: () => charge('g5 c6 e6 g6', 5500),
  nitro: () =>
    layers(
      [0.8, thump(90, 0.2)],
      [1, whoosh(500, 3200, 0.7, 0.08)],
      [0.55, tone(SAW, glide(130, 420, 0.5), 0.6, lowPass(1600), swell(0.1))],
    ),
  'boost-pad': () =>
    layers(
      [
        1,
        tone(PULSE, glide(280, 1500, 0.4), 0.5, lowPass(3200), gain(throb(26, 0.6)), swell(0.15)),
      ],
      [0.7, whoosh(900, 4500, 0.65, 0.12)],
    ),
  trick: () =>
    layers(
      [0.8, whoosh(700, 3800, 0.3, 0.35)],
      [0.7, slide(520, 1320, 0.16)],
      [1, chimes('a5 e6 a6', 0.05, 0.35), 0.04],
    ),
  'trick-boost': () =>
    layers(
      [0.8, thump(100, 0.16)],
      [0.8, whoosh(700, 3600, 0.55, 0.1)],
      [1, chimes('a5 c#6 e6 a6', 0.035, 0.45, steel)],
    ),
  'slipstream-boost': () =>
    layers(
      [0.6, snap(1800, 0.06)],
      [1, whoosh(3800, 600, 0.85, 0.07)],
      [0.45, slide(660, 1760, 0.35)],
    ),
  trail: () => layers([1, ring(wood, 587, 0.07)], [0.9, ring(wood, 440, 0.1), 0.05]),
  block: () =>
    layers(
      [1, ring(tin, 740, 0.4)],
      [0.7, snap(2600, 0.06)],
      [0.6, thump(140, 0.12)],
      [0.6, chimes('e6 b6', 0.06, 0.4, steel), 0.04],
    ),
  // It whistles up and down again in about the time that the trap is in the air.
  'trap-throw': () =>
    layers(
      [0.8, whoosh(500, 1800, 0.25)],
      [1, slide(600, 1250, 0.36)],
      [0.7, slide(1250, 650, 0.42), 0.3],
    ),
  'trap-land': () =>
    layers([1, thump(110, 0.14)], [0.8, snap(800, 0.12)], [0.6, bubble(240, 0.09), 0.03]),
  // It lies above the engines, and is over before the next at the quickest.
  'seeker-warning': () => layers([1, beep(1318.5, 0.08)], [0.5, beep(1864.7, 0.08)]),
  box: () =>
    layers(
      [0.8, snap(2200, 0.07)],
      [0.7, ring(skin, 330, 0.1)],
      [1, chimes('g5 d6 b5 g6', 0.03, 0.35), 0.01],
      [0.25, sparks(160, 5200, 0.35)],
    ),
  'item-roll': () => layers([1, beep(988, 0.045)], [0.6, ring(wood, 988, 0.06)]),
  'item-ready': () => chimes('g5 d6 g6', 0.07, 0.5, steel),
  'shield-pop': () =>
    layers(
      [1, bubble(480, 0.07)],
      [0.6, snap(2800, 0.04)],
      [0.4, chimes('e7 b6 g6 d6', 0.04, 0.25), 0.03],
    ),
  rescue: () =>
    layers(
      [1, tone(TRIANGLE, wobble(glide(330, 1050, 0.7), 0.04, 11), 0.75, swell(0.4))],
      [0.6, chimes('c6 e6 g6', 0.07, 0.4), 0.55],
    ),
  'take-off': () =>
    layers(
      [0.6, ring(tin, 520, 0.1)],
      [1, noise(0.9, lowPass(glide(500, 1800, 0.8), 2), gain(chop(8, 30)), swell(0.45))],
      [0.45, slide(220, 660, 0.8), 0.05],
    ),
  touchdown: () =>
    layers(
      [1, thump(80, 0.22)],
      [0.5, tone(TRIANGLE, wobble(settle(1500, 1050, 0.05), 0.03, 70), 0.16, swell(0.15)), 0.02],
      [0.5, noise(0.5, lowPass(glide(1500, 400, 0.5), 2), gain(chop(26, -30)), struck(2))],
    ),
  find: () =>
    layers([1, chimes('d5 f#5 a5 c#6 e6 a6', 0.075, 0.8)], [0.12, sparks(120, 7000, 0.9), 0.25]),
  lap: () => layers([1, chimes('e5 g5 c6', 0.09, 0.6, steel)], [0.4, beep(1046.5, 0.25), 0.18]),
  'wrong-way': () => layers([1, horn(311, 0.18)], [1, horn(247, 0.32), 0.22]),
};

/** The beat of rotor blades that are changing speed. */
function chop(hertz: number, hertzPerSecond: number): (seconds: number) => number {
  const beat = throb(1, 0.85, 2);
  return (seconds) => beat(seconds * (hertz + (hertzPerSecond * seconds) / 2));
}
