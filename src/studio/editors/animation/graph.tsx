import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { ANY_STATE, type LayerStatus } from '../../../kit/anim/index.ts';
import { type Pixel, pixelIn, startDrag, useSize } from '../parts/gestures.ts';
import { type LayerFile, sourcesOf } from './graph-edits.ts';

const NODE = { halfWidth: 50, halfHeight: 14 };
/** So that the arrows there and back lie apart. */
const BOW_PIXELS = 16;

export interface Chosen {
  readonly kind: 'state' | 'transition';
  readonly index: number;
}

interface GraphProps {
  readonly layer: LayerFile;
  readonly status: LayerStatus | undefined;
  readonly chosen: Chosen | undefined;
  choose(chosen: Chosen | undefined): void;
  connect(from: string, to: string): void;
}

/** From the rim of one box to the rim of the other. */
function arrowBetween(from: Pixel, to: Pixel): string {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  if (x === 0 && y === 0) return `M${from[0] - 12} ${from[1] - NODE.halfHeight}c-10-30 34-30 24-4`;
  const bow = BOW_PIXELS / Math.hypot(x, y);
  const middle = [from[0] + x / 2 - y * bow, from[1] + y / 2 + x * bow];
  const rim = ([left, top]: Pixel): string => {
    const [across, down] = [middle[0] - left, middle[1] - top];
    const share = Math.min(
      (NODE.halfWidth + 3) / Math.abs(across),
      (NODE.halfHeight + 3) / Math.abs(down),
    );
    return `${left + across * share} ${top + down * share}`;
  };
  return `M${rim(from)}Q${middle} ${rim(to)}`;
}

/** States stand on a ring, with "any state" in the middle. Each fills as it plays. */
export function Graph({ layer, status, chosen, choose, connect }: GraphProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, height] = useSize(box);
  const [pull, setPull] = useState<{ from: Pixel; to: Pixel }>();
  const names = layer.states.map(({ name }) => name);
  const placeOf = (name: string): Pixel => {
    const angle = Math.PI + (names.indexOf(name) / names.length) * 2 * Math.PI;
    const reach = name === ANY_STATE ? 0 : 1;
    return [
      width / 2 + reach * (width / 2 - 70) * Math.cos(angle),
      height / 2 - 8 + reach * (height / 2 - 42) * Math.sin(angle),
    ];
  };
  const chosenName = chosen?.kind === 'state' ? names[chosen.index] : undefined;
  const active = status?.activeStates() ?? [];
  const press = (event: PointerEvent, name: string): void =>
    startDrag(
      event,
      (_, later) => setPull({ from: placeOf(name), to: pixelIn(box.current as Element, later) }),
      (hasMoved, { clientX, clientY }) => {
        const to = document.elementFromPoint(clientX, clientY)?.closest<SVGElement>('[data-state]')
          ?.dataset.state;
        setPull(undefined);
        if (!hasMoved && name !== ANY_STATE) choose({ kind: 'state', index: names.indexOf(name) });
        else if (to && to !== ANY_STATE && to !== name) connect(name, to);
      },
    );
  const arrows = (layer.transitions ?? []).flatMap((transition, index) =>
    sourcesOf(transition).map((source) => {
      const isChosen = chosen?.kind === 'transition' && chosen.index === index;
      const look = isChosen ? 'chosen' : source === (chosenName ?? status?.state) ? 'near' : '';
      const path = arrowBetween(placeOf(source), placeOf(transition.to));
      return (
        <g
          key={`${index} ${source}`}
          class={`arrow ${look}`}
          onPointerDown={(event) =>
            startDrag(
              event,
              () => undefined,
              () => choose({ kind: 'transition', index }),
            )
          }
        >
          <path class="reach" d={path} />
          <path d={path} marker-end="url(#arrowhead)" />
        </g>
      );
    }),
  );
  const nodes = [...names, ANY_STATE].map((name) => {
    const weight = active.reduce((sum, state) => sum + (state.name === name ? state.weight : 0), 0);
    const frame = {
      x: -NODE.halfWidth,
      y: -NODE.halfHeight,
      width: NODE.halfWidth * 2,
      height: NODE.halfHeight * 2,
      rx: 8,
    };
    return (
      <g
        key={name}
        class={`state ${name === chosenName ? 'chosen' : ''} ${name === ANY_STATE ? 'any' : ''}`}
        data-state={name}
        data-active={name === status?.state}
        transform={`translate(${placeOf(name)})`}
        onPointerDown={(event) => press(event, name)}
      >
        <rect {...frame} />
        <rect {...frame} class="lit" opacity={weight} />
        <text y={4}>{name === ANY_STATE ? 'any state' : name}</text>
      </g>
    );
  });
  return (
    <div ref={box} class="viewport graph" onPointerDown={() => choose(undefined)}>
      <svg aria-label={`The states of ${layer.name}`}>
        <marker
          id="arrowhead"
          viewBox="0 0 10 10"
          refX={9}
          refY={5}
          markerWidth={9}
          markerHeight={9}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0l10 5-10 5z" fill="context-stroke" />
        </marker>
        {arrows}
        {nodes}
        {pull && <path class="pull" d={`M${pull.from}L${pull.to}`} />}
      </svg>
      <span class="hint">Drag from one state to another for a transition.</span>
    </div>
  );
}
