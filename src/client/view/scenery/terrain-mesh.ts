import { Color, Mesh } from 'three';
import {
  cross,
  normalize,
  smoothstep,
  subtract,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import type { MaterialOptions, Materials } from '../render/materials.ts';
import { noise } from '../render/noise.ts';
import { Shape } from '../render/shape.ts';
import { GRAIN_METRES, grain } from '../render/textures.ts';
import type { Landscape } from '../themes.ts';
import { floesTexture, lavaTexture, streetsTexture } from './ground-textures.ts';
import { TILE_NODES } from './lattice.ts';
import { NODE_METRES, type Terrain } from './terrain.ts';

const TERRAIN_GRAIN_METRES = GRAIN_METRES * 1.8;
/** The water moves with the camera in steps of one repeat of its ripples. */
export const RIPPLE_METRES = 48;

/** A face whose normal points up less than this is bare rock. */
const CLIFF_UP = 0.68;
const STRATA_METRES = 30;

const SEAS: Record<Landscape['sea']['kind'], () => MaterialOptions> = {
  water: () => ({ ...grain('water'), scroll: [0.012, 0.02] }),
  sand: () => grain('sand'),
  floes: () => ({ map: floesTexture() }),
  lava: () => ({ map: lavaTexture(), scroll: [0.008, 0.013], unlit: true }),
  streets: () => ({ map: streetsTexture(), unlit: true }),
};

interface Node {
  readonly index: number;
  readonly position: Vector;
}

/** Rolling ground, and the steep faces that are drawn as layered rock. */
export function buildTerrainShapes(
  terrain: Terrain,
  landscape: Landscape,
): { turf: Shape; cliffs: Shape } {
  const [turf, cliffs] = [new Shape(), new Shape()];
  const [lush, dry, cliff, shore] = [
    landscape.lush,
    landscape.dry,
    landscape.cliff,
    landscape.shore,
  ].map((colour) => new Color(colour));
  const [normal, edge, colour] = [vector(), vector(), new Color()];
  const water = terrain.waterLevelMetres;
  const isRocky = landscape.relief.form !== 'hills';
  const shoreShare = (y: number): number => 1 - smoothstep(water + 0.4, water + 1.6, y);
  const addNode = (column: number, row: number): Node => {
    const [x, y, z] = [column * NODE_METRES, terrain.nodeHeight(column, row), row * NODE_METRES];
    normal.x = terrain.nodeHeight(column - 1, row) - terrain.nodeHeight(column + 1, row);
    normal.y = 2 * NODE_METRES;
    normal.z = terrain.nodeHeight(column, row - 1) - terrain.nodeHeight(column, row + 1);
    normalize(normal, normal);
    colour.lerpColors(lush, dry, smoothstep(0.3, 0.8, noise(x / 34 + 9, z / 34)));
    colour.lerp(cliff, (1 - smoothstep(0.7, 0.84, normal.y)) * (isRocky ? 0.6 : 1));
    colour.lerp(
      shore,
      Math.max(shoreShare(y), terrain.nodeValley(column, row) * noise(x / 9, z / 20)),
    );
    const [u, v] = [x / TERRAIN_GRAIN_METRES, z / TERRAIN_GRAIN_METRES];
    const position = vector(x, y, z);
    return { index: turf.vertex(position, normal, colour, u, v), position };
  };
  const addFace = (...corners: Node[]): void => {
    const [a, b, c] = corners.map(({ position }) => position);
    if (Math.max(a.y, b.y, c.y) <= water) return;
    normalize(normal, cross(normal, subtract(normal, b, a), subtract(edge, c, a)));
    for (const { index, position } of corners) {
      if (!isRocky || normal.y > CLIFF_UP) turf.indices.push(index);
      else {
        const [u, v] = [(position.x + position.z) / STRATA_METRES, position.y / STRATA_METRES];
        colour.lerpColors(cliff, shore, shoreShare(position.y) * 0.6);
        cliffs.indices.push(cliffs.vertex(position, normal, colour, u, v));
      }
    }
  };
  const side = TILE_NODES + 1;
  for (const tile of terrain.nodes.tiles.values()) {
    const nodes: Node[] = [];
    for (let last = 0; last < side * side; last++) {
      const [column, row] = [tile.column + (last % side), tile.row + Math.floor(last / side)];
      nodes.push(addNode(column, row));
      if (column === tile.column || row === tile.row) continue;
      const first = last - side - 1;
      addFace(nodes[first], nodes[last - 1], nodes[last]);
      addFace(nodes[first], nodes[last], nodes[first + 1]);
    }
  }
  return { turf, cliffs };
}

/** A sheet that reaches the fog on all sides, in cells small enough for fog per vertex. */
export function buildWater(landscape: Landscape, materials: Materials): Mesh {
  const shape = new Shape();
  const half = Math.ceil(materials.settings.viewMetres / RIPPLE_METRES) + 1;
  const [up, colour] = [vector(0, 1, 0), new Color(landscape.sea.colour)];
  for (let row = -half; row <= half; row++) {
    for (let column = -half; column <= half; column++) {
      const position = vector(column * RIPPLE_METRES, 0, row * RIPPLE_METRES);
      const last = shape.vertex(position, up, colour, column, row);
      const first = last - half * 2 - 2;
      if (row > -half && column > -half) {
        shape.indices.push(first, last - 1, last, first, last, first + 1);
      }
    }
  }
  const material = materials.create({ ...SEAS[landscape.sea.kind](), rank: 5 });
  return new Mesh(shape.toGeometry(), material);
}
