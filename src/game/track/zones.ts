import { addScaled, clamp, type Vector, vector } from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import { type Feature, type FeatureOf, TRACK_LIMITS } from './format.ts';
import { rampBorders } from './road-patches.ts';
import {
  createFrame,
  FLIGHT_HEIGHT_METRES,
  type Frame,
  frameAt,
  onRoute,
  type Route,
  stationAt,
  widestReach,
} from './route.ts';

const PAD_LENGTH_METRES = 6;
const LAUNCH_STRIP_METRES = 6;
/** Tall enough that no hop clears a launch strip. */
const LAUNCH_HEIGHT_METRES = 12;
const BOX_SPACING_METRES = 3.6;
const RING_RADIUS_METRES = 2.4;

/** A box on the road that acts on a kart whose trigger box enters it. */
export interface Zone extends Frame {
  /** A `kicker` lies on a ramp with a launch speed, and a `launch` strip starts a flight. */
  readonly kind: 'pad' | 'ring' | 'box' | 'find' | 'kicker' | 'launch';
  /** Its number among the track's zones of the same kind. */
  readonly number: number;
  readonly feature: Feature;
  readonly route: number;
  readonly metres: number;
  readonly leftMetres: number;
  /** Half of its size along `left`, `up` and `forward`. `position` is its centre. */
  readonly halfSize: Vector;
}

type Placement = Pick<Zone, 'kind' | 'metres' | 'leftMetres' | 'halfSize'> & {
  liftMetres?: number;
};

function boxRow(route: Route, { atMetres, count }: FeatureOf<'boxes'>): Placement[] {
  const widthMetres = 2 * stationAt(route, atMetres).halfWidthMetres;
  const boxes = count ?? clamp(Math.floor(widthMetres / BOX_SPACING_METRES), 1, 12);
  return Array.from({ length: boxes }, (_, index) => ({
    kind: 'box',
    metres: atMetres,
    leftMetres: ((index + 0.5) / boxes - 0.5) * widthMetres,
    halfSize: vector(0.7, 1, 0.7),
  }));
}

function kicker(route: Route, ramp: FeatureOf<'ramp'>): Placement {
  const [right, left] = rampBorders(route, ramp);
  const halfSize = vector((left - right) / 2, ramp.heightMetres / 2, ramp.lengthMetres / 2);
  return {
    kind: 'kicker',
    metres: ramp.atMetres - halfSize.z,
    leftMetres: (left + right) / 2,
    halfSize,
  };
}

function launchStrip(route: Route, { fromMetres }: FeatureOf<'flight'>): Placement {
  const station = stationAt(route, fromMetres);
  const halfWidthMetres = widestReach(station);
  const halfSize = vector(halfWidthMetres, LAUNCH_HEIGHT_METRES / 2, LAUNCH_STRIP_METRES / 2);
  return { kind: 'launch', metres: fromMetres - halfSize.z, leftMetres: 0, halfSize };
}

function placements(route: Route, feature: Feature): Placement[] {
  if (feature.kind === 'boxes') return boxRow(route, feature);
  if (feature.kind === 'flight') return [launchStrip(route, feature)];
  if (feature.kind === 'ramp') return feature.launchMph ? [kicker(route, feature)] : [];
  if (!('leftMetres' in feature)) return [];
  const spot = { kind: feature.kind, metres: feature.atMetres, leftMetres: feature.leftMetres };
  switch (feature.kind) {
    case 'pad':
      return [{ ...spot, halfSize: vector(feature.widthMetres / 2, 0.5, PAD_LENGTH_METRES / 2) }];
    case 'find':
      return [{ ...spot, halfSize: vector(1, 1.2, 1), liftMetres: feature.heightMetres }];
    case 'ring': {
      const halfSize = vector(RING_RADIUS_METRES * 0.75, RING_RADIUS_METRES, 0.5);
      return [{ ...spot, halfSize, liftMetres: 0 }];
    }
  }
}

export function buildZones(routes: readonly Route[]): Zone[] {
  const counts = { pad: 0, ring: 0, box: 0, find: 0, kicker: 0, launch: 0 };
  const place = (route: Route, feature: Feature, placement: Placement): Zone => {
    const { kind, leftMetres, halfSize } = placement;
    const metres = onRoute(route, placement.metres);
    const { position, forward, up, left } = frameAt(createFrame(), route, metres, leftMetres);
    const liftMetres =
      placement.liftMetres ?? (stationAt(route, metres).flight ? FLIGHT_HEIGHT_METRES : 0);
    addScaled(position, position, up, halfSize.y + liftMetres);
    const number = counts[kind]++;
    return {
      kind,
      number,
      feature,
      route: route.index,
      metres,
      leftMetres,
      halfSize,
      position,
      forward,
      up,
      left,
    };
  };
  const zones = routes.flatMap((route) =>
    route.features.flatMap((feature) =>
      placements(route, feature).map((placement) => place(route, feature, placement)),
    ),
  );
  if (counts.find > TRACK_LIMITS.finds) {
    throw new InputError(
      `a track may hide ${TRACK_LIMITS.finds} finds, not ${counts.find}; remove some`,
    );
  }
  return zones;
}
