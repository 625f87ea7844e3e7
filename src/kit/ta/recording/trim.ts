// Finds where a recording's sound starts and ends. Every threshold is relative to the recording's
// own loudest moment or to its own room noise, so a quiet take is trimmed like a loud one.
import { GAME_HERTZ } from './convert.ts';
import { decibelsOf, meanOf, medianOf, peakOf, windowPowers } from './measure.ts';

const WINDOW_MILLISECONDS = 10;
const WINDOW_LENGTH = Math.floor((GAME_HERTZ * WINDOW_MILLISECONDS) / 1000);
const windowsIn = (milliseconds: number): number => milliseconds / WINDOW_MILLISECONDS;

/** In decibels, beside the loudest window. */
const LEVELS = {
  /** It is sound, however short it is, and room noise is sought only outside it. */
  loud: -12,
  /** Noise under this needs less proof than noise that could be a soft sound. */
  faint: -30,
  /** The most that can be noise in a recording that an editor has already padded with silence. */
  noiseOfEdited: -42,
  /** It is not heard beside the rest. */
  unheard: -55,
  /** It is an editor's or an encoder's padding, and says nothing of the room. */
  padding: -80,
} as const;

/** Room noise keeps one level for this long, where a fade does not. */
const STEADY_WINDOWS = windowsIn(120);
const STEADY_DECIBELS = 1.2;
/** A sound that is soft and shorter than this, with silence around it, is a click. */
const LEAST_SOUND_WINDOWS = windowsIn(50);
/** The hush inside a word, as before the last letter of "halt". */
const GAP_WINDOWS = windowsIn(250);
/** What is kept beyond the sound, in which it is faded. */
const MARGIN_WINDOWS = { start: windowsIn(10), end: windowsIn(30) };

/** Rumble makes the level of room noise wander, so a high-pass filter at 100 Hz takes it out. */
function withoutRumble(samples: Float32Array): Float32Array {
  const kept = Math.exp((-2 * Math.PI * 100) / GAME_HERTZ);
  let rumble = samples[0];
  return samples.map((sample) => {
    rumble = kept * rumble + (1 - kept) * sample;
    return sample - rumble;
  });
}

/** The level of the quietest stretch that neither rises nor falls. */
function quietestSteady(levels: readonly number[]): number {
  const half = STEADY_WINDOWS / 2;
  let quietest = Infinity;
  for (let at = half; at + half <= levels.length; at++) {
    const [before, after] = [levels.slice(at - half, at), levels.slice(at, at + half)].map(meanOf);
    if (Math.abs(before - after) < STEADY_DECIBELS) quietest = Math.min(quietest, before);
  }
  return quietest;
}

/** The level above which there is more than room noise, given the windows at one end. */
function thresholdOf(edge: readonly number[], isEdited: boolean): number {
  const levels = edge.filter((level) => level > LEVELS.padding);
  const floor = quietestSteady(levels);
  const noise = levels.filter((level) => Math.abs(level - floor) <= 6);
  // A slow fade has steady stretches too, but then much that is quieter still.
  const isFade = levels.filter((level) => level < floor - 6).length > noise.length / 4;
  const isProven = noise.length >= windowsIn(floor < LEVELS.faint ? 120 : 300);
  if (!isProven || isFade || (isEdited && floor > LEVELS.noiseOfEdited)) return LEVELS.unheard;
  const usual = medianOf(noise);
  const spread = medianOf(noise.map((level) => Math.abs(level - usual)));
  return Math.max(LEVELS.unheard, usual + Math.max(2.5, 5 * spread));
}

/** How many windows at the start of these hold no sound. */
function countSilent(levels: readonly number[], isEdited: boolean): number {
  const firstLoud = levels.findIndex((level) => level >= LEVELS.loud);
  const edge = levels.slice(0, firstLoud);
  const threshold = thresholdOf(edge, isEdited);
  const lasts = (at: number, windows: number, least: number): boolean =>
    levels.slice(at, at + windows).every((level) => level > least);
  const firstSure = edge.findIndex((_, at) => lasts(at, LEAST_SOUND_WINDOWS, threshold + 3));
  // From what is surely sound, go outwards through all that is joined to it.
  let start = firstSure < 0 ? firstLoud : firstSure;
  for (let at = start - 1; at >= 0 && start - at <= GAP_WINDOWS; at--) {
    if (lasts(at, 2, threshold) || lasts(at, 1, threshold + 6)) start = at;
  }
  return start;
}

function fade(samples: Float32Array, edge: number, direction: 1 | -1): void {
  for (let step = 0; step < WINDOW_LENGTH; step++)
    samples[edge + step * direction] *= Math.sin((Math.PI / 2) * (step / WINDOW_LENGTH)) ** 2;
}

export interface Trimmed {
  readonly samples: Float32Array;
  readonly startSeconds: number;
  readonly endSeconds: number;
}

/** Cuts silence and room noise from both ends of mono sound at the game's rate. */
export function trimSilence(whole: Float32Array): Trimmed {
  const powers = windowPowers(withoutRumble(whole), WINDOW_LENGTH);
  const loudest = peakOf(powers);
  const levels = powers.map((power) => decibelsOf(power / loudest));
  const ends = [levels, levels.toReversed()];
  const isEdited = ends.every(
    (end) => end.findIndex((level) => level > LEVELS.padding) >= windowsIn(100),
  );
  const [before, after] = ends.map((end) => countSilent(end, isEdited));
  const start = Math.max(0, before - MARGIN_WINDOWS.start) * WINDOW_LENGTH;
  const end = Math.min(whole.length, (levels.length - after + MARGIN_WINDOWS.end) * WINDOW_LENGTH);
  const samples = whole.slice(start, end);
  if (start > 0) fade(samples, 0, 1);
  if (end < whole.length) fade(samples, samples.length - 1, -1);
  return {
    samples,
    startSeconds: start / GAME_HERTZ,
    endSeconds: (whole.length - end) / GAME_HERTZ,
  };
}
