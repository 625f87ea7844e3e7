import {
  add,
  along,
  clamp,
  copy,
  cross,
  distance,
  dot,
  lerp,
  mix,
  normalize,
  scale,
  subtract,
  type Vector,
  vector,
  wrap,
} from '../../../base/math/index.ts';
import {
  type Course,
  type Obstacle,
  type Route,
  rampBorders,
  stationsBetween,
} from '../../track/index.ts';
import { createFrame, frameAcross, onRoute, type Station, stationAt } from '../../world/index.ts';
import type { Kart } from '../state.ts';
import { type LineStyle, SAFE_LINE, SKILL_PROFILES } from './skills.ts';

/** Coarse passes shape the corners, and fine ones smooth them. Strides are in stations. */
const STRIDES = [10, 5, 2, 1];
const PASSES_PER_STRIDE = 40;
const CURVATURE_STRIDE = 3;
const BRAKING_METRES_PER_SECOND_SQUARED = 7;
const MAX_METRES_PER_SECOND = 100;
/** Its speeds are in the units of `safeMetresPerSecond`, and its strides in stations. */
const CREST = { stride: 2, landingStride: 14, roomMetres: 4, grip: 9, slowest: 8 } as const;
/** A bot aims well ahead, so its line is held beside a prop for some way before and after it. */
const OBSTACLE = { clearMetres: 2.2, holdMetres: 8, leadMetres: 40, slope: 0.35 } as const;

/** The line that bots follow. Each array has one value for each station of a route. */
export interface RacingLine {
  readonly leftMetres: Float64Array;
  /** How far right and left a kart may stray from the centre and still be well placed. */
  readonly leastLeftMetres: Float64Array;
  readonly mostLeftMetres: Float64Array;
  /** The curvature is in radians a metre, positive to the left, in the plane of the road. */
  readonly curvature: Float64Array;
  /**
   * The speed at which a kart that turns one radian a second can still brake for what is coming.
   */
  readonly safeMetresPerSecond: Float64Array;
}

function neighbour(route: Route, index: number, offset: number): number {
  const last = route.stations.length - 1;
  return route.closed ? wrap(index + offset, last) : clamp(index + offset, 0, last);
}

/**
 * Finds the bounds of the racing line, which must stay on the road and take every pad, ring and
 * ramp.
 */
function corridor(route: Route, style: LineStyle): { least: Float64Array; most: Float64Array } {
  const room = ({ halfWidthMetres, leftSide, rightSide }: Station): number => {
    // No line takes a risk beside a drop.
    const isOpen = leftSide.edge === 'open' || rightSide.edge === 'open';
    return Math.max(0, halfWidthMetres - (isOpen ? SAFE_LINE : style).edgeMarginMetres);
  };
  const most = Float64Array.from(route.stations, room);
  const least = most.map((metres) => -metres);
  const narrow = (fromMetres: number, toMetres: number, right: number, left: number): void => {
    for (const station of stationsBetween(
      route,
      onRoute(route, fromMetres),
      onRoute(route, toMetres),
    )) {
      const middle = (right + left) / 2;
      least[station.index] = clamp(Math.min(right, middle), -room(station), room(station));
      most[station.index] = clamp(Math.max(left, middle), -room(station), room(station));
    }
  };
  for (const feature of route.features) {
    if (feature.kind === 'pad') {
      const { atMetres, leftMetres, widthMetres } = feature;
      // A pad out on the verge is there to tempt players, so bots ignore it.
      if (Math.abs(leftMetres) > stationAt(route, atMetres).halfWidthMetres) continue;
      narrow(
        atMetres - 8,
        atMetres + 4,
        leftMetres - widthMetres / 2 + style.padMarginMetres,
        leftMetres + widthMetres / 2 - style.padMarginMetres,
      );
    } else if (feature.kind === 'ring') {
      narrow(
        feature.atMetres - 8,
        feature.atMetres + 4,
        feature.leftMetres - 0.8,
        feature.leftMetres + 0.8,
      );
    } else if (feature.kind === 'ramp' && feature.widthMetres !== undefined) {
      const [right, left] = rampBorders(route, feature);
      narrow(
        feature.atMetres - feature.lengthMetres - 10,
        feature.atMetres + 8,
        right + 2,
        left - 2,
      );
    }
  }
  for (const obstacle of route.obstacles) avoid(route, obstacle, least, most);
  return { least, most };
}

/** Moves the bounds to whichever side of a prop has more room, and leads up to that gradually. */
function avoid(route: Route, obstacle: Obstacle, least: Float64Array, most: Float64Array): void {
  const { index: middle } = stationAt(route, obstacle.atMetres);
  const onLeft = obstacle.leftMetres + OBSTACLE.clearMetres;
  const onRight = obstacle.rightMetres - OBSTACLE.clearMetres;
  const goesLeft = most[middle] - onLeft > onRight - least[middle];
  const besideMetres = obstacle.halfLengthMetres + OBSTACLE.clearMetres;
  const steps = Math.ceil((besideMetres + OBSTACLE.leadMetres) / route.spacingMetres);
  for (let step = -steps; step <= steps; step++) {
    const index = neighbour(route, middle, step);
    const slackMetres =
      OBSTACLE.slope *
      Math.max(0, Math.abs(step) * route.spacingMetres - besideMetres - OBSTACLE.holdMetres);
    const edgeMetres = route.stations[index].halfWidthMetres - 1;
    if (goesLeft) least[index] = Math.max(least[index], Math.min(onLeft - slackMetres, edgeMetres));
    else most[index] = Math.min(most[index], Math.max(onRight + slackMetres, -edgeMetres));
    if (goesLeft) most[index] = Math.max(most[index], least[index]);
    else least[index] = Math.min(least[index], most[index]);
  }
}

function relax(
  route: Route,
  { shortness }: LineStyle,
  least: Float64Array,
  most: Float64Array,
): { offsets: Float64Array; points: Vector[] } {
  const { stations } = route;
  const offsets = new Float64Array(stations.length);
  const points = stations.map((station) => copy(vector(), station.position));
  const [near, far, frame] = [vector(), vector(), createFrame()];
  for (const stride of STRIDES) {
    // The ends of a branch have neighbours on one side only, so they stay on the centre line.
    const margin = route.closed ? 0 : 2 * stride;
    for (let pass = 0; pass < PASSES_PER_STRIDE; pass++) {
      for (let index = margin; index < stations.length - margin; index++) {
        const at = (strides: number): Vector => points[neighbour(route, index, strides * stride)];
        scale(near, add(near, at(-1), at(1)), 0.5);
        scale(far, add(far, at(-2), at(2)), 0.5);
        mix(near, near, far, lerp(-1 / 3, 0, shortness / (STRIDES[0] / stride)));
        const pull = along(
          near,
          points[index],
          frameAcross(frame, stations[index], offsets[index]).left,
        );
        offsets[index] = clamp(offsets[index] + 0.7 * pull, least[index], most[index]);
        copy(points[index], frameAcross(frame, stations[index], offsets[index]).position);
      }
    }
  }
  return { offsets, points };
}

function curvatures(route: Route, points: readonly Vector[], offsets: Float64Array): Float64Array {
  const [into, outOf, frame] = [vector(), vector(), createFrame()];
  return Float64Array.from(points, (point, index) => {
    const before = points[neighbour(route, index, -CURVATURE_STRIDE)];
    const after = points[neighbour(route, index, CURVATURE_STRIDE)];
    normalize(into, subtract(into, point, before));
    normalize(outOf, subtract(outOf, after, point));
    const { up } = frameAcross(frame, route.stations[index], offsets[index]);
    return (2 * dot(cross(into, into, outOf), up)) / (distance(before, after) || 1);
  });
}

/** A kart cannot turn in the air, so a crest that would throw it into a bend or along a ledge counts as a corner. */
function crestSpeed(route: Route, index: number): number {
  if (!route.isOverLevel) return MAX_METRES_PER_SECOND;
  const [before, here, after, landing] = [-CREST.stride, 0, CREST.stride, CREST.landingStride].map(
    (offset) => route.stations[neighbour(route, index, offset)],
  );
  const spanMetres = CREST.stride * route.spacingMetres;
  const bend =
    -(
      along(before.position, here.position, here.up) + along(after.position, here.position, here.up)
    ) /
    (spanMetres * spanMetres);
  const asideMetres = Math.abs(along(landing.position, here.position, here.left));
  const hasRoom = asideMetres + CREST.roomMetres < landing.halfWidthMetres;
  return bend <= 0 || hasRoom
    ? MAX_METRES_PER_SECOND
    : Math.max(CREST.slowest, Math.sqrt(CREST.grip / bend));
}

function safeSpeeds(route: Route, curvature: Float64Array): Float64Array {
  const speeds = curvature.map((bend, index) =>
    route.stations[index].solid
      ? Math.min(crestSpeed(route, index), MAX_METRES_PER_SECOND, 1 / Math.abs(bend))
      : MAX_METRES_PER_SECOND,
  );
  const gain = 2 * BRAKING_METRES_PER_SECOND_SQUARED * route.spacingMetres;
  // This goes round twice, so that bots brake before the start line for a corner just after it.
  for (let step = 2 * speeds.length - 1; step >= 0; step--) {
    const index = step % speeds.length;
    const next = speeds[neighbour(route, index, 1)];
    speeds[index] = Math.min(speeds[index], Math.sqrt(next * next + gain));
  }
  return speeds;
}

const lines = new WeakMap<Route, Map<LineStyle, RacingLine>>();

/** A route's line is worked out on first use. It is the same on every machine, at any time. */
export function racingLine(route: Route, style = SAFE_LINE): RacingLine {
  return lines.get(route)?.get(style) ?? planLine(route, style);
}

/** The line that a kart's bot follows on one of a course's routes. */
export function lineOf({ bot }: Kart, course: Course, route: number): RacingLine {
  return racingLine(course.routes[route], SKILL_PROFILES[bot.skill].line);
}

function planLine(route: Route, style: LineStyle): RacingLine {
  const { least, most } = corridor(route, style);
  const { offsets, points } = relax(route, style, least, most);
  const curvature = curvatures(route, points, offsets);
  const line = {
    leftMetres: offsets,
    leastLeftMetres: least,
    mostLeftMetres: most,
    curvature,
    safeMetresPerSecond: safeSpeeds(route, curvature),
  };
  lines.set(route, (lines.get(route) ?? new Map()).set(style, line));
  return line;
}
