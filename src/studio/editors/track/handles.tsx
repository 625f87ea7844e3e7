// A track's points and features, to be picked and dragged in either view.
import type { VNode } from 'preact';
import type { Pixel } from '../parts/gestures.ts';
import { holdOf, Stalk } from './hold.tsx';
import { apart, type HandleProps, isInView } from './picking.ts';
import { Pins } from './pins.tsx';
import { changePoints, type Point, positionOf, vectorOf } from './shaping.ts';
import type { RoadSelection } from './tools.ts';

/** Closer handles could not be told apart. Zooming in shows more. */
const LEAST_GAP_PIXELS = 9;

function PointHandle(
  props: HandleProps & { at: RoadSelection; point: Point; isChosen: boolean },
): VNode | null {
  const { at, file, point, isChosen } = props;
  const hold = holdOf(props, at, 'Move a point', {
    place: vectorOf(point),
    // A course on a level only marks the way over its ground.
    hugsGround: file.level !== undefined && point.up === undefined,
    move: (draft, to) =>
      changePoints(draft, at.route, (points) =>
        Object.assign(points[at.index], { position: positionOf(to) }),
      ),
  });
  if (!hold) return null;
  return (
    <g class={isChosen ? 'handle chosen' : 'handle'} transform={`translate(${hold.pixel})`}>
      {isChosen && <Stalk hold={hold} />}
      <circle
        class={at.route + at.index === 0 ? 'first' : ''}
        r={file.level ? 4.5 : 6}
        data-point={`${at.route}.${at.index}`}
        onPointerDown={hold.slide}
      />
    </g>
  );
}

export function Handles(props: HandleProps): VNode {
  const { file, projection, selection, size } = props;
  const isSame = (at: RoadSelection): boolean =>
    selection?.kind === at.kind && selection.route === at.route && selection.index === at.index;
  const routes = [file, ...(file.branches ?? [])].slice(0, props.routes.length);
  let last: Pixel | undefined;
  const points = routes.flatMap(({ points: all }, route) =>
    all.flatMap((point, index) => {
      const [at, pixel] = [
        { kind: 'point', route, index } as const,
        projection.toScreen(vectorOf(point)),
      ];
      if (!isInView(pixel, size)) return [];
      if (last && apart(last, pixel) < LEAST_GAP_PIXELS && !isSame(at)) return [];
      last = pixel;
      return (
        <PointHandle
          key={`${route} ${index}`}
          {...props}
          {...{ at, point }}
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
