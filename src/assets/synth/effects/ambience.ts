import { type Random, randomBetween } from '../../../base/math/index.ts';
import { MATERIALS } from '../music/index.ts';
import {
  bandPass,
  circular,
  crackle,
  faded,
  gain,
  glide,
  highPass,
  type Layer,
  layers,
  lowPass,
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
  type Stage,
  swell,
  TRIANGLE,
  throb,
  through,
  tone,
  wander,
  wobble,
  wrapped,
} from '../toolkit/index.ts';
import { between, bubble, type Recipes, scatter, whoosh } from './parts.ts';

const LOOP_SECONDS = 6;

function drift(low: number, high: number, turns: number): Motion {
  return wander(low, high, turns, LOOP_SECONDS);
}

function air(...stages: Stage[]): Signal {
  return noise(LOOP_SECONDS, circular(...stages));
}

function gusts(lowHertz: number, highHertz: number, resonance: number, turns: number): Signal {
  // The two walks are the same one, so the wind is louder as it is higher.
  const band = bandPass(drift(lowHertz, highHertz, turns), resonance);
  return air(band, lowPass(2.5 * highHertz), gain(drift(0.35, 1, turns)));
}

function events(count: number, event: (random: Random) => Signal, ...stages: Stage[]): Signal {
  return through(scatter(count, LOOP_SECONDS, event), ...stages, wrapped(LOOP_SECONDS));
}

function birdsong(random: Random): Signal {
  const hertz = between(random, 2300, 3900);
  const bend = between(random, 0.65, 1.45);
  const seconds = randomBetween(random, 0.05, 0.12);
  const chirp = (_: unknown, index: number): Layer => {
    const from = hertz * (1 - 0.03 * index);
    const pitch = wobble(glide(from, from * bend, seconds), 0.03, 55);
    return [1, tone(SINE, pitch, seconds, swell(0.3)), 1.5 * seconds * index];
  };
  return layers(...Array.from({ length: Math.round(randomBetween(random, 2, 5)) }, chirp));
}

function cicada(random: Random): Signal {
  return noise(1.5, bandPass(between(random, 4200, 5200), 9), gain(throb(38, 0.9, 2)), swell(0.6));
}

function hawk(): Signal {
  const cry = wobble(path([0, 1700], [0.1, 2300], [0.8, 1500]), 0.015, 48);
  return tone(TRIANGLE, cry, 0.8, swell(0.15));
}

function icicle(random: Random): Signal {
  return ring(MATERIALS.glass, between(random, 2000, 3800), 0.7);
}

function carHorn(random: Random): Signal {
  const hertz = between(random, 330, 440);
  const pair = layers([1, tone(PULSE, hertz, 0.3)], [1, tone(PULSE, 1.26 * hertz, 0.3)]);
  return through(pair, lowPass(1300), faded(0.02, 0.05));
}

function beacon(random: Random): Signal {
  const hertz = between(random, 900, 2000);
  return tone(
    SINE,
    glide(hertz, hertz * between(random, 0.5, 1.5), 0.6),
    0.6,
    gain(throb(12, 0.9)),
    swell(0.1),
  );
}

function cheer(random: Random): Signal {
  const hertz = between(random, 170, 480);
  const seconds = randomBetween(random, 0.6, 1.2);
  const arc = path([0, 0.8 * hertz], [0.3 * seconds, 1.1 * hertz], [seconds, 0.8 * hertz]);
  const mouth = [lowPass(between(random, 600, 950), 4), lowPass(between(random, 1200, 2200), 6)];
  return tone(SAW, wobble(arc, 0.02, between(random, 5, 9)), seconds, ...mouth, swell(0.3));
}

function whistle(random: Random): Signal {
  const hertz = between(random, 1900, 2500);
  return tone(SINE, path([0, 0.7 * hertz], [0.15, hertz], [0.5, 0.85 * hertz]), 0.5, swell(0.3));
}

export const AMBIENCES: Recipes = {
  'ambience-meadow': () =>
    layers(
      [0.8, gusts(400, 900, 0.7, 4)],
      [0.2, air(bandPass(4200), lowPass(6000), gain(drift(0.2, 1, 9)))],
      [1, events(7, birdsong, room(0.3, 0.8))],
    ),
  'ambience-desert': () =>
    layers(
      [1, gusts(260, 700, 1.6, 5)],
      [0.25, events(2, cicada)],
      [0.25, events(1, hawk, room(0.7, 1.5))],
    ),
  'ambience-snow': () =>
    layers(
      [1, gusts(480, 950, 12, 5)],
      [0.7, gusts(600, 1600, 0.9, 7)],
      [0.3, events(6, icicle, room(0.6, 1.2))],
    ),
  'ambience-city': () =>
    layers(
      [0.8, air(highPass(90), lowPass(420))],
      [1, events(3, (random) => whoosh(between(random, 900, 1500), 350, 2.2, 0.45), lowPass(2500))],
      [0.12, tone(SAW, 100, LOOP_SECONDS, circular(bandPass(600)))],
      [0.45, events(2, carHorn, room(0.9, 1.4))],
    ),
  'ambience-volcano': () =>
    layers(
      [1, air(highPass(50), lowPass(drift(140, 360, 9), 1.3), gain(drift(0.5, 1, 23)))],
      [0.7, events(13, (random) => bubble(between(random, 130, 340), 0.16))],
      [0.3, crackle(45, LOOP_SECONDS, circular(bandPass(1900, 1.5), lowPass(5000)))],
      [0.25, events(2, () => whoosh(3800, 2200, 1.3))],
    ),
  'ambience-space': () => {
    // D and A, like the music. Whole hertz, so that they fit the loop.
    const hum = (hertz: number, turns: number): Signal =>
      tone(TRIANGLE, hertz, LOOP_SECONDS, gain(drift(0.2, 1, turns)));
    return layers(
      [0.8, hum(147, 3)],
      [0.7, hum(220, 4)],
      [0.4, hum(441, 5)],
      [0.6, gusts(500, 1700, 9, 3)],
      [0.4, events(3, beacon, room(1, 2))],
    );
  },
  crowd: () =>
    layers(
      [1, events(36, cheer, room(0.9, 1))],
      [0.7, air(bandPass(800, 1.2), peak(1400, 3, 2), lowPass(3200), gain(drift(0.7, 1, 11)))],
      [0.35, crackle(130, LOOP_SECONDS, circular(bandPass(1500, 2.5), lowPass(4000)))],
      [0.25, events(3, whistle)],
    ),
};
