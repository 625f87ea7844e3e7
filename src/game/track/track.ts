import type { Patch, World } from '../world/index.ts';
import type { Area } from './areas.ts';
import type { Route } from './route.ts';
import type { Wall } from './walls.ts';

/** A line through a world, which progress is measured along and bots follow. */
export interface Course {
  readonly routes: readonly Route[];
  /** Open ground, on which a kart counts as being at the nearest part of a stretch of the main road. */
  readonly areas: readonly Area[];
  /** The length of one lap of the main road. */
  readonly lengthMetres: number;
  /** The number of laps that the track's maker suggests. */
  readonly usualLaps: number;
}

/** What the view dresses with kerbs, barriers and scenery. For a mesh, the lists are empty. */
export interface Look {
  readonly theme: string;
  readonly roads: readonly Route[];
  readonly areas: readonly Area[];
  readonly walls: readonly Wall[];
  /** The lap goes round one road twice, once on each face. */
  readonly twoFaced: boolean;
}

/** Everything that a race and a renderer need of a track. Nothing changes it once it is built. */
export interface Track {
  readonly id: string;
  readonly name: string;
  readonly world: World;
  readonly course?: Course;
  readonly look: Look;
  /** The triangles to draw, which are the very ones that karts collide with. */
  readonly patches: readonly Patch[];
}

/** A track that was built from a track file, and so has a course. */
export interface SplineTrack extends Track {
  readonly course: Course;
}
