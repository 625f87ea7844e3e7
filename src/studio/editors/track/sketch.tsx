// What is drawn of a track, in either view, that cannot be picked up.
import type { VNode } from 'preact';
import { addScaled, type ReadonlyVector, vector } from '../../../base/math/index.ts';
import type { Problem, SplineTrack } from '../../../game/track/index.ts';
import { type Station, stationAt } from '../../../game/world/index.ts';
import type { Projection } from '../parts/orbit.ts';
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

/** `startScale` enlarges the start line and its arrow, for a view of a whole long circuit. */
export function Roads(props: {
  track: SplineTrack;
  projection: Projection;
  startScale?: number;
}): VNode {
  const { track, projection, startScale = 1 } = props;
  const edge = (run: readonly Station[], side: number): ReadonlyVector[] =>
    run.map(({ position, left, halfWidthMetres }) =>
      addScaled(vector(), position, left, side * halfWidthMetres),
    );
  const runs = track.course.routes.toReversed().flatMap(({ stations }) => {
    const stride = Math.ceil(stations.length / MOST_STATIONS);
    return runsOf(
      stations.filter(({ index }) => index % stride === 0 || index === stations.length - 1),
      lookOf,
    );
  });
  const { position, left, forward } = track.world.start;
  const at = (aside: number, ahead: number): ReadonlyVector =>
    addScaled(
      vector(),
      addScaled(vector(), position, left, aside * startScale),
      forward,
      ahead * startScale,
    );
  return (
    <g class="roads">
      {track.course.areas.map(({ outline }, index) => (
        <path key={`area ${index}`} class="grass" d={`${pathThrough(outline, projection)}Z`} />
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
      <path
        class="start"
        d={
          pathThrough([at(11, 0), at(-11, 0)], projection) +
          pathThrough([at(5, 14), at(0, 22), at(-5, 14)], projection)
        }
      />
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
  track: SplineTrack;
  projection: Projection;
}): VNode {
  const mark = ({ atMetres, severity }: Problem, index: number): VNode | undefined => {
    const pixel = props.projection.toScreen(
      stationAt(props.track.course.routes[0], atMetres).position,
    );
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
