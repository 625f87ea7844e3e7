import { lerp, smoothstep, vector } from '../../../base/math/index.ts';
import type { PointDefinition } from '../format.ts';
import { sampleSpline, straightEnds } from '../spline.ts';
import { around, leftOf, mixNodes, type Node } from './line.ts';
import { curvatureAt, headingAt, indexOn, nodeAt, type Path, stepCount } from './path.ts';

/** How far the spline may stray from the line. Tight corners have the least to spare. */
const TOLERANCE_METRES = { straight: 0.4, corner: 0.08, height: 0.2, width: 1 };
const CORNER_RADIUS_METRES = 16;
const FIRST_SPAN_NODES = 64;
const SAMPLE_METRES = 2;

/** Adding 0 turns -0 into 0. */
const rounded = (metres: number, steps: number): number => Math.round(metres * steps) / steps + 0;

/** The world is right-handed with +Y up, so with east as +X, north is -Z. */
function positionOf({ east, north, heightMetres }: Node): [number, number, number] {
  return [rounded(east, 100), rounded(heightMetres, 100), rounded(-north, 100)];
}

/** For each span between chosen nodes, its worst error as a multiple of the tolerance. */
function spanErrors(path: Path, chosen: readonly number[]): number[] {
  const positions = chosen.map((index) => vector(...positionOf(path.nodes[index])));
  const { samples, pointMetres, lengthMetres } = sampleSpline(
    positions,
    SAMPLE_METRES,
    path.isClosed ? undefined : straightEnds(positions),
  );
  const errors = chosen.map(() => 0);
  for (const [index, { position, pointIndex }] of samples.slice(0, -1).entries()) {
    const span = Math.floor(pointIndex);
    const [from, to] = [chosen[span], chosen[span + 1] ?? path.nodes.length];
    const metres = (lengthMetres * index) / (samples.length - 1) - pointMetres[span];
    const share = metres / ((pointMetres[span + 1] ?? lengthMetres) - pointMetres[span]);
    const at = lerp(from, to, Math.max(0, share));
    const before = indexOn(path, Math.floor(at));
    const wanted = mixNodes(path.nodes[before], nodeAt(path, before + 1), at % 1);
    const place = { east: position.x, north: -position.z };
    const aside = leftOf(place, wanted, headingAt(path, Math.round(at)));
    const tightness = Math.min(1, curvatureAt(path, before) * CORNER_RADIUS_METRES);
    const widthShare = smoothstep(0, 1, pointIndex - span);
    const width = lerp(path.nodes[from].widthMetres, nodeAt(path, to).widthMetres, widthShare);
    // The line's straight steps cut inside its curve by this much.
    const sag = curvatureAt(path, before) * 4.5 * (at % 1) * (1 - (at % 1));
    errors[span] = Math.max(
      errors[span],
      (Math.abs(aside) - sag) / lerp(TOLERANCE_METRES.straight, TOLERANCE_METRES.corner, tightness),
      Math.abs(position.y - wanted.heightMetres) / TOLERANCE_METRES.height,
      Math.abs(width - wanted.widthMetres) / TOLERANCE_METRES.width,
    );
  }
  return errors;
}

/** As few points as keep the track's spline on the line, found by halving the spans that stray. */
export function fitPoints(path: Path, roadWidthMetres: number): PointDefinition[] {
  const count = Math.max(4, Math.ceil(path.nodes.length / FIRST_SPAN_NODES));
  let chosen = Array.from({ length: count }, (_, at) => Math.floor((at * stepCount(path)) / count));
  if (!path.isClosed) chosen.push(stepCount(path));
  for (let before = 0; chosen.length > before; ) {
    const [knots, errors] = [chosen, spanErrors(path, chosen)];
    const nodesIn = (span: number): number =>
      (around(knots, span + 1) - around(knots, span) + path.nodes.length) % path.nodes.length;
    const isSplittable = (span: number): boolean => around(errors, span) > 1 && nodesIn(span) > 1;
    before = knots.length;
    chosen = knots.flatMap((from, span) => {
      // A bad span drags its neighbours with it, and they often mend when it does.
      const waits = [span - 1, span + 1].some(
        (next) => isSplittable(next) && around(errors, next) > 2 * errors[span],
      );
      return isSplittable(span) && !waits ? [from, from + (nodesIn(span) >> 1)] : from;
    });
  }
  return chosen.map((index) => {
    const widthMetres = rounded(path.nodes[index].widthMetres, 2);
    const isUsual = Math.abs(widthMetres - roadWidthMetres) < 0.5;
    return { position: positionOf(path.nodes[index]), ...(isUsual ? {} : { widthMetres }) };
  });
}
