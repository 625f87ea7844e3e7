// Loggers call an accelerometer's axes X, Y and Z too. Their values tell them from a position.
import { median } from '../../../../../base/math/index.ts';
import { type SourcePoint, spanOf } from '../../source.ts';

export const MOTION_ONLY =
  "the columns hold a motion sensor's readings, such as an accelerometer's, and no position; " +
  'export the log with latitude and longitude, or name the position with --columns';

/** In g, m/s² and thousandths of a g. */
const GRAVITIES = [1, 9.81, 1000];
/** No car pulls this many times gravity, and no lap in metres is as small as that in m/s². */
const MOST_GRAVITIES = 4;
const LEAST_READINGS = 20;
/** A path turns back on itself at fewer of its points than this. */
const JAGGED_SHARE = 0.3;
const LEAST_CORRELATION = 0.7;

function isJagged(points: readonly SourcePoint[]): boolean {
  const span = spanOf(points.map(({ east }) => east));
  const turns = points.slice(2).filter((to, index) => {
    const [from, tip] = [points[index], points[index + 1]];
    const [east, north] = [to.east - tip.east, to.north - tip.north];
    const isBack = (tip.east - from.east) * east + (tip.north - from.north) * north < 0;
    // A receiver at a standstill turns back too, but in steps that are tiny beside the lap.
    return isBack && Math.abs(east) + Math.abs(north) > span / 100;
  });
  return turns.length > points.length * JAGGED_SHARE;
}

/** Readings stay near zero, and either shake or have gravity on the third axis. */
export function looksLikeMotion(points: readonly SourcePoint[]): boolean {
  if (points.length < LEAST_READINGS) return false;
  const reach = points.reduce(
    (most, at) => Math.max(most, Math.abs(at.east), Math.abs(at.north)),
    0,
  );
  const third = points.map((point) => point.elevationMetres ?? 0);
  const gravity = GRAVITIES.find((unit) => Math.abs(Math.abs(median(third)) / unit - 1) < 0.1);
  if (reach > MOST_GRAVITIES * Math.max(gravity ?? 0, GRAVITIES[1])) return false;
  // A model on a table has a steady z.
  const feelsGravity = gravity === 1 && reach < MOST_GRAVITIES && spanOf(third) > 0;
  return feelsGravity || isJagged(points);
}

/** Whether one series rises and falls with another, as a map's X does with the longitude. */
export function movesWith(first: readonly number[], second: readonly number[]): boolean {
  const [a, b] = [first, second].map((values) => {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return values.map((value) => value - mean);
  });
  const dot = (p: readonly number[], q: readonly number[]): number =>
    p.reduce((sum, value, index) => sum + value * q[index], 0);
  return Math.abs(dot(a, b)) > LEAST_CORRELATION * Math.sqrt(dot(a, a) * dot(b, b));
}
