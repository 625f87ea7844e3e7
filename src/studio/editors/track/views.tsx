// The two views of a track: from above, and through the game's own renderer.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { clamp, type ReadonlyVector, vector } from '../../../base/math/index.ts';
import { type Content, startRace } from '../../../game/content/index.ts';
import { LocalRace, readDrawnRace } from '../../../game/play/index.ts';
import { TRACK_LIMITS } from '../../../game/track/index.ts';
import { Button } from '../parts/controls.tsx';
import { type Pixel, pixelIn, startDrag, useFrames, useSize } from '../parts/gestures.ts';
import {
  metresToFit,
  type Orbit,
  type Projection,
  perspectiveOf,
  useOrbit,
  viewOf,
} from '../parts/orbit.ts';
import { botRace, useRaceView } from '../parts/use-race-view.ts';
import type { Built } from './building.ts';
import type { Click } from './picking.ts';

const GRID_METRES = 50;
const VIEW_METRES = 3000;
const TILT_RADIANS = 0.75;
/** An arrow key does what a drag of this many pixels does. */
const KEY_PIXELS = 24;
const ARROWS: Readonly<Record<string, Pixel>> = {
  ArrowLeft: [KEY_PIXELS, 0],
  ArrowRight: [-KEY_PIXELS, 0],
  ArrowUp: [0, KEY_PIXELS],
  ArrowDown: [0, -KEY_PIXELS],
};
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': -200, '=': -200, '-': 200 };

/** What a view is centred on, and how much it takes in. Each new one moves the view. */
export interface Focus {
  readonly centre: ReadonlyVector;
  readonly spanMetres: number;
}

interface ViewProps {
  readonly focus: Focus;
  readonly hint: string;
  children(projection: Projection, size: Pixel): ComponentChildren;
  onClick(click: Click): void;
}

interface Steering {
  slide(by: Pixel, isShifted: boolean): void;
  zoom(wheelPixels: number): void;
  click(isShifted: boolean): void;
}

/** The arrows move a view, + and - zoom it, and Enter clicks its middle, where a cross shows. */
function steerByKey(event: KeyboardEvent, { slide, zoom, click }: Steering): void {
  const { key, shiftKey } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.target !== event.currentTarget)
    return;
  if (key in ARROWS) slide(ARROWS[key], shiftKey);
  else if (key in ZOOM_KEYS) zoom(ZOOM_KEYS[key]);
  else if (key === 'Enter') click(shiftKey);
  else return;
  event.preventDefault();
}

const steeredByKeys = (label: string, steering: Steering): object => ({
  ...{ role: 'application', 'aria-label': label, tabIndex: 0 },
  onKeyDown: (event: KeyboardEvent) => steerByKey(event, steering),
});

const middleOf = ([width, height]: Pixel): Pixel => [width / 2, height / 2];

export function focusOn(points: readonly ReadonlyVector[]): Focus {
  const centre = vector();
  let spanMetres = 0;
  for (const axis of ['x', 'y', 'z'] as const) {
    const parts = points.map((point) => point[axis]).sort((first, second) => first - second);
    centre[axis] = (parts[0] + parts[parts.length - 1]) / 2;
    spanMetres = Math.max(spanMetres, parts[parts.length - 1] - parts[0]);
  }
  return { centre, spanMetres: spanMetres + 90 };
}

/** Shows the track from above, with -Z up, as on the game's own map. */
export function PlanView({
  focus,
  hint,
  backdrop,
  children,
  onClick,
}: ViewProps & { backdrop?(projection: Projection, size: Pixel): ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const [{ centre, spanMetres }, look] = useState(focus);
  useLayoutEffect(() => look(focus), [focus]);
  const scale = Math.min(...size) / spanMetres;
  const placeAt = ([x, y]: Pixel, height: number): ReadonlyVector =>
    vector(centre.x + (x - size[0] / 2) / scale, height, centre.z + (y - size[1] / 2) / scale);
  const projection: Projection = {
    toScreen: ({ x, z }) => [
      size[0] / 2 + (x - centre.x) * scale,
      size[1] / 2 + (z - centre.z) * scale,
    ],
    toPlane: placeAt,
    rayThrough: (pixel) => ({
      origin: placeAt(pixel, TRACK_LIMITS.coordinateMetres),
      direction: vector(0, -1, 0),
    }),
  };
  const slide = ([x, y]: Pixel): void =>
    look({ spanMetres, centre: vector(centre.x - x / scale, 0, centre.z - y / scale) });
  const pan = (event: PointerEvent): void => {
    const pixel = pixelIn(box.current as Element, event);
    startDrag(
      event,
      slide,
      (hasMoved) => hasMoved || onClick({ pixel, projection, keepsTool: event.shiftKey }),
    );
  };
  const zoom = (wheelPixels: number, pixel = middleOf(size)): void => {
    const span = clamp(spanMetres * Math.exp(wheelPixels / 700), 30, 100_000);
    const { x, z } = placeAt(pixel, 0);
    const share = span / spanMetres;
    look({
      spanMetres: span,
      centre: vector(x + (centre.x - x) * share, 0, z + (centre.z - z) * share),
    });
  };
  const click = (keepsTool: boolean): void =>
    onClick({ pixel: middleOf(size), projection, keepsTool });
  const [left, top] = projection.toScreen(vector()) as Pixel;
  const grid = {
    backgroundSize: `${GRID_METRES * scale}px ${GRID_METRES * scale}px`,
    backgroundPosition: `${left}px ${top}px`,
  };
  return (
    <div
      ref={box}
      class="viewport plan"
      style={grid}
      data-testid="plan"
      onPointerDown={pan}
      onWheel={(event) => {
        event.preventDefault();
        zoom(event.deltaY, pixelIn(box.current as Element, event));
      }}
      {...steeredByKeys('Plan', { slide, zoom, click })}
    >
      {backdrop?.(projection, size)}
      <svg aria-label="The track from above">{children(projection, size)}</svg>
      <span class="hint">{hint}</span>
    </div>
  );
}

/** Returns an orbit that shows the focus the same way up as the plan view. */
function orbitOf({ centre, spanMetres }: Focus, size: Pixel): Orbit {
  const metres = Math.min(VIEW_METRES / 2, metresToFit(spanMetres, TILT_RADIANS, size));
  return { target: centre, metres, aroundRadians: Math.PI, upRadians: TILT_RADIANS };
}

export function PerspectiveView({
  built,
  content,
  focus,
  hint,
  children,
  onClick,
}: ViewProps & { built: Built; content: Content }): VNode {
  const [box, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  const size = useSize(box);
  const raceView = useRaceView(canvas, content, VIEW_METRES);
  const control = useOrbit(orbitOf(focus, size), [12, VIEW_METRES / 2]);
  const { orbit } = control;
  useLayoutEffect(() => {
    // `size` is not yet measured when the view first appears.
    const { clientWidth, clientHeight } = box.current as Element;
    control.setOrbit(orbitOf(focus, [clientWidth, clientHeight]));
  }, [focus]);
  const { definition, track } = built;
  const live = useMemo(() => {
    const plan = botRace(content, definition, 1, track.course ? 1 : 0);
    raceView?.view.load(track, plan.racers);
    return new LocalRace(startRace(plan, track), track);
  }, [raceView, built]);
  const [isMoving, setIsMoving] = useState(true);
  const hasMovers = track.world.movers.length > 0;
  const clock = useRef({ seconds: 0, isStale: true }).current;
  const redraw = (): void => {
    clock.isStale = true;
  };
  useLayoutEffect(redraw, [live, orbit, size]);
  useLayoutEffect(() => void raceView?.view.whenReady().then(redraw), [live]);
  useFrames((seconds) => {
    const moves = isMoving && hasMovers;
    if (!moves && !clock.isStale) return;
    clock.seconds += moves ? seconds : 0;
    clock.isStale = false;
    const drawn = Object.assign(readDrawnRace(live), { seconds: clock.seconds });
    const frame = { drawn, poses: live.poses, seconds: 0, events: [], focus: 0, debug: false };
    raceView?.view.draw({ ...frame, camera: viewOf(orbit), isCut: true });
  });
  const projection = perspectiveOf(orbit, size);
  const press = (event: PointerEvent): void => {
    const pixel = pixelIn(box.current as Element, event);
    control.onPointerDown(event, () => onClick({ pixel, projection, keepsTool: event.shiftKey }));
  };
  const steering: Steering = {
    slide: (by, isShifted) => (isShifted ? control.pan : control.turn)(by),
    zoom: control.zoom,
    click: (keepsTool) => onClick({ pixel: middleOf(size), projection, keepsTool }),
  };
  return (
    <div
      ref={box}
      class="viewport perspective"
      data-testid="scenic"
      onPointerDown={press}
      onWheel={control.onWheel}
      {...steeredByKeys('3D view', steering)}
    >
      <canvas ref={canvas} />
      <svg aria-label="The track in 3D" onContextMenu={(event) => event.preventDefault()}>
        {children(projection, size)}
      </svg>
      {hasMovers && (
        <div class="toolbar" onPointerDown={(event) => event.stopPropagation()}>
          <Button aria-pressed={!isMoving} onClick={() => setIsMoving(!isMoving)}>
            Hold the movers
          </Button>
        </div>
      )}
      <span class="hint">{hint}</span>
    </div>
  );
}
