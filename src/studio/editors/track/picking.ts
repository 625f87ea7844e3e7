// From a pixel in either view to a place on the track.
import { addScaled, clamp, vector } from '../../../base/math/index.ts';
import type { Route, TrackFile } from '../../../game/track/index.ts';
import type { Pixel } from '../parts/gestures.ts';
import type { Projection } from '../parts/orbit.ts';
import type { Built } from './building.ts';
import type { FileAt } from './dragging.ts';
import type { Piece } from './pieces.ts';
import type { Selection, Spot } from './tools.ts';

const REACH_PIXELS = 30;

export interface Click {
  readonly pixel: Pixel;
  readonly projection: Projection;
  /** Shift is held, so the tool stays in hand. */
  readonly keepsTool: boolean;
}

export interface HandleProps {
  readonly file: TrackFile;
  readonly built: Built;
  /** The roads as the file has them, which `built` may not yet. */
  readonly routes: readonly Route[];
  readonly projection: Projection;
  readonly size: Pixel;
  readonly selection: Selection | undefined;
  select(selection: Selection): void;
  /** The pieces of every route. */
  readonly pieces: readonly Piece[];
  drag(down: PointerEvent, label: string, kind: Selection['kind'], fileAt: FileAt): void;
}

export const apart = (first: Pixel, second: Pixel): number =>
  Math.hypot(first[0] - second[0], first[1] - second[1]);
export const shifted = (pixel: Pixel, by: Pixel): Pixel => [pixel[0] + by[0], pixel[1] + by[1]];

export const isInView = (pixel: Pixel | undefined, size: Pixel): pixel is Pixel =>
  pixel?.every((part, axis) => part >= 0 && part <= size[axis]) === true;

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
      // On a two-faced road both faces are equally near, and the first wins.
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
