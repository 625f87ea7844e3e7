// The level under the plan view, with each part in the colour of what it is to karts.
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { vector } from '../../../../base/math/index.ts';
import { boundsOf, type PartRole, type Track, useOf } from '../../../../game/track/index.ts';
import type { Box } from '../../../../game/world/index.ts';
import { type Pixel, useDebounced } from '../../parts/gestures.ts';
import type { Projection } from '../../parts/orbit.ts';
import { pathThrough } from '../sketch.tsx';
import { namesOf, partsNamed } from './parts.ts';
import { reliefOf } from './relief.ts';
import type { LevelEditing } from './use-level.ts';

type Colour = readonly [red: number, green: number, blue: number];
type Props = LevelEditing & { readonly projection: Projection };

const REST_MILLISECONDS = 300;
const COLOURS: Readonly<Record<PartRole | 'picked' | 'chosen', Colour>> = {
  road: [140, 148, 190],
  ramp: [190, 130, 230],
  dirt: [185, 139, 88],
  sand: [215, 190, 130],
  grass: [84, 140, 96],
  ice: [170, 220, 240],
  water: [80, 150, 220],
  wall: [210, 110, 110],
  scenery: [70, 96, 110],
  picked: [205, 212, 250],
  chosen: [255, 210, 63],
};

/** Parts that share a role are a little lighter or darker by their material, so that they can be told apart. */
const tintOf = (material: number): number => 0.8 + 0.4 * ((material * 0.618) % 1);

type LevelShape = NonNullable<Track['look']['level']>;

function ReliefImage(props: Props & { shape: LevelShape; box: Box }): VNode {
  const { shape, box, mesh, level, road, selection, projection } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const { model } = shape;
  const relief = useMemo(() => reliefOf(shape, box), [shape, box]);
  const chosen = selection?.kind === 'part' ? selection.name : undefined;
  const { width, height, parts, shades } = relief;
  useLayoutEffect(() => {
    const colours = model.parts.map((part) => {
      const names = namesOf(model.mesh, part);
      if (chosen !== undefined && names.includes(chosen)) return COLOURS.chosen;
      const { role } = useOf(model.mesh, part, { ...level, road: [...road] });
      if (role === 'road' && names.some((name) => road.includes(name))) return COLOURS.picked;
      return COLOURS[role].map((channel) => channel * tintOf(part.material));
    });
    const image = new ImageData(width, height);
    parts.forEach((part, pixel) => {
      if (part < 0) return;
      for (let channel = 0; channel < 3; channel++)
        image.data[4 * pixel + channel] = colours[part][channel] * (0.25 + 0.9 * shades[pixel]);
      image.data[4 * pixel + 3] = 255;
    });
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [relief, mesh, chosen, JSON.stringify([road, level.parts, level.ground])]);
  const [[left, top], [right, bottom]] = [box.min, box.max].map(
    (corner) => projection.toScreen(corner) as Pixel,
  );
  const style = { left, top, width: right - left, height: bottom - top };
  return (
    <canvas
      ref={canvas}
      {...{ width, height }}
      style={Object.fromEntries(Object.entries(style).map(([key, pixels]) => [key, `${pixels}px`]))}
    />
  );
}

/** Over a picture of the whole level lies a sharper one of what is in view, once the view has rested. */
export function LevelMap(props: Props & { size: Pixel }): VNode {
  const { built, projection, size } = props;
  const latest = built.track.look.level as LevelShape;
  const shown = useMemo(() => {
    const drawn = new Set(latest.model.parts);
    return latest.model.mesh.parts.map((part) => Number(drawn.has(part))).join('');
  }, [latest]);
  // Every build makes a new shape, and few of them look any different.
  const shape = useMemo(() => latest, [latest.model.mesh, shown, latest.frame.up.y]);
  const whole = useMemo(() => boundsOf(shape), [shape]);
  const [min, max] = [
    projection.toPlane([0, 0], whole.min.y),
    projection.toPlane(size, whole.max.y),
  ];
  const inView = useMemo(() => min && max && { min, max }, [JSON.stringify([min, max])]);
  const rested = useDebounced(inView, REST_MILLISECONDS);
  const spanOf = ({ min, max }: Box): number => Math.max(max.x - min.x, max.z - min.z);
  if (shape.model.parts.length === 0) return <canvas />;
  return (
    <>
      <ReliefImage {...props} shape={shape} box={whole} />
      {rested && spanOf(rested) < spanOf(whole) / 2 && (
        <ReliefImage {...props} shape={shape} box={rested} />
      )}
    </>
  );
}

/** The places that the course is found through, and a box round the chosen part. */
export function LevelMarks({ built, mesh, via, selection, projection }: Props): VNode {
  const shape = built.track.look.level;
  const chosen = selection?.kind === 'part' ? selection.name : undefined;
  const edges = useMemo(() => {
    if (chosen === undefined || !shape) return [];
    const { min, max } = boundsOf({ ...shape, model: { mesh, parts: partsNamed(mesh, chosen) } });
    const [low, high] = [min.y, max.y].map((y) =>
      [
        [min, min],
        [min, max],
        [max, max],
        [max, min],
        [min, min],
      ].map(([{ x }, { z }]) => vector(x, y, z)),
    );
    return [low, high, ...low.map((corner, index) => [corner, high[index]])];
  }, [shape, chosen]);
  const places = via.map((position, index) => {
    const pixel = projection.toScreen(vector(...position));
    return (
      pixel && (
        <g key={index} class="problem-mark via" transform={`translate(${pixel})`}>
          <path d="M0 0l-10-24h20z" />
          <text y={-13}>{index + 1}</text>
        </g>
      )
    );
  });
  return (
    <g class="figure chosen">
      <path class="line" d={edges.map((edge) => pathThrough(edge, projection)).join('')} />
      {places}
    </g>
  );
}
