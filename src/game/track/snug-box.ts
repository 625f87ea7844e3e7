import { greatest, type Vector, vector } from '../../base/math/index.ts';
import { boxOfPoints, fromFrame, toFrame, turnedFrame } from '../world/index.ts';
import { type Shape, trianglesOf } from './shape.ts';

const FITTED_DEGREES = Array.from({ length: 31 }, (_, step) => 3 * step - 45);
const MOST_FITTED_POINTS = 200;
/** A box is turned only if that makes it smaller than this share. */
const UNTURNED_SHARE = 0.9;

/** A model may lie askew in its own node, so its box is turned to wherever it fits most tightly. */
export function snuggestTurnDegrees({ model, frame }: Shape): number {
  const points: Vector[] = [];
  for (const { positions } of trianglesOf(model)) {
    const stride = 3 * Math.ceil(positions.length / 3 / MOST_FITTED_POINTS);
    for (let at = 0; at < positions.length; at += stride)
      points.push(
        fromFrame(vector(), frame, vector(positions[at], positions[at + 1], positions[at + 2])),
      );
  }
  const footprint = (degrees: number): number => {
    const axes = turnedFrame(vector(), degrees);
    const { min, max } = boxOfPoints(points.map((point) => toFrame(vector(), axes, point)));
    return (max.x - min.x) * (max.z - min.z) * (degrees === 0 ? UNTURNED_SHARE : 1);
  };
  return greatest(FITTED_DEGREES, (degrees) => -footprint(degrees)) as number;
}
