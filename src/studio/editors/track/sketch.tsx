// What is drawn of a track, in either view, that cannot be picked up.
import type { VNode } from 'preact';
import { addScaled, type ReadonlyVector, vector } from '../../../base/math/index.ts';
import { type Problem, type Route, STAGE_END_METRES } from '../../../game/track/index.ts';
import { createFrame, frameAt, type Station, stationAt } from '../../../game/world/index.ts';
import type { Projection } from '../parts/orbit.ts';
import type { Layout } from './building.ts';
import type { CheckResult } from './check.ts';

const MOST_STATIONS = 1200;
/** Each runs up to this speed. They go from dark to light, so that they read without hue. */
export const SPEED_BANDS = [
  { mph: 30, colour: '#c2185b' },
  { mph: 45, colour: '#ff7a2f' },
  { mph: 60, colour: '#ffd23f' },
  { mph: Infinity, colour: '#eaffff' },
];

/** It breaks where a point is out of sight. */
export function pathThrough(points: readonly ReadonlyVector[], { toScreen }: Projection): string {
  let isDrawing = false;
  const steps = points.map((point) => {
    const pixel = toScreen(point);
    const step = pixel
      ? `${isDrawing ? 'L' : 'M'}${pixel[0].toFixed(1)} ${pixel[1].toFixed(1)}`
      : '';
    isDrawing = pixel !== undefined;
    return step;
  });
  return steps.join('');
}

function lookOf({ flight, solid, surface, gravity }: Station): string {
  if (!solid) return flight ? 'flight' : 'gap';
  return gravity && gravity.y < -0.99 ? surface : 'steep';
}

/** Runs of one kind. Each ends with the next one's first, so that they meet. */
function runsOf<Item>(items: readonly Item[], kindOf: (item: Item) => unknown): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    run?.push(item);
    if (!run || kindOf(run[0]) !== kindOf(item)) runs.push([item]);
  }
  return runs;
}

/** The start line with its arrow, and a stage's finish line. */
function linesAcross(main: Route, projection: Projection, scale: number): string {
  const stroke = (metres: number, ...steps: [aside: number, ahead: number][]): string => {
    const { position, left, forward } = frameAt(createFrame(), main, metres, 0);
    const places = steps.map(([aside, ahead]) =>
      addScaled(
        vector(),
        addScaled(vector(), position, left, aside * scale),
        forward,
        ahead * scale,
      ),
    );
    return pathThrough(places, projection);
  };
  const startMetres = main.closed ? 0 : STAGE_END_METRES;
  const lines = main.closed ? [0] : [startMetres, main.lengthMetres - STAGE_END_METRES];
  const arrow = stroke(startMetres, [5, 14], [0, 22], [-5, 14]);
  return arrow + lines.map((metres) => stroke(metres, [11, 0], [-11, 0])).join('');
}

/** The corners that have been clicked so far, of a road or of an area. */
export function Corners(props: {
  corners: readonly ReadonlyVector[];
  isJoined?: boolean;
  projection: Projection;
}): VNode {
  const { corners, isJoined, projection } = props;
  const dots = corners.map((corner) => pathThrough([corner], projection)).filter(Boolean);
  return (
    <g class="figure chosen">
      {isJoined && <path class="line" d={pathThrough(corners, projection)} />}
      <path class="corners" d={dots.map((dot) => `${dot}h.1`).join('')} />
    </g>
  );
}

/** `startScale` enlarges the start line and its arrow, for a view of a whole long circuit. */
export function Roads(props: {
  layout: Layout;
  projection: Projection;
  startScale?: number;
}): VNode {
  const { layout, projection, startScale = 1 } = props;
  const edge = (run: readonly Station[], side: number): ReadonlyVector[] =>
    run.map(({ position, left, halfWidthMetres }) =>
      addScaled(vector(), position, left, side * halfWidthMetres),
    );
  const runs = layout.routes.toReversed().flatMap(({ stations }) => {
    const stride = Math.ceil(stations.length / MOST_STATIONS);
    return runsOf(
      stations.filter(({ index }) => index % stride === 0 || index === stations.length - 1),
      lookOf,
    );
  });
  const main = layout.routes.at(0);
  return (
    <g class="roads">
      {layout.areas.map(({ outline, patch }, index) => (
        <path
          key={`area ${index}`}
          class={patch.surface}
          d={`${pathThrough(outline, projection)}Z`}
        />
      ))}
      {runs.map((run, index) => (
        <path
          key={index}
          class={lookOf(run[0])}
          d={pathThrough(
            [...edge(run, 1), ...edge(run, -1).reverse(), ...edge([run[0]], 1)],
            projection,
          )}
        />
      ))}
      {main && <path class="start" d={linesAcross(main, projection, startScale)} />}
    </g>
  );
}

export function Traces({
  result,
  projection,
}: {
  result: CheckResult;
  projection: Projection;
}): VNode {
  const bandOf = ({ mph }: { mph: number }): string | undefined =>
    SPEED_BANDS.find((band) => mph < band.mph)?.colour;
  return (
    <g class="traces" data-testid="traces">
      {result.traces
        .flatMap((trace) => runsOf(trace, bandOf))
        .map((run, index) => (
          <path key={index} stroke={bandOf(run[0])} d={pathThrough(run, projection)} />
        ))}
      {result.rescues.map((place, index) => {
        const pixel = projection.toScreen(place);
        return (
          pixel && (
            <path key={`rescue ${index}`} class="rescue" d={`M${pixel}m-6-6l12 12m0-12l-12 12`} />
          )
        );
      })}
    </g>
  );
}

export function ProblemMarks(props: {
  problems: readonly Problem[];
  routes: readonly Route[];
  projection: Projection;
}): VNode {
  const mark = ({ atMetres, severity }: Problem, index: number): VNode | undefined => {
    const main = props.routes.at(0);
    const pixel = main && props.projection.toScreen(stationAt(main, atMetres).position);
    return (
      pixel && (
        <g key={index} class={`problem-mark ${severity}`} transform={`translate(${pixel})`}>
          <path d="M0 0l-12-26h24z" />
          <text y={-14}>{index + 1}</text>
        </g>
      )
    );
  };
  return <g>{props.problems.map(mark)}</g>;
}
