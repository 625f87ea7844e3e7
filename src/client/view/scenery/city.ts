import { Box3, type Color, Matrix4, Vector3 } from 'three';
import {
  along,
  cross,
  lerp,
  normalize,
  type ReadonlyVector,
  subtract,
  vector,
} from '../../../base/math/index.ts';
import type { Route, Track } from '../../../game/track/index.ts';
import { reachMetres, type Station } from '../../../game/world/index.ts';
import { frameMatrix, glow } from '../render/model.ts';
import { hash } from '../render/noise.ts';
import type { Shape } from '../render/shape.ts';
import { sceneryLines } from '../road/lines.ts';
import { roadPoint, runsOf } from '../road/place.ts';
import type { Block, RoadsideBuilder } from '../road/roadside-builder.ts';
import type { Theme } from '../themes.ts';
import type { Placed } from './ground-spots.ts';
import { Lattice } from './lattice.ts';
import type { Terrain } from './terrain.ts';
import { RIPPLE_METRES } from './terrain-mesh.ts';
import { DOWN, FACADE_METRES, STEEL, TINTS, Towers, UP } from './towers.ts';

/** The streets on the ground repeat at this distance. */
const BLOCK_METRES = RIPPLE_METRES;
const SUBURB_METRES = 190;
/** Ordinary buildings keep this far from the race, so that corners can be seen round. */
const SETBACK_METRES = 4;
/** The distance from the surface of a road to the building that it is fixed to. */
const BEHIND_ROAD_METRES = 1.4;
const WALL_TOWER = { stations: 18, depthMetres: 30, aboveMetres: 34 };
const DECK = { stations: 3, asideMetres: 15, thickMetres: 9, pillarEvery: 5 };

/** Towers on a grid of streets, and more wherever a road needs a wall or a ceiling to cling to. */
export class City {
  /** The walls, which must be drawn with the texture of windows. */
  readonly facades: Shape;
  readonly #towers: Towers;
  readonly #roadside: RoadsideBuilder;
  readonly #groundMetres: number;
  readonly #neon: readonly Color[];
  readonly #taken: Box3[];

  constructor(
    track: Track,
    theme: Theme,
    terrain: Terrain,
    roadside: RoadsideBuilder,
    landmarks: readonly Placed<string>[],
  ) {
    this.#roadside = roadside;
    this.#groundMetres = terrain.waterLevelMetres;
    this.#neon = theme.road.flags.map(glow);
    this.#towers = new Towers(roadside, this.#neon);
    this.facades = this.#towers.facades;
    this.#taken = landmarks.map(({ position }) =>
      new Box3().expandByPoint(new Vector3().copy(position)).expandByScalar(14),
    );
    const blocks = new Lattice(BLOCK_METRES, [0]);
    const lots = new Map<string, readonly [number, number]>();
    for (const route of sceneryLines(track)) {
      const isWall = ({ solid, up, forward }: Station): boolean =>
        solid && Math.abs(up.y) < 0.3 && Math.abs(forward.y) < 0.6;
      for (const run of runsOf(route, isWall)) this.#backWall(route, run);
      for (const run of runsOf(route, ({ solid, up }) => solid && up.y < -0.93))
        this.#roofOver(route, run);
      for (const { position } of route.stations.filter(({ index }) => index % 10 === 0)) {
        blocks.around(position.x, position.z, SUBURB_METRES, (_values, _at, x, z) => {
          const lot = [
            Math.round((position.x + x) / BLOCK_METRES),
            Math.round((position.z + z) / BLOCK_METRES),
          ] as const;
          lots.set(lot.join(), lot);
        });
      }
    }
    for (const [column, row] of lots.values()) this.#fillBlock(column, row, terrain);
  }

  /** Adds one tower if there is room for it, and otherwise up to four low shops. */
  #fillBlock(column: number, row: number, terrain: Terrain): void {
    const [x, z] = [(column + 0.5) * BLOCK_METRES, (row + 0.5) * BLOCK_METRES];
    const seed = column * 977 + row;
    const tallest = terrain.clearanceAt(x, z) < 45 ? 70 : 135;
    const [width, depth] = [1, 2].map((axis) => lerp(22, 34, hash(seed, axis)));
    if (this.#build(x, z, [width, lerp(26, tallest, hash(seed, 3) ** 1.5), depth], seed)) return;
    for (const corner of [0, 1, 2, 3]) {
      const [shopX, shopZ] = [x + (corner & 1 ? 9.5 : -9.5), z + (corner & 2 ? 9.5 : -9.5)];
      this.#build(shopX, shopZ, [15, lerp(12, 30, hash(seed, corner + 4)), 15], seed * 4 + corner);
    }
  }

  #build(x: number, z: number, size: Block['size'], seed: number): boolean {
    const place = new Matrix4().makeTranslation(x, this.#groundMetres, z);
    const plot = boxOf(size).expandByScalar(SETBACK_METRES);
    const inWorld = boxOf(size).applyMatrix4(place);
    if (this.#taken.some((box) => box.intersectsBox(inWorld))) return false;
    if (!this.#roadside.keepOut.isClear(plot, place)) return false;
    this.#towers.addTower(place, size, seed);
    const [width, height, depth] = size;
    this.#towers.addSigns(place, size, seed);
    if (height > 60) {
      const roof = place.clone().multiply(new Matrix4().makeTranslation(0, height, 0));
      const crown = [width * 0.55, 12, depth * 0.55] as const;
      if (this.#roadside.keepOut.isClear(boxOf(crown), roof))
        this.#towers.addTower(roof, crown, seed + 1);
    }
    return true;
  }

  /** A row of towers whose faces carry a wall ride. */
  #backWall(route: Route, run: readonly Station[]): void {
    const towers = Math.round(run.length / WALL_TOWER.stations);
    const end = (tower: number): number => Math.round((tower * (run.length - 1)) / towers);
    for (let tower = 0; tower < towers; tower++) {
      const stations = run.slice(end(tower), end(tower + 1) + 1);
      const middle = stations[stations.length >> 1];
      const forward = normalize(vector(), vector(middle.up.x, 0, middle.up.z));
      const left = cross(vector(), UP, forward);
      const position = vector(middle.position.x, this.#groundMetres, middle.position.z);
      const extent = new Box3();
      for (const station of stations) {
        for (const side of [1, -1]) {
          const edge = roadPoint(route, station.metres, side * reachMetres(station, side));
          extent.expandByPoint(
            new Vector3(
              along(edge, position, left),
              edge.y - position.y,
              along(edge, position, forward),
            ),
          );
        }
      }
      const { depthMetres, aboveMetres } = WALL_TOWER;
      const centre = extent.getCenter(new Vector3());
      const size = [
        extent.max.x - extent.min.x,
        extent.max.y + aboveMetres * (1 + hash(middle.index, 1)),
        depthMetres,
      ] as const;
      // A road that twists at the end of the run may need the tower to stand further back.
      const place = [0, 1.5, 4]
        .map((backMetres) =>
          frameMatrix({ position, forward, left, up: UP }).multiply(
            new Matrix4().makeTranslation(
              centre.x,
              0,
              extent.min.z - BEHIND_ROAD_METRES - backMetres - depthMetres / 2,
            ),
          ),
        )
        .find((matrix) => this.#roadside.keepOut.isClear(boxOf(size), matrix));
      if (!place) continue;
      this.#towers.addTower(place, size, middle.index);
      this.#towers.addBalconies(place, size, middle.index);
      this.#taken.push(boxOf(size).applyMatrix4(place));
    }
  }

  /** A deck on pillars, whose underside carries an upside-down road. */
  #roofOver(route: Route, run: readonly Station[]): void {
    const ribs = run
      .filter((_, index) => index % DECK.stations === 0)
      .map((station) => {
        const edges = [1, -1].map((side) =>
          roadPoint(route, station.metres, side * reachMetres(station, side)),
        );
        const y = Math.max(edges[0].y, edges[1].y) + BEHIND_ROAD_METRES + 0.6;
        const left = normalize(vector(), vector(station.left.x, 0, station.left.z));
        const half = station.halfWidthMetres + DECK.asideMetres;
        const at = (side: number, upMetres = 0): Vector3 =>
          new Vector3()
            .copy(station.position)
            .addScaledVector(new Vector3().copy(left), side * half)
            .setY(y + upMetres);
        return { station, left, half, at };
      });
    const { thickMetres } = DECK;
    for (let index = 1; index < ribs.length; index++) {
      const [near, far] = [ribs[index - 1], ribs[index]];
      const position = near
        .at(0)
        .lerp(far.at(0), 0.5)
        .setY(Math.max(near.at(0).y, far.at(0).y));
      const place = frameMatrix({
        position,
        left: near.left,
        up: UP,
        forward: cross(vector(), near.left, UP),
      });
      const slice = boxOf([near.half * 2, thickMetres, DECK.stations * route.spacingMetres]);
      if (!this.#roadside.keepOut.isClear(slice, place)) continue;
      this.#taken.push(slice.applyMatrix4(place));
      const us = [near, far].map(({ station }) => station.metres / FACADE_METRES);
      this.#towers.addFacade(
        [near.at(1), far.at(1), far.at(-1), near.at(-1)],
        DOWN,
        TINTS[2],
        us,
        [0, 1],
      );
      this.#roadside.shape.quad(
        [
          near.at(1, thickMetres),
          far.at(1, thickMetres),
          far.at(-1, thickMetres),
          near.at(-1, thickMetres),
        ],
        UP,
        STEEL,
      );
      const storeys = [0, thickMetres / FACADE_METRES];
      for (const side of [1, -1]) {
        const outward = subtract(vector(), near.at(side), near.at(0));
        this.#towers.addFacade(
          [near.at(side), far.at(side), far.at(side, thickMetres), near.at(side, thickMetres)],
          outward,
          TINTS[0],
          us,
          storeys,
        );
        this.#roadside.shape.quad(
          [
            near.at(side, -0.2),
            far.at(side, -0.2),
            far.at(side * 0.96, -0.2),
            near.at(side * 0.96, -0.2),
          ],
          DOWN,
          this.#neon[2],
        );
        if (index % DECK.pillarEvery === 1) this.#addPillar(near.at(side * 0.88));
      }
      for (const [rib, other] of [
        index === 1 ? [near, far] : [],
        index === ribs.length - 1 ? [far, near] : [],
      ]) {
        if (!rib) continue;
        const end = [
          rib.at(1),
          rib.at(-1),
          rib.at(-1, thickMetres),
          rib.at(1, thickMetres),
        ] as const;
        this.#towers.addFacade(
          end,
          subtract(vector(), rib.at(0), other.at(0)),
          TINTS[0],
          [0, 1],
          storeys,
        );
      }
    }
  }

  #addPillar({ x, y, z }: ReadonlyVector): void {
    const height = y - this.#groundMetres;
    const bands = [2, 4, 6].map(
      (down): Block => ({ paint: this.#neon[1], at: [0, -down, 0], size: [2.9, 0.4, 2.9] }),
    );
    const shaft: Block = { paint: STEEL, at: [0, -height / 2, 0], size: [2.6, height, 2.6] };
    this.#roadside.addBlocks([shaft, ...bands], new Matrix4().makeTranslation(x, y, z));
  }
}

/** Returns a box of this size that stands on the origin. */
function boxOf([width, height, depth]: Block['size']): Box3 {
  return new Box3(
    new Vector3(-width / 2, 0, -depth / 2),
    new Vector3(width / 2, height, depth / 2),
  );
}
