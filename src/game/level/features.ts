// What an import puts along a course: paving, a flight with its rings, and rows of item boxes.
import { STAGE_END_METRES, type TrackFile } from '../track/index.ts';
import { type CentreLine, SAMPLE_METRES, sampleAt } from './centre-line.ts';

const BOX_ROWS_APART_METRES = 380;
/** A row of boxes has ground for this many samples before and after it. */
const BOX_CLEAR_SAMPLES = [-12, -8, -4, 0, 4, 8, 12];
const RINGS = { apartMetres: 110, asideMetres: 2.5 } as const;

type Features = NonNullable<TrackFile['features']>;

function stretchesOf(
  { samples }: CentreLine,
  lengthMetres: number,
): { kind: 'paving' | 'flight'; fromMetres: number; toMetres: number }[] {
  const metresAt = (index: number): number => Math.floor((index * lengthMetres) / samples.length);
  return samples.flatMap(({ feature }, index) => {
    if (!feature || samples[index - 1]?.feature === feature) return [];
    const end = samples.findIndex((each, at) => at > index && each.feature !== feature);
    return {
      kind: feature,
      fromMetres: metresAt(index),
      toMetres: metresAt(end < 0 ? samples.length : end),
    };
  });
}

function ringsAlong({ fromMetres, toMetres }: { fromMetres: number; toMetres: number }): Features {
  const count = Math.floor((toMetres - fromMetres) / RINGS.apartMetres) - 1;
  return Array.from({ length: Math.max(0, count) }, (_, ring) => ({
    kind: 'ring',
    atMetres: fromMetres + (ring + 1) * RINGS.apartMetres,
    leftMetres: ring % 2 === 0 ? RINGS.asideMetres : -RINGS.asideMetres,
  }));
}

/** Spreads the rows evenly over the part of the course that has ground, away from a stage's ends. */
function boxRows(line: CentreLine, lengthMetres: number): Features {
  const { samples, isLoop } = line;
  const margin = isLoop ? 0 : (2 * STAGE_END_METRES) / SAMPLE_METRES;
  const clear = [...samples.keys()]
    .slice(margin, samples.length - margin)
    .filter((index) => BOX_CLEAR_SAMPLES.every((step) => sampleAt(line, index + step).isOnGround));
  const rows = Math.ceil((clear.length * SAMPLE_METRES) / BOX_ROWS_APART_METRES);
  return Array.from({ length: rows }, (_, row) => {
    const index = clear[Math.floor((clear.length * (row + 0.4)) / rows)];
    return { kind: 'boxes', atMetres: Math.floor((index * lengthMetres) / samples.length) };
  });
}

export function featuresAlong(
  line: CentreLine,
  lengthMetres: number,
  needsBoxes: boolean,
): Features {
  const stretches = stretchesOf(line, lengthMetres);
  const rings = stretches.filter(({ kind }) => kind === 'flight').flatMap(ringsAlong);
  return [...stretches, ...rings, ...(needsBoxes ? boxRows(line, lengthMetres) : [])];
}
