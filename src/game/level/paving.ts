// A kart has no springs to climb a step with, as at a railway crossing or where two pieces of road
// do not quite meet. So the course is paved up to each step, and over each crack.
import { addScaled, cross, dot, lerp, mix, normalize, set, vector } from '../../base/math/index.ts';
import { type CollisionMesh, dropOnGround, SKY } from '../world/index.ts';
import { type CentreLine, headingAt, SAMPLE_METRES, type Sample, sampleAt } from './centre-line.ts';

const PROBE_METRES = 0.25;
const PROBE_REACH = { aboveMetres: 1.6, belowMetres: 2.5 } as const;
/** The ground must rise by this much from one probe to the next, which no slope that a kart drives on does. */
const LEAST_STEP_METRES = 0.28;
/** A hole that is longer than this is a jump. */
const CRACK_METRES = 2.5;
const LANES_METRES = [-1.2, 0, 1.2];
/** The paving reaches this many samples before a step, and after it. */
const PAVED = { before: 7, after: 4 } as const;
const STRAIGHT_COSINE = 0.97;

/** The ground's height at short intervals from two samples before this one to the next, or NaN over a hole. */
function heightsUpTo(
  line: CentreLine,
  index: number,
  leftMetres: number,
  collision: CollisionMesh,
): number[] {
  const left = normalize(vector(), cross(vector(), SKY, headingAt(line, index)));
  const probes = SAMPLE_METRES / PROBE_METRES;
  return Array.from({ length: 3 * probes + 1 }, (_, probe) => {
    const from = index - 2 + Math.floor(probe / probes);
    const point = mix(
      vector(),
      sampleAt(line, from).place,
      sampleAt(line, from + 1).place,
      (probe % probes) / probes,
    );
    return dropOnGround(addScaled(point, point, left, leftMetres), collision, PROBE_REACH)
      ? point.y
      : Number.NaN;
  });
}

function hasStep(line: CentreLine, index: number, collision: CollisionMesh): boolean {
  const stepped = LANES_METRES.filter((leftMetres) => {
    const heights = heightsUpTo(line, index, leftMetres, collision);
    const holeMetres = heights.filter(Number.isNaN).length * PROBE_METRES;
    if (holeMetres > 0)
      return holeMetres <= CRACK_METRES && !Number.isNaN(heights[0] + heights[heights.length - 1]);
    return heights.some(
      (height, probe) =>
        probe > heights.length / 2 && height - heights[probe - 1] > LEAST_STEP_METRES,
    );
  });
  return stepped.length >= 2;
}

/** Lays a run of samples as a string would lie that is pulled tight over them. */
function paved(run: readonly Sample[], isStraight: boolean): Sample[] {
  const last = run.length - 1;
  const ground = [...run.keys()].filter((index) => run[index].isOnGround);
  return run.map((sample, index) => {
    const chords = ground
      .filter((from) => from <= index)
      .flatMap((from) =>
        ground
          .filter((to) => to >= index)
          .map((to) => lerp(run[from].place.y, run[to].place.y, (index - from) / (to - from || 1))),
      );
    // The way that was found swerves at a rut, to wherever it is easiest to cross.
    const { x, z } = isStraight
      ? mix(vector(), run[0].place, run[last].place, index / last)
      : sample.place;
    const place = set(vector(), x, chords.length > 0 ? Math.max(...chords) : sample.place.y, z);
    const widthMetres = Math.max(
      sample.widthMetres,
      Math.min(run[0].widthMetres, run[last].widthMetres),
    );
    return { place, widthMetres, isOnGround: true, feature: 'paving' };
  });
}

/** The line must already run the way that karts drive, since a step down needs no paving. */
export function pavedOverSteps(line: CentreLine, collision: CollisionMesh): CentreLine {
  const samples = [...line.samples];
  const result = { ...line, samples };
  for (const index of samples.keys()) {
    if (!hasStep(line, index, collision)) continue;
    const [from, to] = [index - PAVED.before, index + PAVED.after];
    if (!line.isLoop && (from < 0 || to >= samples.length)) continue;
    const run = Array.from({ length: to - from + 1 }, (_, step) => sampleAt(result, from + step));
    const isStraight = dot(headingAt(line, from), headingAt(line, to)) > STRAIGHT_COSINE;
    for (const [step, sample] of paved(run, isStraight).entries())
      samples[(from + step + samples.length) % samples.length] = sample;
  }
  return result;
}
