import { useState } from 'preact/hooks';
import {
  addScaled,
  clamp,
  cross,
  dot,
  normalize,
  type ReadonlyVector,
  subtract,
  vector,
} from '../../../base/math/index.ts';
import type { CameraView } from '../../../kit/camera/index.ts';
import { type Pixel, startDrag } from './gestures.ts';

const FIELD_DEGREES = 45;
const HALF_FIELD_SLOPE = Math.tan((FIELD_DEGREES * Math.PI) / 360);
const RADIANS_PER_PIXEL = 0.007;

export interface Orbit {
  readonly target: ReadonlyVector;
  readonly metres: number;
  /** The angle round the target, measured from behind it, which is -Z. */
  readonly aroundRadians: number;
  readonly upRadians: number;
}

/** How a view of the world lies on the screen. */
export interface Projection {
  /** Returns undefined for a point behind the camera. */
  toScreen(point: ReadonlyVector): Pixel | undefined;
  /** Where the pixel's ray meets the level plane at that height, if it does. */
  toPlane(pixel: Pixel, heightMetres: number): ReadonlyVector | undefined;
  rayThrough(pixel: Pixel): SightLine;
}

/** A line of sight, whose direction has unit length. */
export interface SightLine {
  readonly origin: ReadonlyVector;
  readonly direction: ReadonlyVector;
}

export function viewOf({ target, metres, aroundRadians, upRadians }: Orbit): CameraView {
  const level = Math.cos(upRadians);
  const away = vector(
    -Math.sin(aroundRadians) * level,
    Math.sin(upRadians),
    -Math.cos(aroundRadians) * level,
  );
  const position = addScaled(vector(), target, away, metres);
  return {
    position,
    target: { ...target },
    up: vector(0, 1, 0),
    fieldOfViewDegrees: FIELD_DEGREES,
  };
}

export function perspectiveOf(orbit: Orbit, [width, height]: Pixel): Projection {
  const { position, target, up } = viewOf(orbit);
  const ahead = normalize(vector(), subtract(vector(), target, position));
  const right = normalize(vector(), cross(vector(), ahead, up));
  const down = cross(vector(), ahead, right);
  const focalPixels = height / 2 / HALF_FIELD_SLOPE;
  const rayThrough = ([x, y]: Pixel): SightLine => {
    const ray = addScaled(vector(), ahead, right, (x - width / 2) / focalPixels);
    addScaled(ray, ray, down, (y - height / 2) / focalPixels);
    return { origin: position, direction: normalize(ray, ray) };
  };
  return {
    rayThrough,
    toScreen(point): Pixel | undefined {
      const offset = subtract(vector(), point, position);
      const scale = focalPixels / dot(offset, ahead);
      if (!(scale > 0 && scale < focalPixels)) return undefined;
      return [width / 2 + dot(offset, right) * scale, height / 2 + dot(offset, down) * scale];
    },
    toPlane(pixel, heightMetres): ReadonlyVector | undefined {
      const ray = rayThrough(pixel).direction;
      const reach = (heightMetres - position.y) / ray.y;
      return reach > 0 && reach < orbit.metres * 10
        ? addScaled(vector(), position, ray, reach)
        : undefined;
    },
  };
}

/** Returns the distance from which a level square fits a view of this size, near edge included. */
export function metresToFit(sideMetres: number, upRadians: number, [width, height]: Pixel): number {
  const extent = Math.max(height / Math.max(width, 1), Math.sin(upRadians));
  return (sideMetres / 2) * (Math.cos(upRadians) + extent / HALF_FIELD_SLOPE);
}

export interface OrbitControl {
  readonly orbit: Orbit;
  setOrbit(orbit: Orbit): void;
  /** `onClick` is for a press that does not become a drag. With Shift or the right button, it pans. */
  onPointerDown(event: PointerEvent, onClick?: () => void): void;
  onWheel(event: WheelEvent): void;
  /** These do what a drag of so many pixels, or a turn of the wheel, does. */
  turn(by: Pixel): void;
  pan(by: Pixel): void;
  zoom(wheelPixels: number): void;
}

export function useOrbit(
  first: Orbit,
  [nearest, furthest]: readonly [number, number],
): OrbitControl {
  const [orbit, setOrbit] = useState(first);
  const turn = ([right, down]: Pixel): void =>
    setOrbit({
      ...orbit,
      aroundRadians: orbit.aroundRadians - right * RADIANS_PER_PIXEL,
      upRadians: clamp(orbit.upRadians + down * RADIANS_PER_PIXEL, -0.2, 1.5),
    });
  const pan = ([right, down]: Pixel): void => {
    const [sine, cosine] = [Math.sin(orbit.aroundRadians), Math.cos(orbit.aroundRadians)];
    const step = vector(right * cosine + down * sine, 0, down * cosine - right * sine);
    setOrbit({ ...orbit, target: addScaled(step, orbit.target, step, orbit.metres / 600) });
  };
  const zoom = (wheelPixels: number): void =>
    setOrbit({
      ...orbit,
      metres: clamp(orbit.metres * Math.exp(wheelPixels / 700), nearest, furthest),
    });
  return {
    ...{ orbit, setOrbit, turn, pan, zoom },
    onPointerDown: (event, onClick) =>
      startDrag(
        event,
        event.shiftKey || event.button !== 0 ? pan : turn,
        (hasMoved) => hasMoved || onClick?.(),
      ),
    onWheel(event): void {
      event.preventDefault();
      zoom(event.deltaY);
    },
  };
}
