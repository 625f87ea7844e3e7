// The pins by which pieces and branches are picked, and dragged along the road.
import type { VNode } from 'preact';
import { wrap, wrapSigned } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import type { Route, TrackFile } from '../../../game/track/index.ts';
import { createFrame, frameAt } from '../../../game/world/index.ts';
import { type HandleProps, shifted, spotAt } from './picking.ts';
import {
  branchMoverOf,
  endOf,
  type Mover,
  moverOf,
  type Piece,
  resized,
  spanOf,
  startOf,
} from './pieces.ts';
import { type FeatureFile, routeIn } from './shaping.ts';
import type { Selection, Spot } from './tools.ts';

/** A pin leans out to one side of the road, clear of the points. */
const PIN_PIXELS = 21;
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
  paving: '=',
  surface: 'S',
  edge: 'E',
};

interface PinProps extends HandleProps {
  readonly at: Selection;
  readonly route: Route;
  readonly kind: string;
  readonly sign: string;
  readonly title: string;
  readonly metres: number;
  readonly leftMetres?: number | undefined;
  readonly isChosen: boolean;
  /** Called at a drag's first move. `byMetres` is the short way along the road. */
  prepare(): (byMetres: number, spot: Spot) => TrackFile;
}

function Pin(props: PinProps): VNode | null {
  const { at, file, route, metres, leftMetres = 0, title, projection, select, drag } = props;
  const pixel = projection.toScreen(frameAt(createFrame(), route, metres, leftMetres).position);
  if (!pixel) return null;
  const ahead = projection.toScreen(frameAt(createFrame(), route, metres + 1, leftMetres).position);
  const behind = projection.toScreen(
    frameAt(createFrame(), route, metres - 1, leftMetres).position,
  );
  const [[aheadX, aheadY], [behindX, behindY]] = [ahead ?? pixel, behind ?? pixel];
  const radians = Math.atan2(aheadY - behindY, aheadX - behindX);
  const [x, y] = [PIN_PIXELS * Math.sin(radians), -PIN_PIXELS * Math.cos(radians)];
  // On a two-faced road a spot is on the first face, and the pin stays on its own.
  const roundMetres = route.lengthMetres / (file.twoFaced ? 2 : 1);
  const press = (event: PointerEvent): void => {
    let moved: ReturnType<PinProps['prepare']> | undefined;
    select(at);
    drag(event, `Move the ${title}`, at.kind, (by) => {
      const spot = spotAt([route], shifted(pixel, by), projection, Infinity);
      if (!spot) throw new InputError('the road is out of sight');
      const byMetres = spot.metres - metres;
      moved ??= props.prepare();
      return moved(Math.round(route.closed ? wrapSigned(byMetres, roundMetres) : byMetres), spot);
    });
  };
  return (
    <g
      class={`handle pin ${props.isChosen ? 'chosen' : ''}`}
      transform={`translate(${pixel})`}
      data-feature={props.kind}
      onPointerDown={press}
    >
      <title>{title}</title>
      <path d={`M0 0L${x} ${y}`} />
      <rect x={x - 8} y={y - 8} width={16} height={16} rx={4} />
      <text x={x} y={y + 4}>
        {props.sign}
      </text>
    </g>
  );
}

const sliding =
  (move: Mover, route: Route, fromMetres: number) =>
  (byMetres: number): TrackFile =>
    move(
      route.closed
        ? wrap(fromMetres + byMetres, Math.floor(route.lengthMetres))
        : fromMetres + byMetres,
    );

/** A pin at each end moves the piece. Only a plain stretch's far pin changes its length. */
function PiecePins({ piece, ...props }: HandleProps & { piece: Piece }): VNode | null {
  const { file, routes, selection } = props;
  const route = routes[piece.route];
  const all = routeIn(file, piece.route)?.features ?? [];
  if (!route) return null;
  const [index] = piece.features;
  const [first, last] = [all[index], all[piece.features[piece.features.length - 1]]];
  const isAside = ['pad', 'ring', 'find'].includes(piece.name);
  const slide: PinProps['prepare'] = () => {
    const move = sliding(moverOf(file, piece, route), route, spanOf(file, piece)[0]);
    return (byMetres, { leftMetres }) => {
      const moved = move(byMetres);
      if (isAside)
        Object.assign(routeIn(moved, piece.route)?.features?.[index] ?? {}, { leftMetres });
      return moved;
    };
  };
  const shared = {
    ...props,
    route,
    at: { kind: 'feature', route: piece.route, index } as const,
    isChosen:
      selection?.kind === 'feature' &&
      selection.route === piece.route &&
      piece.features.includes(selection.index),
  };
  const isPlainStretch = piece.features.length === 1 && 'toMetres' in last && !piece.laid;
  const pinOf = ({ kind }: FeatureFile): Pick<PinProps, 'kind' | 'sign' | 'title' | 'prepare'> => ({
    ...{ kind, sign: SIGNS[kind] },
    ...{ title: piece.name, prepare: slide },
  });
  const resizing = {
    sign: '↔',
    title: `end of the ${piece.name}`,
    prepare: () => (byMetres: number) => resized(file, piece, route, byMetres),
  };
  return (
    <>
      {(first !== last || 'toMetres' in last) && (
        <Pin {...shared} {...pinOf(last)} {...(isPlainStretch && resizing)} metres={endOf(last)} />
      )}
      <Pin
        {...shared}
        {...pinOf(first)}
        metres={startOf(first)}
        leftMetres={'leftMetres' in first ? first.leftMetres : 0}
      />
    </>
  );
}

export function Pins(props: HandleProps): VNode | null {
  const { file, routes, pieces, selection } = props;
  const main = routes.at(0);
  if (!main) return null;
  const forks = (file.branches ?? []).map(({ fromMetres }, index) => {
    const at = { kind: 'branch', route: index + 1, index: 0 } as const;
    return (
      <Pin
        key={`branch ${index}`}
        {...props}
        {...{ at, route: main, kind: 'branch', sign: 'B', title: 'branch', metres: fromMetres }}
        isChosen={selection?.kind === 'branch' && selection.route === at.route}
        prepare={() => sliding(branchMoverOf(file, index, main), main, fromMetres)}
      />
    );
  });
  const pins = pieces.map((piece) => (
    <PiecePins key={`${piece.route} ${piece.features[0]}`} {...props} piece={piece} />
  ));
  return <g>{[...pins, ...forks]}</g>;
}
