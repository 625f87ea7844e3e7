// A track's points and features, to be picked and dragged in either view.
import type { VNode } from 'preact';
import type { ReadonlyVector } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import type { TrackFile } from '../../../game/track/index.ts';
import type { Pixel } from '../parts/gestures.ts';
import { apart, type HandleProps, shifted } from './picking.ts';
import { Pins } from './pins.tsx';
import { changePoints, type Point, positionOf, tenths, vectorOf } from './shaping.ts';
import type { Selection } from './tools.ts';

/** Closer handles could not be told apart. Zooming in shows more. */
const LEAST_GAP_PIXELS = 9;
const STALK_PIXELS = 46;

function PointHandle(
  props: HandleProps & { at: Selection; point: Point; pixel: Pixel; isChosen: boolean },
): VNode {
  const { at, file, point, pixel, projection, isChosen, select, drag } = props;
  const from = vectorOf(point);
  const movedTo = (to: ReadonlyVector | undefined): TrackFile => {
    if (!to) throw new InputError('the pointer is above the horizon');
    const moved = structuredClone(file);
    changePoints(moved, at.route, (points) =>
      Object.assign(points[at.index], { position: positionOf(to) }),
    );
    return moved;
  };
  const slide = (event: PointerEvent): void => {
    select(at);
    drag(event, 'Move a point', (by) => movedTo(projection.toPlane(shifted(pixel, by), from.y)));
  };
  const pixelsPerMetre =
    pixel[1] - (projection.toScreen({ ...from, y: from.y + 1 })?.[1] ?? pixel[1]);
  const lift = (event: PointerEvent): void =>
    drag(event, 'Move a point', ([, down]) =>
      movedTo({ ...from, y: tenths(from.y - down / pixelsPerMetre) }),
    );
  return (
    <g class={isChosen ? 'handle chosen' : 'handle'} transform={`translate(${pixel})`}>
      {isChosen && pixelsPerMetre > 0.05 && (
        <path
          class="stalk"
          data-testid="stalk"
          d={`M-1.5 0v${16 - STALK_PIXELS}h-7l8.5-16 8.5 16h-7V0z`}
          onPointerDown={lift}
        />
      )}
      <circle r={6} data-point={`${at.route}.${at.index}`} onPointerDown={slide} />
    </g>
  );
}

export function Handles(props: HandleProps): VNode {
  const { file, track, projection, selection, size } = props;
  const isSame = (at: Selection): boolean =>
    selection?.kind === at.kind && selection.route === at.route && selection.index === at.index;
  const routes = [file, ...(file.branches ?? [])].slice(0, track.course.routes.length);
  let last: Pixel | undefined;
  const points = routes.flatMap(({ points: all }, route) =>
    all.flatMap((point, index) => {
      const [at, pixel] = [
        { kind: 'point', route, index } as const,
        projection.toScreen(vectorOf(point)),
      ];
      if (!pixel?.every((part, axis) => part >= 0 && part <= size[axis])) return [];
      if (last && apart(last, pixel) < LEAST_GAP_PIXELS && !isSame(at)) return [];
      last = pixel;
      return (
        <PointHandle
          key={`${route} ${index}`}
          {...props}
          {...{ at, point, pixel }}
          isChosen={isSame(at)}
        />
      );
    }),
  );
  return (
    <>
      <Pins {...props} />
      <g>{points}</g>
    </>
  );
}
