// A layout that is too small for a kart's road. Widening the road would flatten its corners into
// another circuit, so it is refused with the scale that keeps its shape.
import { median } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import type { Line } from './lap.ts';
import { MAX_RESIZE, type Road } from './lay-road.ts';
import { loopMetres } from './line.ts';

/** Even a hire kart's track is wider, and a footpath as narrow is longer. */
const MODEL = { widthMetres: 4, lapMetres: 1500 };
const GAME_ROAD_METRES = 15;
const MODEL_SCALES = [5, 10, 20, 50, 100, 1000];
/**
 * A lap that has to be enlarged by this much, to make up for its eased corners, has lost its shape.
 * A place on the globe has a true size that is worth more, and so do a few corners that were typed.
 */
const FLATTENED_RESIZE = { drawing: 1.05, other: 1.15 };
const SCALES_TRIED = [2, 3, 5, 10];
/** A longer lap is too tight for other reasons than its size, and is slow to try. */
const MOST_TRIED_METRES = 10_000;

function refuse(cause: string, scale: number): never {
  throw new InputError(
    `${cause}, and a road for karts would flatten its corners; ` +
      `give --scale ${scale} to enlarge it, or --scale 1 to take it at this size`,
  );
}

/** Refuses a line in metres whose own widths show it to be a model. */
export function checkIsFullSize({ points }: Line): void {
  const widths = points.flatMap(
    ({ leftMetres = 0, rightMetres = 0 }) => leftMetres + rightMetres || [],
  );
  const width = median(widths);
  if (width === 0 || width >= MODEL.widthMetres || loopMetres(points) >= MODEL.lapMetres) return;
  const scale = MODEL_SCALES.find((factor) => factor * width >= GAME_ROAD_METRES);
  if (scale)
    refuse(`this looks like a scale model, as it is ${Number(width.toPrecision(2))} m wide`, scale);
}

/** Refuses a road that has lost the lap's shape, if `roadAt` a larger scale would keep it. */
export function checkKeepsShape(
  road: Road,
  isDrawing: boolean,
  roadAt: (scale: number) => Road,
): void {
  if (road.resize <= FLATTENED_RESIZE[isDrawing ? 'drawing' : 'other']) return;
  const keepsShape = (scale: number): boolean => {
    try {
      return roadAt(scale).resize <= 1 + MAX_RESIZE;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const scale = SCALES_TRIED.find(
    (factor) => factor * road.lengthMetres <= MOST_TRIED_METRES && keepsShape(factor),
  );
  if (scale) refuse(`the ${road.layout.kind ?? 'lap'} is very tight for its size`, scale);
}
