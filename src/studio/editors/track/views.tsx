// The two views of a track: from above, and through the game's own renderer.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { clamp, type ReadonlyVector, vector } from '../../../base/math/index.ts';
import { type Content, startRace } from '../../../game/content/index.ts';
import { LocalRace, readDrawnRace } from '../../../game/play/index.ts';
import type { SplineTrack, TrackDefinition } from '../../../game/track/index.ts';
import { type Pixel, pixelIn, startDrag, useDebounced, useSize } from '../parts/gestures.ts';
import {
  metresToFit,
  type Orbit,
  type Projection,
  perspectiveOf,
  useOrbit,
  viewOf,
} from '../parts/orbit.ts';
import { botRace, useRaceView } from '../parts/use-race-view.ts';

const GRID_METRES = 50;
const VIEW_METRES = 3000;
const TILT_RADIANS = 0.75;
/**
 * A world takes most of a second to build, so it is rebuilt only after this long without a change.
 */
const REBUILD_MILLISECONDS = 450;

export interface Built {
  readonly definition: TrackDefinition;
  readonly track: SplineTrack;
}

/** What a view is centred on, and how much it takes in. Each new one moves the view. */
export interface Focus {
  readonly centre: ReadonlyVector;
  readonly spanMetres: number;
}

interface ViewProps {
  readonly focus: Focus;
  readonly hint: string;
  children(projection: Projection, size: Pixel): ComponentChildren;
  onClick(pixel: Pixel, projection: Projection): void;
}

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
export function PlanView({ focus, hint, children, onClick }: ViewProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const [{ centre, spanMetres }, look] = useState(focus);
  useLayoutEffect(() => look(focus), [focus]);
  const scale = Math.min(...size) / spanMetres;
  const projection: Projection = {
    toScreen: ({ x, z }) => [
      size[0] / 2 + (x - centre.x) * scale,
      size[1] / 2 + (z - centre.z) * scale,
    ],
    toPlane: ([x, y], height) =>
      vector(centre.x + (x - size[0] / 2) / scale, height, centre.z + (y - size[1] / 2) / scale),
  };
  const pan = (event: PointerEvent): void =>
    startDrag(
      event,
      ([x, y]) =>
        look({ spanMetres, centre: vector(centre.x - x / scale, 0, centre.z - y / scale) }),
      (hasMoved) => hasMoved || onClick(pixelIn(box.current as Element, event), projection),
    );
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    const span = clamp(spanMetres * Math.exp(event.deltaY / 700), 30, 100_000);
    const { x, z } = projection.toPlane(
      pixelIn(box.current as Element, event),
      0,
    ) as ReadonlyVector;
    const share = span / spanMetres;
    look({
      spanMetres: span,
      centre: vector(x + (centre.x - x) * share, 0, z + (centre.z - z) * share),
    });
  };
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
      onWheel={zoom}
    >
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
  const shown = useDebounced(built, REBUILD_MILLISECONDS);
  const live = useMemo(() => {
    const plan = botRace(content, shown.definition, 1, 1);
    raceView?.view.load(shown.track, plan.racers);
    return new LocalRace(startRace(plan, shown.track), shown.track);
  }, [raceView, shown]);
  useLayoutEffect(() => {
    const [drawn, poses] = [readDrawnRace(live), live.poses];
    const frame = { drawn, poses, seconds: 0, events: [], focus: 0, debug: false };
    const request = requestAnimationFrame(() =>
      raceView?.view.draw({ ...frame, camera: viewOf(orbit), isCut: true }),
    );
    return () => cancelAnimationFrame(request);
  }, [live, orbit, size]);
  const projection = perspectiveOf(orbit, size);
  const press = (event: PointerEvent): void =>
    control.onPointerDown(event, () => onClick(pixelIn(box.current as Element, event), projection));
  return (
    <div
      ref={box}
      class="viewport perspective"
      data-testid="scenic"
      onPointerDown={press}
      onWheel={control.onWheel}
    >
      <canvas ref={canvas} />
      <svg aria-label="The track in 3D" onContextMenu={(event) => event.preventDefault()}>
        {children(projection, size)}
      </svg>
      <span class="hint">{hint}</span>
    </div>
  );
}
