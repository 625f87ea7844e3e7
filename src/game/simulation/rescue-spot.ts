import { wrap, wrapSigned } from '../../base/math/index.ts';
import type { Course, Route } from '../track/index.ts';
import { lapMetresAt, onRoute, stationAt } from '../world/index.ts';
import type { Kart } from './state.ts';
import { METRES_PER_SECOND_PER_MPH } from './units.ts';

const SET_BACK_METRES = 8;
const RUN_UP_METRES = 56;
/** This is far enough back to pass the longest ramp and a whole run-up before it. */
const MAX_SET_BACK_METRES = 110;
const STEP_METRES = 2;
const ROLLING_START_METRES_PER_SECOND = 10;

/** How much solid road lies ahead, or a whole run-up if there is that much. */
function runUpFrom(route: Route, fromMetres: number): number {
  for (let ahead = 0; ahead < RUN_UP_METRES; ahead += STEP_METRES) {
    if (!stationAt(route, fromMetres + ahead).solid) return ahead;
  }
  return RUN_UP_METRES;
}

function isOnRamp(route: Route, metres: number): boolean {
  return route.features.some(
    (feature) =>
      feature.kind === 'ramp' &&
      wrap(feature.atMetres + 2 - metres, route.lengthMetres) < feature.lengthMetres + 4,
  );
}

function isAtObstacle({ obstacles, lengthMetres }: Route, metres: number): boolean {
  return obstacles.some(
    ({ atMetres, halfLengthMetres }) =>
      Math.abs(wrapSigned(atMetres - metres, lengthMetres)) < halfLengthMetres + SET_BACK_METRES,
  );
}

/** Moves a kart's safe place back, for a run-up to any jump, but never back over a gap. */
export function chooseRescueSpot({ rescue }: Kart, course: Course): void {
  let route = course.routes[rescue.safeRoute];
  let metres = rescue.safeMetres;
  for (let backMetres = 0; backMetres < MAX_SET_BACK_METRES; backMetres += STEP_METRES) {
    const isGood =
      backMetres >= SET_BACK_METRES &&
      runUpFrom(route, metres) === RUN_UP_METRES &&
      !isOnRamp(route, metres) &&
      !isAtObstacle(route, metres);
    const isAtBrink =
      stationAt(route, metres).solid && !stationAt(route, metres - 2 * STEP_METRES).solid;
    const isAtStart = route.index === 0 && !route.closed && metres < SET_BACK_METRES;
    if (isGood || isAtBrink || isAtStart) break;
    metres -= STEP_METRES;
    if (route.index === 0 || metres >= 0) continue;
    metres += route.lapFromMetres;
    route = course.routes[0];
  }
  rescue.safeRoute = route.index;
  rescue.safeMetres = onRoute(route, metres);
  rescue.safeProgressMetres += wrapSigned(
    lapMetresAt(route, rescue.safeMetres) - rescue.safeProgressMetres,
    course.lengthMetres,
  );
}

/**
 * Returns the speed that a rescued kart starts with. It is enough to reach top speed before a jump,
 * however short the run-up.
 */
export function rollingStartSpeed({ rescue, spec }: Kart, course: Course | undefined): number {
  const route = course?.routes[rescue.safeRoute];
  const runUpMetres = route ? runUpFrom(route, rescue.safeMetres) : RUN_UP_METRES;
  const top = spec.topSpeedMph * METRES_PER_SECOND_PER_MPH;
  const needed = Math.sqrt(
    Math.max(0, top * top - 2 * spec.accelerationMetresPerSecondSquared * runUpMetres * 0.8),
  );
  return Math.max(needed, Math.min(top, ROLLING_START_METRES_PER_SECOND));
}
