// The zones of a spline track, which its maker places by distance along a road.
import { addScaled, clamp, type Vector, vector } from '../../base/math/index.ts';
import {
  createFrame,
  FLIGHT_HEIGHT_METRES,
  frameAt,
  onRoute,
  stationAt,
  type UnnumberedZone,
  widestReach,
  type ZoneEffect,
} from '../world/index.ts';
import type { Feature, FeatureOf } from './format.ts';
import { rampBorders } from './road-patches.ts';
import type { Route } from './route.ts';

const PAD_LENGTH_METRES = 6;
const LAUNCH_STRIP_METRES = 6;
/** A launch strip is tall enough that no hop clears it. */
const LAUNCH_HEIGHT_METRES = 12;
const BOX_SPACING_METRES = 3.6;
const RING_RADIUS_METRES = 2.4;

interface Placement {
  readonly effect: ZoneEffect;
  readonly metres: number;
  readonly leftMetres: number;
  readonly halfSize: Vector;
  /**
   * How far above the road the zone is. By default it rests on the road, or along a flight is at a
   * flier's height.
   */
  readonly liftMetres?: number;
}

function boxRow(route: Route, { atMetres, count }: FeatureOf<'boxes'>): Placement[] {
  const widthMetres = 2 * stationAt(route, atMetres).halfWidthMetres;
  const boxes = count ?? clamp(Math.floor(widthMetres / BOX_SPACING_METRES), 1, 12);
  return Array.from({ length: boxes }, (_, index) => ({
    effect: { kind: 'box' },
    metres: atMetres,
    leftMetres: ((index + 0.5) / boxes - 0.5) * widthMetres,
    halfSize: vector(0.7, 1, 0.7),
  }));
}

function kicker(route: Route, ramp: FeatureOf<'ramp'>, launchMph: number): Placement {
  const [right, left] = rampBorders(route, ramp);
  const halfSize = vector((left - right) / 2, ramp.heightMetres / 2, ramp.lengthMetres / 2);
  return {
    effect: { kind: 'kicker', launchMph },
    metres: ramp.atMetres - halfSize.z,
    leftMetres: (left + right) / 2,
    halfSize,
  };
}

function launchStrip(route: Route, { fromMetres }: FeatureOf<'flight'>): Placement {
  const station = stationAt(route, fromMetres);
  const halfWidthMetres = widestReach(station);
  const halfSize = vector(halfWidthMetres, LAUNCH_HEIGHT_METRES / 2, LAUNCH_STRIP_METRES / 2);
  const effect = { kind: 'launch', path: route.index } as const;
  return { effect, metres: fromMetres - halfSize.z, leftMetres: 0, halfSize };
}

function placements(route: Route, feature: Feature): Placement[] {
  if (feature.kind === 'boxes') return boxRow(route, feature);
  if (feature.kind === 'flight') return [launchStrip(route, feature)];
  if (feature.kind === 'ramp')
    return feature.launchMph ? [kicker(route, feature, feature.launchMph)] : [];
  if (!('leftMetres' in feature)) return [];
  const spot = { metres: feature.atMetres, leftMetres: feature.leftMetres };
  switch (feature.kind) {
    case 'pad': {
      const halfSize = vector(feature.widthMetres / 2, 0.5, PAD_LENGTH_METRES / 2);
      return [{ ...spot, effect: { kind: 'pad' }, halfSize }];
    }
    case 'find': {
      const effect = { kind: 'find', name: feature.name } as const;
      return [{ ...spot, effect, halfSize: vector(1, 1.2, 1), liftMetres: feature.heightMetres }];
    }
    case 'ring': {
      const halfSize = vector(RING_RADIUS_METRES * 0.75, RING_RADIUS_METRES, 0.5);
      return [{ ...spot, effect: { kind: 'ring' }, halfSize, liftMetres: 0 }];
    }
  }
}

function placeInWorld(route: Route, placement: Placement): UnnumberedZone {
  const { effect, leftMetres, halfSize } = placement;
  const metres = onRoute(route, placement.metres);
  const frame = frameAt(createFrame(), route, metres, leftMetres);
  const liftMetres =
    placement.liftMetres ?? (stationAt(route, metres).flight ? FLIGHT_HEIGHT_METRES : 0);
  addScaled(frame.position, frame.position, frame.up, halfSize.y + liftMetres);
  return { ...frame, halfSize, onRoad: { route: route.index, metres, leftMetres }, ...effect };
}

export function zonesAlong(route: Route): UnnumberedZone[] {
  return route.features
    .flatMap((feature) => placements(route, feature))
    .map((placement) => placeInWorld(route, placement));
}
