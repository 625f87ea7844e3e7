// Gestures that many effects share.
import { createRandom, type Random, randomBetween } from '../../../base/math/index.ts';
import { hertzOf, MATERIALS, pitchOf } from '../music/index.ts';
import {
  bandPass,
  crackle,
  drive,
  glide,
  highPass,
  type Layer,
  layers,
  lowPass,
  type Material,
  noise,
  ring,
  SINE,
  type Signal,
  settle,
  struck,
  swell,
  TRIANGLE,
  tone,
  wobble,
} from '../toolkit/index.ts';

/** Sounds by stem, not yet mastered. */
export type Recipes = Record<string, () => Signal>;

/** A run of struck notes, such as `c5 e5 g5`, each a little louder than the one before. */
export function chimes(
  notes: string,
  gapSeconds: number,
  ringSeconds: number,
  material: Material = MATERIALS.glass,
): Signal {
  const strike = (note: string, index: number): Layer => {
    const bar = ring(material, hertzOf(pitchOf(note)), ringSeconds);
    return [1 + 0.1 * index, bar, index * gapSeconds];
  };
  return layers(...notes.split(' ').map(strike));
}

/** Driven, so that a small speaker has overtones to play. */
export function thump(hertz: number, seconds: number): Signal {
  return tone(SINE, settle(3 * hertz, hertz, seconds / 8), seconds, drive(1.2), struck(5));
}

export function snap(hertz: number, seconds: number): Signal {
  return noise(seconds, bandPass(hertz, 1.2), lowPass(4 * hertz), struck(5));
}

export function whoosh(fromHertz: number, toHertz: number, seconds: number, peak = 0.2): Signal {
  const centre = glide(fromHertz, toHertz, seconds);
  return noise(seconds, bandPass(centre, 1.8), lowPass(7000), swell(peak));
}

export function slide(fromHertz: number, toHertz: number, seconds: number): Signal {
  return tone(TRIANGLE, glide(fromHertz, toHertz, seconds), seconds, swell(0.12));
}

/** A bubble rises in pitch as it nears the surface. */
export function bubble(hertz: number, seconds = 0.06): Signal {
  return tone(SINE, glide(hertz, 1.9 * hertz, seconds), seconds, struck(3));
}

export function boing(hertz: number, seconds: number): Signal {
  const spring = wobble(glide(hertz, 1.5 * hertz, seconds), settle(0.3, 0, seconds / 2), 19);
  return tone(TRIANGLE, spring, seconds, struck(3));
}

export function sparks(perSecond: number, hertz: number, seconds: number): Signal {
  return crackle(perSecond, seconds, bandPass(hertz, 4), struck(3));
}

export function between(random: Random, lowHertz: number, highHertz: number): number {
  return lowHertz * (highHertz / lowHertz) ** randomBetween(random, 0, 1);
}

/** Spreads events unevenly over a time, at uneven levels, but leaves no long gap. */
export function scatter(count: number, seconds: number, event: (random: Random) => Signal): Signal {
  const random = createRandom(count + 1000 * seconds);
  const place = (_: unknown, index: number): Layer => {
    const atSeconds = ((index + randomBetween(random, 0, 0.9)) * seconds) / count;
    return [randomBetween(random, 0.35, 1), event(random), atSeconds];
  };
  return layers(...Array.from({ length: count }, place));
}

export function bubbles(
  count: number,
  lowHertz: number,
  highHertz: number,
  seconds: number,
): Signal {
  return scatter(count, seconds, (random) => bubble(between(random, lowHertz, highHertz)));
}

/** Size 1 is a kart. */
export function splash(size: number): Signal {
  const spray = lowPass(glide(7000, 1800, 0.7 * size));
  return layers(
    [0.8, bubble(170 / size, 0.14)],
    [1, noise(0.8 * size, highPass(450), spray, struck(4)), 0.015],
    [0.4, struck(1.5)(bubbles(Math.round(14 * size), 450, 1700, 0.6 * size)), 0.1],
  );
}
