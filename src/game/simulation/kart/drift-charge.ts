// A drift charges from turning that the road asks for. A kart that swings from side to side on a
// straight moves just as one in a chicane does, so only the road can tell the two apart.
import { clamp, cross, dot, RADIANS_PER_DEGREE, vector } from '../../../base/math/index.ts';
import type { Course } from '../../track/index.ts';
import { stationAt } from '../../world/index.ts';
import { emit } from '../events.ts';
import type { Kart, Race } from '../state.ts';
import { DRIFT_TIERS } from '../tuning.ts';
import { TICK_SECONDS } from '../units.ts';

/** The road's bend is measured over this stretch, since a driver turns in early and runs out late. */
const BEND_STRETCH = { behindMetres: 12, aheadMetres: 24 } as const;
/** A drift charges at its full rate in a bend of this radius or less, and slower in a gentler one. */
const FULL_CHARGE_RADIUS_METRES = 90;
/** In the normal class, the kart itself must turn this fast for the full rate. */
const FULL_CHARGE_RADIANS_PER_SECOND = 26 * RADIANS_PER_DEGREE;
/**
 * A drift that has turned this far charges with no help from the road, as on open ground. Swings
 * this wide lose more distance than their nitro gains.
 */
const OPEN_TURN_RADIANS = 90 * RADIANS_PER_DEGREE;
/** Steering into a drift charges it this much faster, and steering out of it this much slower. */
const CHARGE_SWING = 0.3;
/** A kart that turns better charges faster in proportion, within this range. */
const AGILITY_RANGE = { least: 0.8, most: 1.25 } as const;

const axis = vector();

/** How sharply the road bends to the drift's side, where 1 is enough for the full rate. */
function bendShare({ location, forward, up, drift }: Kart, course: Course): number {
  const route = course.routes[location.route];
  const { behindMetres, aheadMetres } = BEND_STRETCH;
  const here = route.stations[location.station].forward;
  const way = dot(forward, here) < 0 ? -1 : 1;
  const behind = stationAt(route, location.metres - way * behindMetres).forward;
  const ahead = stationAt(route, location.metres + way * aheadMetres).forward;
  const before = (dot(cross(axis, behind, here), up) * drift.side) / behindMetres;
  const after = (dot(cross(axis, here, ahead), up) * drift.side) / aheadMetres;
  return Math.max(before, after) * FULL_CHARGE_RADIUS_METRES;
}

export function chargeDrift(race: Race, kart: Kart, course: Course | undefined): void {
  const { drift, input } = kart;
  const radiansPerSecond = kart.turnRadiansPerSecond * drift.side;
  drift.turnedRadians += radiansPerSecond * TICK_SECONDS;
  const turnShare = radiansPerSecond / (FULL_CHARGE_RADIANS_PER_SECOND * kart.speedScale);
  let roadShare = 1;
  if (drift.turnedRadians < OPEN_TURN_RADIANS) roadShare = course ? bendShare(kart, course) : 0;
  const share = clamp(Math.min(turnShare, roadShare), 0, 1);
  const rate = kart.speedScale * clamp(kart.agility, AGILITY_RANGE.least, AGILITY_RANGE.most);
  drift.chargeTicks += share * rate * (1 + CHARGE_SWING * input.steer * drift.side);
  if (drift.tier < topTier(kart) && drift.chargeTicks >= DRIFT_TIERS[drift.tier].chargeTicks)
    emit(race, kart, { type: 'drift', tier: ++drift.tier });
}

/** The steering assist gives up the last tier. */
export function topTier({ input }: Kart): number {
  return DRIFT_TIERS.length - Number(input.assist);
}
