import { lerp, type ReadonlyVector, smoothstep } from '../../../base/math/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { noise } from '../render/noise.ts';
import type { Relief } from '../themes.ts';
import {
  basins,
  type Disc,
  forGroundPoints,
  groundDiscs,
  headroomMetres,
  type Pit,
  pits,
} from './footprint.ts';
import { Lattice, TILE_NODES } from './lattice.ts';

export const NODE_METRES = 6;
/** The land is an island that follows the road, so its size grows only with the road's length. */
const COAST = { fromMetres: 130, toMetres: 215 };
/** Within this distance of a road the terrain takes its height from that road. */
const SHOULDER_METRES = 34;
const UNDER_ROAD_METRES = 0.3;
const WATER = { underLowestRoadMetres: 3.5, depthMetres: 2.5 };
/** The slope of a cutting beside a road, as rise over run. */
const CUTTING_SLOPE = 0.45;
const FAR = 1e4;

// The channels of both lattices. HEIGHT holds a weighted sum until it is settled.
const [HEIGHT, WEIGHT, CLEARANCE, CEILING, VALLEY] = [0, 1, 2, 3, 4];
const BLANK = [0, 0, FAR, FAR, 0];

/** Works out the general height of the roads near each place, and how far away they are. */
function surveyRegion(discs: readonly Disc[]): Lattice {
  const region = new Lattice(24, BLANK);
  for (let index = 0; index < discs.length; index += 4) {
    const { position, radiusMetres } = discs[index];
    region.around(position.x, position.z, COAST.toMetres + 70, (values, at, _x, _z, metres) => {
      const weight = (40 / (metres + 20)) ** 4;
      values[at + HEIGHT] += position.y * weight;
      values[at + WEIGHT] += weight;
      values[at + CLEARANCE] = Math.min(values[at + CLEARANCE], metres - radiusMetres);
    });
  }
  for (const { values } of region.tiles.values()) {
    for (let at = 0; at < values.length; at += BLANK.length) {
      values[at + HEIGHT] /= values[at + WEIGHT] || 1;
    }
  }
  return region;
}

/** The height of the hills at a place, as a share of the tallest. */
function hillShare(form: Relief['form'], x: number, z: number, clearance: number): number {
  const swell = noise(x / 110, z / 110) * 0.8 + noise(x / 37, z / 37) * 0.2;
  if (form === 'mesas') {
    const rock = swell * smoothstep(35, 70, clearance);
    const steps = smoothstep(0.5, 0.55, rock) * 0.55 + smoothstep(0.63, 0.67, rock) * 0.45;
    return steps + noise(x / 30, z / 45) * 0.07;
  }
  if (form === 'crags') {
    const ridge = 1 - Math.abs(noise(x / 60 + 5, z / 60) * 2 - 1);
    return (swell * 1.5 + ridge * ridge * 0.55 - 0.75) * smoothstep(6, 85, clearance);
  }
  return (swell * 1.5 - 0.4) * smoothstep(6, 105, clearance);
}

/** How far the land has gone from the road's height to its own. A mesa ends in a cliff. */
function awayShare({ form, floods }: Relief, x: number, z: number, clearance: number): number {
  if (floods) return smoothstep(3, lerp(9, SHOULDER_METRES, noise(x / 45, z / 45) ** 2), clearance);
  if (form !== 'mesas') return smoothstep(3, SHOULDER_METRES, clearance);
  const rimMetres = lerp(7, SHOULDER_METRES - 10, noise(x / 28, z / 28 + 3));
  return smoothstep(rimMetres, rimMetres + 9, clearance);
}

/** Ground that meets every road from below, and falls to the water wherever karts may fall. */
export class Terrain {
  readonly waterLevelMetres: number;
  readonly nodes = new Lattice(NODE_METRES, BLANK);
  readonly #bedMetres: number;
  readonly #relief: Relief;

  constructor(track: Track, relief: Relief) {
    this.#relief = relief;
    let lowest = Number.POSITIVE_INFINITY;
    forGroundPoints(track, (point) => {
      lowest = Math.min(lowest, point.y);
    });
    this.waterLevelMetres = lowest - WATER.underLowestRoadMetres;
    this.#bedMetres = this.waterLevelMetres - (this.isFlat ? 0 : WATER.depthMetres);
    const discs = groundDiscs(track);
    const region = surveyRegion(discs);
    for (const disc of discs) this.#shoulder(disc);
    for (const pit of pits(track)) this.#dig(pit);
    for (const pit of basins(track, this.waterLevelMetres, relief.floods)) this.#dig(pit);
    this.#spreadOver(region);
    this.#settle(region);
    forGroundPoints(track, (point) => this.#pressUnder(point));
  }

  /** Whether the whole terrain is one dry floor, at the level of the water. */
  get isFlat(): boolean {
    return this.#relief.form === 'flat';
  }

  /** Returns 1 on the floor of a valley under a flight, and 0 away from one. */
  nodeValley(column: number, row: number): number {
    return this.nodes.get(column, row, VALLEY);
  }

  nodeHeight(column: number, row: number): number {
    return this.#bedMetres + this.nodes.get(column, row, HEIGHT);
  }

  /**
   * Returns the exact height of the drawn triangles, which split each cell from its first corner to
   * its last.
   */
  heightAt(x: number, z: number): number {
    const [column, row] = [Math.floor(x / NODE_METRES), Math.floor(z / NODE_METRES)];
    const [u, v] = [x / NODE_METRES - column, z / NODE_METRES - row];
    const between = u > v ? this.nodeHeight(column + 1, row) : this.nodeHeight(column, row + 1);
    return (
      this.nodeHeight(column, row) * (1 - Math.max(u, v)) +
      between * Math.abs(u - v) +
      this.nodeHeight(column + 1, row + 1) * Math.min(u, v)
    );
  }

  /** The level distance to the nearest drivable ground; negative under or over it. */
  clearanceAt(x: number, z: number): number {
    return this.nodes.sample(x, z, CLEARANCE);
  }

  #shoulder({ position, up, radiusMetres, isLevel }: Disc): void {
    const reach = radiusMetres + SHOULDER_METRES;
    const lowEdge = position.y - radiusMetres * Math.hypot(up.x, up.z) - headroomMetres(up);
    this.nodes.around(position.x, position.z, reach, (values, at, x, z, metres) => {
      const clearance = metres - radiusMetres;
      values[at + CLEARANCE] = Math.min(values[at + CLEARANCE], clearance);
      let height = lowEdge;
      if (isLevel) {
        const inside = Math.min(1, (radiusMetres + 3) / (metres || 1));
        height = position.y - ((x * up.x + z * up.z) / up.y) * inside - UNDER_ROAD_METRES;
        const closeness = radiusMetres / (Math.max(0, clearance) * 3 + metres + 2);
        const weight = closeness * closeness * closeness * closeness;
        values[at + HEIGHT] += height * weight;
        values[at + WEIGHT] += weight;
      }
      const run = Math.max(0, clearance - 4);
      // A cutting gets steeper with distance, so that it no longer limits the height at the
      // shoulder's end.
      const ceiling = height + 1 + run * CUTTING_SLOPE * (1 + run / 20);
      values[at + CEILING] = Math.min(values[at + CEILING], ceiling);
    });
  }

  #dig({ position, radiusMetres, depthMetres }: Pit): void {
    const { bankSlope } = this.#relief;
    const floor = depthMetres ? position.y - depthMetres : this.#bedMetres;
    const bankMetres = Math.min(60, (position.y + 24 - floor) / bankSlope);
    const reach = radiusMetres + bankMetres;
    this.nodes.around(position.x, position.z, reach, (values, at, _x, _z, metres) => {
      const ceiling = floor + Math.max(0, metres - radiusMetres) * bankSlope;
      values[at + CEILING] = Math.min(values[at + CEILING], ceiling);
      if (depthMetres && metres < radiusMetres) values[at + VALLEY] = 1;
    });
  }

  #spreadOver(region: Lattice): void {
    const ratio = region.spacingMetres / NODE_METRES;
    for (const tile of region.tiles.values()) {
      for (let node = 0; node < TILE_NODES * TILE_NODES; node++) {
        if (tile.values[node * BLANK.length + CLEARANCE] > COAST.toMetres + 30) continue;
        const column = tile.column + (node % TILE_NODES);
        this.nodes.tileAt(column * ratio, (tile.row + Math.floor(node / TILE_NODES)) * ratio);
      }
    }
  }

  /** Turns the sums into heights above the sea bed, so that a missing tile is all sea. */
  #settle(region: Lattice): void {
    const { form, hillMetres, lift, plainMetres = 0 } = this.#relief;
    const plain = this.waterLevelMetres + plainMetres;
    for (const { column, row, values } of this.nodes.tiles.values()) {
      for (let node = 0; node < TILE_NODES * TILE_NODES; node++) {
        const at = node * BLANK.length;
        const x = (column + (node % TILE_NODES)) * NODE_METRES;
        const z = (row + Math.floor(node / TILE_NODES)) * NODE_METRES;
        const isNear = values[at + CLEARANCE] < FAR;
        const clearance = isNear ? values[at + CLEARANCE] : region.sample(x, z, CLEARANCE);
        const hills = hillShare(form, x, z, clearance) * hillMetres;
        let height = lerp(plain, region.sample(x, z, HEIGHT), lift) + hills;
        if (values[at + WEIGHT] > 0) {
          const shoulder = values[at + HEIGHT] / values[at + WEIGHT];
          height = lerp(shoulder, height, awayShare(this.#relief, x, z, clearance));
        }
        height = Math.min(height, values[at + CEILING]);
        const inland = 1 - smoothstep(COAST.fromMetres, COAST.toMetres, clearance);
        values[at + HEIGHT] = this.isFlat ? 0 : Math.max(0, height - this.#bedMetres) * inland;
        values[at + CLEARANCE] = clearance;
      }
    }
  }

  /**
   * Lowers the triangle under a point of road until it is clear of the road. It never raises one.
   */
  #pressUnder({ x, y, z }: ReadonlyVector): void {
    const excess = this.heightAt(x, z) - (y - UNDER_ROAD_METRES);
    if (excess <= 0) return;
    const [column, row] = [Math.floor(x / NODE_METRES), Math.floor(z / NODE_METRES)];
    const [u, v] = [x / NODE_METRES - column, z / NODE_METRES - row];
    const [first, between, last] = [1 - Math.max(u, v), Math.abs(u - v), Math.min(u, v)];
    const unit = excess / (first * first + between * between + last * last);
    this.#lower(column, row, first * unit);
    this.#lower(u > v ? column + 1 : column, u > v ? row : row + 1, between * unit);
    this.#lower(column + 1, row + 1, last * unit);
  }

  #lower(column: number, row: number, metres: number): void {
    this.nodes.tileAt(column, row).values[this.nodes.offsetOf(column, row) + HEIGHT] -= metres;
  }
}
