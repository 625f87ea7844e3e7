import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ReadonlyVector } from '../../base/math/index.ts';
import type { Route, Track, TrackDefinition } from '../../game/track/index.ts';
import { nameOf, t } from './words.ts';

const SIZE = 100;
const MARGIN = 7;
const POINTS_PER_ROUTE = 300;

export type ToMap = (position: ReadonlyVector) => [number, number];

/** The map is seen from above with -Z at the top, which for an imported circuit is north. */
function fitToMap(positions: readonly ReadonlyVector[]): ToMap {
  const range = (axis: 'x' | 'z'): [number, number] => [
    positions.reduce((least, position) => Math.min(least, position[axis]), Infinity),
    positions.reduce((most, position) => Math.max(most, position[axis]), -Infinity),
  ];
  const [[west, east], [north, south]] = [range('x'), range('z')];
  const scale = (SIZE - 2 * MARGIN) / Math.max(east - west, south - north);
  return ({ x, z }) => [
    SIZE / 2 + (x - (west + east) / 2) * scale,
    SIZE / 2 + (z - (north + south) / 2) * scale,
  ];
}

function outline({ stations }: Route, toMap: ToMap): string {
  const stride = Math.ceil(stations.length / POINTS_PER_ROUTE);
  const shown = stations.filter(
    ({ index }) => index % stride === 0 || index === stations.length - 1,
  );
  return `M${shown.map(({ position }) => toMap(position).map((value) => value.toFixed(1))).join('L')}`;
}

/** Points that span the course or, without one, the whole world. */
function extentOf({ course, world }: Track): ReadonlyVector[] {
  if (course)
    return course.routes.flatMap(({ stations }) => stations.map(({ position }) => position));
  const bounds = world.collision.bvh.nodeBounds;
  return [0, 3].map((at) => ({ x: bounds[at], y: bounds[at + 1], z: bounds[at + 2] }));
}

/** Only the main road is drawn: side routes are for players to find. */
export function TrackMap(props: {
  track: Track;
  markers?: (toMap: ToMap) => ComponentChildren;
}): VNode {
  const { track, markers } = props;
  const toMap = useMemo(() => fitToMap(extentOf(track)), [track]);
  const road = useMemo(() => track.course && outline(track.course.routes[0], toMap), [track]);
  const [startX, startY] = toMap(track.world.start.position);
  const startDegrees =
    (Math.atan2(track.world.start.left.z, track.world.start.left.x) * 180) / Math.PI;
  return (
    <svg
      class="track-map"
      viewBox={`0 0 ${SIZE} ${SIZE}`}
      role="img"
      aria-label={t('race:map', { track: nameOf('track', track) })}
      data-testid="minimap"
    >
      <path class="casing" d={road} />
      <path class="road" d={road} />
      <path
        class="start"
        d="M-4 0H4"
        transform={`translate(${startX} ${startY}) rotate(${startDegrees})`}
      />
      {markers?.(toMap)}
    </svg>
  );
}

function sketch({ points }: TrackDefinition): string {
  const stride = Math.ceil(points.length / POINTS_PER_ROUTE);
  const positions = points
    .filter((_, index) => index % stride === 0)
    .map(({ position: [x, y, z] }) => ({ x, y, z }));
  const corners = positions.map(fitToMap(positions));
  const halfway = (index: number): string => {
    const [from, to] = [corners[index], corners[(index + 1) % corners.length]];
    return from.map((value, axis) => ((value + to[axis]) / 2).toFixed(1)).join();
  };
  const curves = corners.map((corner, index) => `Q${corner} ${halfway(index)}`);
  return `M${halfway(corners.length - 1)}${curves.join('')}Z`;
}

/**
 * Sketches a track from its points alone, for a list in which building every track would take too
 * long.
 */
export function TrackSketch({ track }: { track: TrackDefinition }): VNode {
  const road = useMemo(() => sketch(track), [track]);
  return (
    <svg class="track-map" viewBox={`0 0 ${SIZE} ${SIZE}`} aria-hidden="true">
      <path class="casing" d={road} />
      <path class="road" d={road} />
    </svg>
  );
}
