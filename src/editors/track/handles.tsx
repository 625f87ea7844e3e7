// A track's points and features, to be picked and dragged in either view.
import type { VNode } from 'preact';
import { addScaled, clamp, type ReadonlyVector, vector } from '../../math/index.ts';
import { createFrame, frameAt, type Route, type Track, type TrackFile } from '../../track/index.ts';
import { type Pixel, startDrag } from '../parts/gestures.ts';
import type { Projection } from '../parts/orbit.ts';
import {
  changePoints,
  type FeatureFile,
  type Point,
  positionOf,
  routeIn,
  tenths,
  vectorOf,
} from './shaping.ts';
import type { Selection, Spot } from './tools.ts';

/** Closer handles could not be told apart. Zooming in shows more. */
const LEAST_GAP_PIXELS = 9;
const REACH_PIXELS = 30;
const STALK_PIXELS = 46;
/** A feature stands on a pin, clear of the points. */
const PIN_PIXELS = 19;
const SIGNS: Readonly<Record<FeatureFile['kind'], string>> = {
  pad: '»',
  ramp: 'R',
  gravity: 'G',
  section: 'N',
  ring: 'O',
  boxes: '?',
  find: '*',
  gap: '_',
  flight: 'F',
  surface: 'S',
  edge: 'E',
};

export interface HandleProps {
  readonly file: TrackFile;
  readonly track: Track;
  readonly projection: Projection;
  readonly size: Pixel;
  readonly selection: Selection | undefined;
  select(selection: Selection): void;
  /** It changes the file as it was when this was drawn, so a drag gathers no rounding. */
  edit(label: string, change: (draft: TrackFile) => void): void;
}

const apart = (first: Pixel, second: Pixel): number =>
  Math.hypot(first[0] - second[0], first[1] - second[1]);
const shifted = (pixel: Pixel, by: Pixel): Pixel => [pixel[0] + by[0], pixel[1] + by[1]];

/** The place on these roads that is nearest to a pixel, if any is within reach. */
export function spotAt(
  routes: readonly Route[],
  pixel: Pixel,
  { toScreen }: Projection,
  reach = REACH_PIXELS,
): Spot | undefined {
  let [spot, least]: [Spot | undefined, number] = [undefined, Infinity];
  for (const route of routes) {
    for (const { position, left, metres, halfWidthMetres } of route.stations.slice(0, -1)) {
      const middle = toScreen(position);
      // Of two faces, the first is taken.
      if (!middle || apart(middle, pixel) > least - 0.5) continue;
      const [x, y] = shifted(toScreen(addScaled(vector(), position, left, 1)) ?? middle, [
        -middle[0],
        -middle[1],
      ]);
      const aside =
        ((pixel[0] - middle[0]) * x + (pixel[1] - middle[1]) * y) / (x * x + y * y || Infinity);
      if (apart(middle, pixel) > reach + Math.hypot(x, y) * halfWidthMetres) continue;
      least = apart(middle, pixel);
      spot = {
        route,
        metres: Math.floor(metres),
        leftMetres: Math.round(clamp(aside, 2 - halfWidthMetres, halfWidthMetres - 2)),
      };
    }
  }
  return spot;
}

function PointHandle(
  props: HandleProps & { at: Selection; point: Point; pixel: Pixel; isChosen: boolean },
): VNode {
  const { at, point, pixel, projection, isChosen, select, edit } = props;
  const from = vectorOf(point);
  const moveTo = (to: ReadonlyVector | undefined): void =>
    to &&
    edit('Move a point', (draft) =>
      changePoints(draft, at.route, (points) =>
        Object.assign(points[at.index], { position: positionOf(to) }),
      ),
    );
  const slide = (event: PointerEvent): void => {
    select(at);
    startDrag(event, (moved) => moveTo(projection.toPlane(shifted(pixel, moved), from.y)));
  };
  const pixelsPerMetre =
    pixel[1] - (projection.toScreen({ ...from, y: from.y + 1 })?.[1] ?? pixel[1]);
  const lift = (event: PointerEvent): void =>
    startDrag(event, ([, down]) => moveTo({ ...from, y: tenths(from.y - down / pixelsPerMetre) }));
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

function FeatureHandle(
  props: HandleProps & { at: Selection; feature: FeatureFile; end: string; isChosen: boolean },
): VNode | null {
  const { at, feature, end, track, projection, isChosen, select, edit } = props;
  const route = track.routes[at.route];
  const figures = feature as unknown as Record<string, number | undefined>;
  const pixel = projection.toScreen(
    frameAt(createFrame(), route, figures[end] ?? 0, figures.leftMetres ?? 0).position,
  );
  if (!pixel) return null;
  const isAside = ['pad', 'ring', 'find'].includes(feature.kind);
  const drag = (event: PointerEvent): void => {
    select(at);
    startDrag(event, (moved) => {
      const spot = spotAt([route], shifted(pixel, moved), projection, Infinity);
      const change = spot && {
        [end]: spot.metres,
        ...(isAside && { leftMetres: spot.leftMetres }),
      };
      edit('Move a feature', (draft) =>
        Object.assign(routeIn(draft, at.route)?.features?.[at.index] ?? {}, change),
      );
    });
  };
  return (
    <g
      class={`handle pin ${isChosen ? 'chosen' : ''}`}
      transform={`translate(${pixel})`}
      data-feature={feature.kind}
      onPointerDown={drag}
    >
      <title>{feature.kind}</title>
      <path d={`M0 0V${-PIN_PIXELS}`} />
      <rect x={-8} y={-PIN_PIXELS - 8} width={16} height={16} rx={4} />
      <text y={4 - PIN_PIXELS}>{SIGNS[feature.kind]}</text>
    </g>
  );
}

export function Handles(props: HandleProps): VNode {
  const { file, track, projection, selection, size } = props;
  const isSame = (at: Selection): boolean =>
    selection?.kind === at.kind && selection.route === at.route && selection.index === at.index;
  const routes = [file, ...(file.branches ?? [])].slice(0, track.routes.length);
  const features = routes.flatMap(({ features: all = [] }, route) =>
    all.flatMap((feature, index) => {
      const at = { kind: 'feature', route, index } as const;
      return ('atMetres' in feature ? ['atMetres'] : ['fromMetres', 'toMetres']).map((end) => (
        <FeatureHandle
          key={`${route} ${index} ${end}`}
          {...props}
          {...{ at, feature, end }}
          isChosen={isSame(at)}
        />
      ));
    }),
  );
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
      <g>{features}</g>
      <g>{points}</g>
    </>
  );
}
