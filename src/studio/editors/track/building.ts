// A track as the editor knows it: whole, which is slow on a level, or as the lines that a drag shows.
import { type ReadonlyVector, vector } from '../../../base/math/index.ts';
import {
  buildArea,
  buildRoutes,
  buildTrack,
  type Meshes,
  type Route,
  type Track,
  type TrackDefinition,
  type TrackFile,
  validateTrack,
} from '../../../game/track/index.ts';
import { boundsOfMesh } from '../../../game/world/index.ts';
import { vectorOf } from './shaping.ts';

export interface Built {
  readonly definition: TrackDefinition;
  readonly track: Track;
}

export interface Layout {
  /** An arena has none. */
  readonly routes: readonly Route[];
  readonly areas: Track['look']['areas'];
}

export function layoutOf(file: TrackFile): Layout {
  const definition = validateTrack(file);
  const routes = buildRoutes(definition);
  return {
    routes,
    areas: definition.areas.map((area, index) => buildArea(area, index, routes.at(0))),
  };
}

export type Builder = (file: TrackFile) => Built;

/** The builder keeps its last track, since an edit is built to check it and then again to show it. */
export function createBuilder(meshes: Meshes): Builder {
  let last: { readonly text: string; readonly built: Built } | undefined;
  return (file) => {
    const definition = validateTrack(file);
    const text = JSON.stringify(definition);
    if (last?.text !== text)
      last = { text, built: { definition, track: buildTrack(definition, meshes) } };
    return last.built;
  };
}

/** The places that a view of the whole track must take in. */
export function extentOf({ definition, track }: Built): ReadonlyVector[] {
  if (track.course) return definition.points.map(vectorOf);
  const { min, max } = track.world.bounds ?? boundsOfMesh(track.world.collision);
  const { y } = track.world.start.position;
  return [vector(min.x, y, min.z), vector(max.x, y, max.z)];
}
