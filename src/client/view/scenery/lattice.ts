/** Nodes along each side of a tile. */
export const TILE_NODES = 16;

export interface Tile {
  /** The column and row of the tile's first node. */
  readonly column: number;
  readonly row: number;
  readonly values: Float32Array;
}

type Visitor = (values: Float32Array, at: number, x: number, z: number, metres: number) => void;

/** Numbers on a level square grid without bounds. Only tiles that are written to take memory. */
export class Lattice {
  readonly spacingMetres: number;
  readonly tiles = new Map<number, Tile>();
  readonly #blank: readonly number[];

  /** `blank` holds the starting value of each of a node's channels. */
  constructor(spacingMetres: number, blank: readonly number[]) {
    this.spacingMetres = spacingMetres;
    this.#blank = blank;
  }

  tileAt(column: number, row: number): Tile {
    const key = keyOf(column, row);
    const known = this.tiles.get(key);
    if (known) return known;
    const blank = this.#blank;
    const values = new Float32Array(TILE_NODES * TILE_NODES * blank.length);
    for (let at = 0; at < values.length; at++) values[at] = blank[at % blank.length];
    const tile = { column: column & -TILE_NODES, row: row & -TILE_NODES, values };
    this.tiles.set(key, tile);
    return tile;
  }

  /** Where a node's channels start among its tile's values. */
  offsetOf(column: number, row: number): number {
    const mask = TILE_NODES - 1;
    return ((row & mask) * TILE_NODES + (column & mask)) * this.#blank.length;
  }

  get(column: number, row: number, channel: number): number {
    const tile = this.tiles.get(keyOf(column, row));
    return tile ? tile.values[this.offsetOf(column, row) + channel] : this.#blank[channel];
  }

  /** Blends the four nodes round a point. */
  sample(x: number, z: number, channel: number): number {
    const column = Math.floor(x / this.spacingMetres);
    const row = Math.floor(z / this.spacingMetres);
    const u = x / this.spacingMetres - column;
    const v = z / this.spacingMetres - row;
    const near = this.get(column, row, channel) * (1 - u) + this.get(column + 1, row, channel) * u;
    const far =
      this.get(column, row + 1, channel) * (1 - u) + this.get(column + 1, row + 1, channel) * u;
    return near * (1 - v) + far * v;
  }

  /** Visits each node within a circle, with its offset and its distance from the centre. */
  around(x: number, z: number, radiusMetres: number, visit: Visitor): void {
    const step = this.spacingMetres;
    for (let row = Math.ceil((z - radiusMetres) / step); row * step <= z + radiusMetres; row++) {
      const offZ = row * step - z;
      const half = Math.sqrt(Math.max(0, radiusMetres * radiusMetres - offZ * offZ));
      let tile: Tile | undefined;
      for (let column = Math.ceil((x - half) / step); column * step <= x + half; column++) {
        if (!tile || column % TILE_NODES === 0) tile = this.tileAt(column, row);
        const offX = column * step - x;
        const metres = Math.sqrt(offX * offX + offZ * offZ);
        visit(tile.values, this.offsetOf(column, row), offX, offZ, metres);
      }
    }
  }
}

function keyOf(column: number, row: number): number {
  return Math.floor(column / TILE_NODES) * 8192 + Math.floor(row / TILE_NODES);
}
