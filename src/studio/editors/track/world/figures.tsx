// Props, movers, zones, areas, spawns and bounds, to be picked and dragged in either view.
import type { VNode } from 'preact';
import { addScaled, clamp, subtract, vector } from '../../../../base/math/index.ts';
import { turnedFrame } from '../../../../game/world/index.ts';
import type { Pixel } from '../../parts/gestures.ts';
import { holdOf, Stalk } from '../hold.tsx';
import { apart, type HandleProps, isInView, shifted } from '../picking.ts';
import { pathThrough } from '../sketch.tsx';
import type { Figure } from './grips.ts';
import { nounOf, type ThingSelection, thingIn, titleOf } from './things.ts';
import { degreesOf } from './world-tools.ts';

/** A pin stands this far to the side of its place, clear of the thing and of its corners. */
const PIN_OFFSET: Pixel = [-15, -17];
/** This is further than the arrow that lifts, so that neither hides the other. */
const KNOB_PIXELS = 56;
/** Pins nearer than this would hide each other. Zooming in shows more. */
const LEAST_GAP_PIXELS = 12;
const MOST_PINS = 400;
const SCALES = { least: 0.001, most: 1000 };

type FigureProps = HandleProps & { readonly figure: Figure };

/** One knob turns the thing, and the other sizes it. */
function Knobs({ pixel, ...props }: FigureProps & { pixel: Pixel }): VNode | null {
  const { figure, file, projection, drag } = props;
  const { at, pin, turnDegrees, scale } = figure;
  if (turnDegrees === undefined) return null;
  const { forward } = turnedFrame(pin.place, turnDegrees);
  const ahead = projection.toScreen(addScaled(vector(), pin.place, forward, 0.5)) ?? pixel;
  const [x, y] = ahead.map(
    (part, axis) => ((part - pixel[axis]) * KNOB_PIXELS) / (apart(ahead, pixel) || 1),
  );
  const start = (event: PointerEvent, verb: string, changeAt: (by: Pixel) => object): void =>
    drag(event, `${verb} the ${nounOf(file, at)}`, at.kind, (by) => {
      const changed = structuredClone(file);
      Object.assign(thingIn(changed, at) ?? {}, changeAt(by));
      return changed;
    });
  const turn = (event: PointerEvent): void =>
    start(event, 'Turn', (by) => {
      const to = projection.toPlane(shifted(shifted(pixel, [x, y]), by), pin.place.y);
      return to ? { turnDegrees: degreesOf(subtract(vector(), to, pin.place)) } : {};
    });
  const resize = (event: PointerEvent): void =>
    start(event, 'Scale', (by) => {
      const factor = (apart([x, y], by) / KNOB_PIXELS) ** 2;
      const wanted = clamp((scale ?? 1) * factor, SCALES.least, SCALES.most);
      return { scale: Number(wanted.toPrecision(2)) };
    });
  return (
    <g class="handle knobs" transform={`translate(${pixel})`}>
      <path class="line" d={`M${scale === undefined ? '0 0' : [-x, -y]}L${x} ${y}`} />
      <path
        data-knob="turn"
        d="M9 0l-15 8v-16z"
        transform={`translate(${x} ${y}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`}
        onPointerDown={turn}
      >
        <title>Turn it</title>
      </path>
      {scale !== undefined && (
        <rect data-knob="scale" x={-x - 5} y={-y - 5} width={10} height={10} onPointerDown={resize}>
          <title>Size it</title>
        </rect>
      )}
    </g>
  );
}

function Corners(props: FigureProps & { chosen: ThingSelection | undefined }): VNode {
  const { figure, chosen } = props;
  const corners = (figure.corners ?? []).map((corner, order) => {
    const hold = holdOf(props, { ...figure.at, corner: corner.index }, 'Move a corner', corner);
    if (!hold || (corner.isNew && !chosen)) return undefined;
    const isChosen = !corner.isNew && chosen?.corner === corner.index;
    return (
      <g
        key={order}
        class={`handle corner ${isChosen ? 'chosen' : ''} ${corner.isNew ? 'new' : ''}`}
        transform={`translate(${hold.pixel})`}
      >
        {isChosen && corner.canLift && <Stalk hold={hold} />}
        <circle
          r={corner.isNew ? 4.5 : 5.5}
          data-corner={`${figure.at.kind}.${figure.at.index}.${corner.isNew ? '+' : ''}${corner.index}`}
          onPointerDown={hold.slide}
        >
          {corner.isNew && <title>Drag to add a corner</title>}
        </circle>
      </g>
    );
  });
  return <g>{corners}</g>;
}

function FigureHandles(props: FigureProps & { chosen: ThingSelection | undefined }): VNode {
  const { figure, file, projection, chosen } = props;
  const { at, pin, sign, line } = figure;
  const hold = holdOf(props, at, `Move the ${nounOf(file, at)}`, pin);
  const isWhole = chosen && chosen.corner === undefined;
  const [x, y] = PIN_OFFSET;
  return (
    <g class={chosen ? 'figure chosen' : 'figure'}>
      {line && <path class="line" d={pathThrough(line, projection)} />}
      {isWhole && hold && <Knobs {...props} pixel={hold.pixel} />}
      {hold && (
        <g class={`handle pin ${chosen ? 'chosen' : ''}`} transform={`translate(${hold.pixel})`}>
          {isWhole && pin.canLift && <Stalk hold={hold} />}
          <path d={`M0 0L${x} ${y}`} />
          <g data-thing={`${at.kind}.${at.index}`} onPointerDown={hold.slide}>
            <title>{titleOf(file, at)}</title>
            <rect x={x - 8} y={y - 8} width={16} height={16} rx={8} />
            <text x={x} y={y + 4}>
              {sign}
            </text>
          </g>
        </g>
      )}
      {(chosen || at.kind === 'areas' || at.kind === 'bounds') && <Corners {...props} />}
    </g>
  );
}

export function Figures(props: HandleProps & { figures: readonly Figure[] }): VNode {
  const { figures, selection, projection, size } = props;
  const choiceOf = ({ at }: Figure): ThingSelection | undefined =>
    selection?.kind === at.kind && selection.index === at.index ? selection : undefined;
  const taken = new Set<string>();
  const others = figures.filter((figure) => {
    if (choiceOf(figure) || taken.size >= MOST_PINS) return false;
    if (figure.corners || figure.line) return true;
    const pixel = projection.toScreen(figure.pin.place);
    const cell = String(pixel?.map((part) => Math.round(part / LEAST_GAP_PIXELS)));
    return isInView(pixel, size) && !taken.has(cell) && taken.add(cell);
  });
  const all = [...others, ...figures.filter(choiceOf)].map((figure) => (
    <FigureHandles
      key={`${figure.at.kind} ${figure.at.index}`}
      {...props}
      figure={figure}
      chosen={choiceOf(figure)}
    />
  ));
  return <g>{all}</g>;
}
