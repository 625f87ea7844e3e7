import { guideRoute } from '../../../game/play/index.ts';
import type { Route, Track } from '../../../game/track/index.ts';

const rims = new WeakMap<Track, Route[]>();

/**
 * The lines that a theme's scenery is arranged along: the roads or, in a drawn arena, the rims of
 * its areas, the widest first. A level brings its own scenery, and has none.
 */
export function sceneryLines(track: Track): readonly Route[] {
  const { roads, areas, level } = track.look;
  if (level || roads.length > 0) return roads;
  const lines =
    rims.get(track) ??
    areas
      .toSorted((first, second) => second.spanMetres - first.spanMetres)
      .map(({ outline }, index) =>
        guideRoute(outline, { index, closed: true, halfWidthMetres: 0 }),
      );
  rims.set(track, lines);
  return lines;
}

/** Where along the main road its chequered lines are: one on a circuit, and two on a stage. */
export function chequerMetres({ course }: Track): number[] {
  if (!course) return [];
  return course.routes[0].closed ? [course.startMetres] : [course.startMetres, course.finishMetres];
}
