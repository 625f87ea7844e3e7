import {
  addScaled,
  clone,
  distance,
  lerp,
  normalize,
  type ReadonlyVector,
  scale,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';

/** Each sweep at least halves the tangents' error, so these leave less than a billionth. */
const SOLVER_SWEEPS = 32;
const MEASURING_STEP_METRES = 0.5;

export interface SplineSample {
  readonly position: Vector;
  readonly forward: Vector;
  /** Where between the given points this is: 2.5 is halfway from the third to the fourth. */
  readonly pointIndex: number;
}

export interface Spline {
  readonly lengthMetres: number;
  /**
   * The samples are evenly spaced from the first point to the end. On a loop the last repeats the
   * first.
   */
  readonly samples: readonly SplineSample[];
  /** The distance along the curve of each given point. */
  readonly pointMetres: readonly number[];
}

export interface EndDirections {
  readonly start: ReadonlyVector;
  readonly end: ReadonlyVector;
}

/** A stage's road leaves its first point straight for the second, and reaches its last likewise. */
export function straightEnds(points: readonly ReadonlyVector[]): EndDirections {
  const [start, end] = [0, points.length - 2].map((from) =>
    normalize(vector(), subtract(vector(), points[from + 1], points[from])),
  );
  return { start, end };
}

interface Curve {
  readonly points: readonly ReadonlyVector[];
  readonly chords: readonly number[];
  readonly tangents: readonly Vector[];
}

/**
 * Solves for tangents that make curvature continuous, so that steering and the camera do not jerk
 * at a point.
 */
function solveCurve(points: readonly ReadonlyVector[], ends: EndDirections | undefined): Curve {
  const count = points.length;
  const spans = ends ? points.slice(0, -1) : points;
  const chords = spans.map((point, index) => distance(point, points[(index + 1) % count]));
  const directions = spans.map((point, index) =>
    normalize(vector(), subtract(vector(), points[(index + 1) % count], point)),
  );
  const tangents = points.map(() => vector());
  if (ends) [tangents[0], tangents[count - 1]] = [clone(ends.start), clone(ends.end)];
  for (let sweep = 0; sweep < SOLVER_SWEEPS; sweep++) {
    for (let index = ends ? 1 : 0; index < spans.length; index++) {
      const before = (index + count - 1) % count;
      const share = chords[index] / (chords[before] + chords[index]);
      const tangent = scale(tangents[index], directions[before], 1.5 * share);
      addScaled(tangent, tangent, directions[index], 1.5 * (1 - share));
      addScaled(tangent, tangent, tangents[before], -0.5 * share);
      addScaled(tangent, tangent, tangents[(index + 1) % count], -0.5 * (1 - share));
    }
  }
  return { points, chords, tangents };
}

function sampleCurve({ points, chords, tangents }: Curve, pointIndex: number): SplineSample {
  const span = Math.min(Math.floor(pointIndex), chords.length - 1);
  const next = (span + 1) % points.length;
  const share = pointIndex - span;
  const rest = 1 - share;
  const chord = subtract(vector(), points[next], points[span]);

  const position = addScaled(vector(), points[span], chord, share * share * (3 - 2 * share));
  addScaled(position, position, tangents[span], chords[span] * share * rest * rest);
  addScaled(position, position, tangents[next], -chords[span] * share * share * rest);

  const forward = scale(chord, chord, (6 * share * rest) / chords[span]);
  addScaled(forward, forward, tangents[span], rest * (1 - 3 * share));
  addScaled(forward, forward, tangents[next], share * (3 * share - 2));
  return { position, forward: normalize(forward, forward), pointIndex };
}

/** A cubic spline through distinct points: a loop, or an open curve when `ends` are given. */
export function sampleSpline(
  points: readonly ReadonlyVector[],
  spacingMetres: number,
  ends?: EndDirections,
): Spline {
  const curve = solveCurve(points, ends);
  const marks = [{ pointIndex: 0, metres: 0 }];
  const pointMetres: number[] = [];
  let lengthMetres = 0;
  let previous = points[0];
  curve.chords.forEach((chord, span) => {
    pointMetres.push(lengthMetres);
    const steps = Math.ceil(chord / MEASURING_STEP_METRES);
    for (let step = 1; step <= steps; step++) {
      const { position, pointIndex } = sampleCurve(curve, span + step / steps);
      lengthMetres += distance(previous, position);
      marks.push({ pointIndex, metres: lengthMetres });
      previous = position;
    }
  });
  if (ends) pointMetres.push(lengthMetres);

  const intervals = Math.max(2, Math.round(lengthMetres / spacingMetres));
  let mark = 1;
  const samples = Array.from({ length: intervals + 1 }, (_, index) => {
    const metres = (lengthMetres * index) / intervals;
    while (mark < marks.length - 1 && marks[mark].metres < metres) mark++;
    const [from, to] = [marks[mark - 1], marks[mark]];
    const share = (metres - from.metres) / (to.metres - from.metres || 1);
    return sampleCurve(curve, lerp(from.pointIndex, to.pointIndex, share));
  });
  return { lengthMetres, samples, pointMetres };
}
