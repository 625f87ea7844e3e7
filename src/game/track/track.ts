import { InputError } from '../../base/text/index.ts';
import type { Patch, World } from '../world/index.ts';
import type { Area } from './areas.ts';
import type { Level } from './level.ts';
import type { Navigation } from './navigation.ts';
import type { Prop } from './props.ts';
import type { Route } from './route.ts';
import type { Shape } from './shape.ts';
import type { StationGrid } from './station-grid.ts';
import type { Wall } from './walls.ts';

/** A line through a world, which progress is measured along and bots follow. */
export interface Course {
  readonly routes: readonly Route[];
  /** Open ground, on which a kart counts as being at the nearest part of a stretch of the main road. */
  readonly areas: readonly Area[];
  /** The length of the main road, which on a circuit is one lap. */
  readonly lengthMetres: number;
  /** Where along the main road the two lines are. On a circuit they are 0 and the lap's length. */
  readonly startMetres: number;
  readonly finishMetres: number;
  /** A level's ground does not know which stretch of the course it is under, so this finds it. */
  readonly overLevel: StationGrid | undefined;
  /** The number of laps that the track's maker suggests. */
  readonly usualLaps: number;
}

/** What the view draws. It dresses `roads` with kerbs and scenery, so a level has none of those. */
export interface Look {
  readonly theme: string;
  readonly roads: readonly Route[];
  readonly areas: readonly Area[];
  readonly walls: readonly Wall[];
  /** The lap goes round one road twice, once on each face. */
  readonly twoFaced: boolean;
  readonly level: Level['shape'] | undefined;
  readonly props: readonly Prop[];
  /** There is one for each of the world's movers, and its frame leads to that mover's pose. */
  readonly movers: readonly Shape[];
}

/** Everything that a race and a renderer need of a track. Nothing changes it once it is built. */
export interface Track {
  readonly id: string;
  readonly name: string;
  readonly world: World;
  readonly course?: Course;
  /** An arena has this in place of a course. */
  readonly navigation?: Navigation;
  readonly look: Look;
  /** The roads, ramps, areas and walls to draw, which are the very triangles that karts touch. */
  readonly patches: readonly Patch[];
}

/** A circuit or a stage. */
export interface SplineTrack extends Track {
  readonly course: Course;
}

export const hasCourse = (track: Track): track is SplineTrack => track.course !== undefined;

/** Gives the same track, for a caller that cannot use an arena. */
export function withCourse(track: Track): SplineTrack {
  if (hasCourse(track)) return track;
  throw new InputError(`"${track.name}" is an arena, which has no course`);
}
