import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ReadonlyVector } from '../../base/math/index.ts';
import type { Route, Track, TrackDefinition, Triple } from '../../game/track/index.ts';
import { createFrame, type Frame, frameAt } from '../../game/world/index.ts';
import { cellsPath, planOfArena } from './arena-plan.ts';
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

function lineAcross(kind: 'start' | 'finish', { position, left }: Frame, toMap: ToMap): VNode {
  const degrees = (Math.atan2(left.z, left.x) * 180) / Math.PI;
  const transform = `translate(${toMap(position).join(' ')}) rotate(${degrees})`;
  return <path class={kind} d="M-4 0H4" transform={transform} />;
}

function roadPaths(road: string | undefined): VNode {
  return (
    <>
      <path class="casing" d={road} />
      <path class="road" d={road} />
    </>
  );
}

/** All of the map that stays the same through a race. Side routes are left for players to find. */
function drawMap(track: Track): { toMap: ToMap; drawing: VNode } {
  const { course, navigation, world } = track;
  const plan = navigation && planOfArena(track, navigation);
  const toMap = fitToMap(plan && plan.ground.length > 1 ? plan.ground : extentOf(track));
  if (plan) {
    const [ground, paved] = [plan.ground, plan.paved].map((cells) =>
      cellsPath(cells, plan.cellMetres, toMap),
    );
    const drawing = (
      <>
        <path class="ground" d={ground} />
        <path class="paved" d={paved} />
      </>
    );
    return { toMap, drawing };
  }
  const main = course?.routes[0];
  const drawing = (
    <>
      {roadPaths(main && outline(main, toMap))}
      {lineAcross('start', world.start, toMap)}
      {course &&
        main?.closed === false &&
        lineAcross('finish', frameAt(createFrame(), main, course.finishMetres, 0), toMap)}
    </>
  );
  return { toMap, drawing };
}

export function TrackMap(props: {
  track: Track;
  markers?: (toMap: ToMap) => ComponentChildren;
}): VNode {
  const { track, markers } = props;
  const { toMap, drawing } = useMemo(() => drawMap(track), [track]);
  return (
    <svg
      class="track-map"
      viewBox={`0 0 ${SIZE} ${SIZE}`}
      role="img"
      aria-label={t('race:map', { track: nameOf('track', track) })}
      data-testid="minimap"
    >
      {drawing}
      {markers?.(toMap)}
    </svg>
  );
}

const toVector = ([x, y, z]: Readonly<Triple>): ReadonlyVector => ({ x, y, z });

/** The outlines of a drawn arena's areas. A level's ground is not in the track file. */
function sketchAreas({ areas }: TrackDefinition): string {
  const outlines = areas.map(({ outline }) =>
    outline.filter((corner) => Array.isArray(corner)).map(toVector),
  );
  const toMap = fitToMap(outlines.flat());
  return outlines.map((corners) => `M${corners.map(toMap).join('L')}Z`).join('');
}

function sketch(track: TrackDefinition): string {
  const { points, kind } = track;
  if (points.length < 2) return sketchAreas(track);
  const stride = Math.ceil(points.length / POINTS_PER_ROUTE);
  const positions = points
    .filter((_, index) => index % stride === 0 || index === points.length - 1)
    .map(({ position }) => toVector(position));
  const corners = positions.map(fitToMap(positions));
  const halfway = (index: number): string => {
    const [from, to] = [corners[index], corners[(index + 1) % corners.length]];
    return from.map((value, axis) => ((value + to[axis]) / 2).toFixed(1)).join();
  };
  const curves = corners.map((corner, index) => `Q${corner} ${halfway(index)}`);
  if (kind === 'stage') return `M${corners[0]}${curves.slice(0, -1).join('')}L${corners.at(-1)}`;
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
      {roadPaths(road)}
    </svg>
  );
}
