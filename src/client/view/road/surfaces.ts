import { BufferAttribute, Color } from 'three';
import { distance, set, type Vector, vector } from '../../../base/math/index.ts';
import type { Track } from '../../../game/track/index.ts';
import {
  type GroundSurface,
  type Patch,
  reachMetres,
  stationAt,
  zonesOfKind,
} from '../../../game/world/index.ts';
import { CulledMesh } from '../render/culled-mesh.ts';
import type { MaterialOptions, Materials } from '../render/materials.ts';
import { PAVEMENT_METRES } from '../render/pavement-shader.ts';
import { Shape } from '../render/shape.ts';
import { grain } from '../render/textures.ts';
import type { Theme } from '../themes.ts';
import { pavedOptions } from './pavements.ts';
import { isTube } from './place.ts';
import { type LinePoint, racingLine } from './racing-line.ts';
import { rampTexture, SHALLOWS_GAIN, shallowsTexture } from './surface-maps.ts';

/** The order in which surfaces lie on each other at a fork. */
export const RANKS = { pad: -2, paint: -1, main: 0, branch: 1, verge: 2, area: 3, terrain: 4 };
const MOWN_STRIPE_STATIONS = 3;
/** The light on a verge at the foot of its wall. */
const WALL_SHADE = 0.66;
/** A distance that puts an edge or a racing line out of sight. */
const FAR_METRES = 1e4;
const RAMP_ARROW_METRES = 4.5;
/** The speed of the arrows on everything that boosts or launches a kart, in arrows per second. */
export const ARROW_SCROLL = [0, -2.2] as const;

function rankOf({ kind, owner }: Patch): number {
  if (kind === 'verge' || kind === 'area') return RANKS[kind];
  return owner > 0 ? RANKS.branch : RANKS.main;
}

/**
 * All triangles of one surface and rank. `lanes` holds the pavement shader's `lane` for each
 * vertex.
 */
interface Layer {
  readonly shape: Shape;
  readonly lanes: number[];
  readonly surface: GroundSurface;
  readonly rank: number;
}

function addPatch(
  layer: Layer,
  patch: Patch,
  track: Track,
  theme: Theme,
  line?: readonly LinePoint[],
): void {
  const { positions, normals, uvs, indices, kind } = patch;
  const { shape, lanes, surface } = layer;
  const [position, normal] = [vector(), vector()];
  const colour = new Color(theme.surfaces[surface]);
  const isMown = surface === 'grass' && !theme.road.snowy;
  const added = new Int32Array(positions.length / 3).fill(-1);
  indices.forEach((index, corner) => {
    if (added[index] < 0) {
      set(position, positions[index * 3], positions[index * 3 + 1], positions[index * 3 + 2]);
      set(normal, normals[index * 3], normals[index * 3 + 1], normals[index * 3 + 2]);
      let [u, v] = [uvs[index * 2], uvs[index * 2 + 1]];
      const band = Math.floor(patch.stations[Math.floor(corner / 3)] / MOWN_STRIPE_STATIONS);
      let light = isMown && band % 2 === 1 ? 0.84 : 1;
      if (line) {
        const station = stationAt(track.look.roads[patch.owner], v);
        if (kind === 'road') u = (u * 2 - 1) * station.halfWidthMetres;
        else if (Math.abs(u) > reachMetres(station, u) - 0.05) light *= WALL_SHADE;
        const { leftMetres, cornering } = line[station.index];
        lanes.push(isTube(station) ? FAR_METRES : station.halfWidthMetres, leftMetres, cornering);
      } else lanes.push(FAR_METRES, FAR_METRES, 0);
      const paint = colour.clone().multiplyScalar(light);
      added[index] = shape.vertex(
        position,
        normal,
        paint,
        u / PAVEMENT_METRES,
        v / PAVEMENT_METRES,
      );
    }
    shape.indices.push(added[index]);
  });
}

/** A ford runs from wall to wall, so the verges beside it are drawn as water too. */
function flooded(patch: Patch, { look: { roads: routes } }: Track): Patch[] {
  if (patch.kind !== 'verge') return [patch];
  const { stations } = routes[patch.owner];
  const isWet = (triangle: number): boolean =>
    stations[patch.stations[triangle]].surface === 'water';
  return [false, true].map((wet) => ({
    ...patch,
    surface: wet ? 'water' : patch.surface,
    indices: patch.indices.filter((_, corner) => isWet(Math.floor(corner / 3)) === wet),
    stations: patch.stations.filter((_, triangle) => isWet(triangle) === wet),
  }));
}

function optionsFor(surface: GroundSurface, theme: Theme, detailed: boolean): MaterialOptions {
  if (surface === 'grass' || surface === 'sand') return grain(theme.road.snowy ? 'sand' : surface);
  if (surface !== 'water') return pavedOptions(surface, theme, detailed);
  return {
    map: shallowsTexture(),
    mapGain: SHALLOWS_GAIN,
    scroll: [0.09, 0.02],
    sheen: 0.95,
    ripples: true,
  };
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

function isKicker({ world, course }: Track, { owner, stations }: Patch): boolean {
  const metres = course?.routes[owner].stations[stations[stations.length >> 1]].metres ?? 0;
  return zonesOfKind(world, 'kicker').some(
    ({ onRoad, halfSize }) =>
      onRoad?.route === owner && Math.abs(onRoad.metres - metres) <= halfSize.z + 1,
  );
}

/** Adds triangles that bring no usable normals, each as a flat face. */
function addFaces(shape: Shape, patch: Patch, colour: Color): void {
  for (let first = 0; first + 2 < patch.indices.length; first += 3) {
    const corners = patch.indices.slice(first, first + 3).map((index) => cornerOf(patch, index));
    shape.triangle(corners, colour);
  }
}

/**
 * The ground that karts drive on, from the very triangles that they collide with. Ramps that boost
 * are added to `pads`.
 */
export function buildSurfaces(
  track: Track,
  theme: Theme,
  materials: Materials,
  pads: Shape,
): CulledMesh[] {
  const layers = new Map<string, Layer>();
  const [faces, ramps] = [new Shape(), new Shape()];
  const lines = track.look.roads.map(racingLine);
  for (const patch of track.patches.flatMap((each) => flooded(each, track))) {
    const { kind, surface } = patch;
    if (kind === 'wall' || patch.indices.length === 0) continue;
    if (kind === 'mesh') addFaces(faces, patch, new Color(theme.surfaces.road));
    else if (surface === 'wall') addFaces(faces, patch, new Color(theme.road.ramp[1]));
    else if (surface === 'ramp') addRamp(isKicker(track, patch) ? pads : ramps, patch);
    else {
      const rank = rankOf(patch);
      const layer = layers.get(surface + rank) ?? { shape: new Shape(), lanes: [], surface, rank };
      layers.set(surface + rank, layer);
      addPatch(layer, patch, track, theme, kind === 'area' ? undefined : lines[patch.owner]);
    }
  }
  const grounds = [...layers.values()].map(({ shape, lanes, surface, rank }) => {
    const options = optionsFor(surface, theme, materials.settings.detailed);
    const mesh = new CulledMesh(shape, materials.create({ ...options, rank }));
    mesh.geometry.setAttribute('lane', new BufferAttribute(new Float32Array(lanes), 3));
    return mesh;
  });
  const plate = { map: rampTexture(theme.road.ramp), sheen: 0.4, rank: RANKS.pad };
  return [
    ...grounds,
    new CulledMesh(ramps, materials.create(plate)),
    new CulledMesh(faces, materials.create({ twoSided: true, rank: RANKS.paint })),
  ];
}
