import { Color } from 'three';
import { distance, set, type Vector, vector } from '../../math/index.ts';
import { type GroundSurface, type Patch, stationAt, type Track } from '../../track/index.ts';
import { CulledMesh } from '../render/culled-mesh.ts';
import type { Materials } from '../render/materials.ts';
import { Shape } from '../render/shape.ts';
import { GRAIN_METRES, grain, padTexture, rampTexture } from '../render/textures.ts';
import type { Theme } from '../themes.ts';

/** The order in which surfaces lie on each other at a fork. */
export const RANKS = { pad: -2, paint: -1, main: 0, branch: 1, verge: 2, area: 3, terrain: 4 };
const MOWN_STRIPE_STATIONS = 3;
const RAMP_ARROW_METRES = 4.5;
/** In arrows per second, of all that boosts or launches a kart. */
export const ARROW_SCROLL = [0, -2.2] as const;

function rankOf({ kind, owner }: Patch): number {
  if (kind === 'verge' || kind === 'area') return RANKS[kind];
  return owner > 0 ? RANKS.branch : RANKS.main;
}

function addPatch(shape: Shape, patch: Patch, track: Track, colour: Color, isMown: boolean): void {
  const { positions, normals, uvs, indices, stations } = patch;
  const [position, normal] = [vector(), vector()];
  const stripe = colour.clone().multiplyScalar(isMown ? 0.84 : 1);
  const added = new Int32Array(positions.length / 3).fill(-1);
  indices.forEach((index, corner) => {
    if (added[index] < 0) {
      set(position, positions[index * 3], positions[index * 3 + 1], positions[index * 3 + 2]);
      set(normal, normals[index * 3], normals[index * 3 + 1], normals[index * 3 + 2]);
      const v = uvs[index * 2 + 1];
      let u = uvs[index * 2];
      if (patch.kind === 'road') {
        u = (u * 2 - 1) * stationAt(track.routes[patch.owner], v).halfWidthMetres;
      }
      const band = Math.floor(stations[Math.floor(corner / 3)] / MOWN_STRIPE_STATIONS);
      const paint = band % 2 === 1 ? stripe : colour;
      added[index] = shape.vertex(position, normal, paint, u / GRAIN_METRES, v / GRAIN_METRES);
    }
    shape.indices.push(added[index]);
  });
}

function cornerOf({ positions }: Patch, index: number): Vector {
  return vector(...positions.slice(index * 3, index * 3 + 3));
}

function addRamp(shape: Shape, patch: Patch): void {
  const widthMetres = distance(cornerOf(patch, 0), cornerOf(patch, 1));
  const arrows = Math.max(1, Math.round(widthMetres / RAMP_ARROW_METRES));
  const white = new Color('white');
  for (const index of patch.indices) {
    const normal = vector(...patch.normals.slice(index * 3, index * 3 + 3));
    const [u, v] = [patch.uvs[index * 2] * arrows, patch.uvs[index * 2 + 1] / RAMP_ARROW_METRES];
    shape.indices.push(shape.vertex(cornerOf(patch, index), normal, white, u, v));
  }
}

function isKicker({ zones, routes }: Track, { owner, stations }: Patch): boolean {
  const { metres } = routes[owner].stations[stations[stations.length >> 1]];
  return zones.some(
    (zone) =>
      zone.kind === 'kicker' &&
      zone.route === owner &&
      Math.abs(zone.metres - metres) <= zone.halfSize.z + 1,
  );
}

/** Adds triangles that bring no usable normals, each as a flat face. */
function addFaces(shape: Shape, patch: Patch, colour: Color): void {
  for (let first = 0; first + 2 < patch.indices.length; first += 3) {
    const corners = patch.indices.slice(first, first + 3).map((index) => cornerOf(patch, index));
    shape.triangle(corners, colour);
  }
}

/** The ground that karts drive on, from the very triangles that they collide with. */
export function buildSurfaces(track: Track, theme: Theme, materials: Materials): CulledMesh[] {
  const layers = new Map<string, { shape: Shape; surface: GroundSurface; rank: number }>();
  const [faces, ramps, kickers] = [new Shape(), new Shape(), new Shape()];
  const { snowy } = theme.road;
  for (const patch of track.patches) {
    const { kind, surface } = patch;
    if (kind === 'wall') continue;
    if (kind === 'mesh') addFaces(faces, patch, new Color(theme.surfaces.road));
    else if (surface === 'wall') addFaces(faces, patch, new Color(theme.road.ramp[1]));
    else if (surface === 'ramp') addRamp(isKicker(track, patch) ? kickers : ramps, patch);
    else {
      const rank = rankOf(patch);
      const layer = layers.get(surface + rank) ?? { shape: new Shape(), surface, rank };
      layers.set(surface + rank, layer);
      addPatch(
        layer.shape,
        patch,
        track,
        new Color(theme.surfaces[surface]),
        surface === 'grass' && !snowy,
      );
    }
  }
  return [
    ...[...layers.values()].map(
      ({ shape, surface, rank }) =>
        new CulledMesh(
          shape,
          materials.create({ ...grain(snowy && surface === 'grass' ? 'sand' : surface), rank }),
        ),
    ),
    new CulledMesh(ramps, materials.create({ map: rampTexture(theme.road.ramp), rank: RANKS.pad })),
    new CulledMesh(
      kickers,
      materials.create({ map: padTexture(), scroll: ARROW_SCROLL, unlit: true, rank: RANKS.pad }),
    ),
    new CulledMesh(faces, materials.create({ twoSided: true, rank: RANKS.paint })),
  ];
}
