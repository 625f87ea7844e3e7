// Finds where a trench or a crack runs across the road, as at a railway crossing. A kart has no
// springs to cross one with, so the course is paved over it.
import { addScaled, cross, lerp, mix, normalize, vector } from '../../base/math/index.ts';
import { type CollisionMesh, dropOnGround, SKY } from '../world/index.ts';
import { type CentreLine, headingAt, SAMPLE_METRES, sampleAt } from './centre-line.ts';

/** A rut is at most this wide, and the ground is level with the road on both sides of it. */
const HALF_SPAN_SAMPLES = 4;
const PROBE_METRES = 0.5;
/** The ground must step down by this much from one probe to the next, which a dip in the road does not. */
const LEAST_STEP_METRES = 0.3;
/** Anything deeper is a jump, unless it is only a crack. */
const MOST_DEPTH_METRES = 1.5;
const CRACK_METRES = 2.5;
const LANES_METRES = [-2, 0, 2];
/** The course is drawn straight from this many samples before a rut to as many after it. */
const MARGIN_SAMPLES = 3;

function isRut(line: CentreLine, index: number, collision: CollisionMesh): boolean {
  const [from, to] = [-1, 1].map((side) => sampleAt(line, index + side * HALF_SPAN_SAMPLES));
  if (!from.isOnGround || !to.isOnGround) return false;
  const left = normalize(vector(), cross(vector(), SKY, headingAt(line, index)));
  const probes = (2 * HALF_SPAN_SAMPLES * SAMPLE_METRES) / PROBE_METRES;
  const rutted = LANES_METRES.filter((metres) => {
    const depths = Array.from({ length: probes + 1 }, (_, probe) => {
      const point = addScaled(
        vector(),
        mix(vector(), from.place, to.place, probe / probes),
        left,
        metres,
      );
      const { y } = point;
      return dropOnGround(point, collision, { aboveMetres: 1, belowMetres: MOST_DEPTH_METRES })
        ? y - point.y
        : Infinity;
    });
    const steps = depths.slice(1).map((depth, probe) => depth - depths[probe]);
    const [down, up] = [
      steps.findIndex((step) => step > LEAST_STEP_METRES),
      steps.findLastIndex((step) => step < -LEAST_STEP_METRES),
    ];
    const isJump =
      depths.filter((depth) => depth === Infinity).length * PROBE_METRES > CRACK_METRES;
    const areSidesLevel =
      Math.max(Math.abs(depths[0]), Math.abs(depths[probes])) < LEAST_STEP_METRES;
    return down >= 0 && up > down && !isJump && areSidesLevel;
  });
  return rutted.length >= 2;
}

/** Marks the samples that are to be paved, and lays them straight and as wide as the road beside them. */
export function pavedOverRuts(line: CentreLine, collision: CollisionMesh): CentreLine {
  const count = line.samples.length;
  const ruts = { ...line, samples: line.samples.map((_, index) => isRut(line, index, collision)) };
  const reach = HALF_SPAN_SAMPLES + MARGIN_SAMPLES;
  const near = Array.from({ length: 2 * reach + 1 }, (_, step) => step - reach);
  const paved = {
    ...line,
    samples: line.samples.map((_, index) => near.some((step) => sampleAt(ruts, index + step))),
  };
  const stepsToEnd = (index: number, side: number): number => {
    let steps = 1;
    while (steps < Math.min(count, 6 * reach) && sampleAt(paved, index + side * steps)) steps++;
    return steps;
  };
  const samples = line.samples.map((sample, index) => {
    if (!paved.samples[index]) return sample;
    const [back, on] = [stepsToEnd(index, -1), stepsToEnd(index, 1)];
    const [from, to] = [sampleAt(line, index - back), sampleAt(line, index + on)];
    const share = back / (back + on);
    const place = mix(vector(), from.place, to.place, share);
    return {
      place,
      widthMetres: lerp(from.widthMetres, to.widthMetres, share),
      isOnGround: true,
      feature: 'paving' as const,
    };
  });
  return { ...line, samples };
}
