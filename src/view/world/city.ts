import { Box3, Color, Matrix4, Vector3 } from 'three';
import {
  along,
  cross,
  dot,
  lerp,
  normalize,
  type ReadonlyVector,
  subtract,
  vector,
} from '../../math/index.ts';
import { type Route, reachMetres, type Station, type Track } from '../../track/index.ts';
import { frameMatrix, glow } from '../render/model.ts';
import { hash } from '../render/noise.ts';
import { type Corners, Shape } from '../render/shape.ts';
import type { Block, Fixtures } from '../road/fixtures.ts';
import { roadPoint, runsOf } from '../road/place.ts';
import type { Theme } from '../themes.ts';
import { WINDOWS } from './ground-textures.ts';
import { Lattice } from './lattice.ts';
import type { Placed } from './placement.ts';
import type { Terrain } from './terrain.ts';
import { RIPPLE_METRES } from './terrain-mesh.ts';

/** The streets on the ground repeat at this distance. */
const BLOCK_METRES = RIPPLE_METRES;
const SUBURB_METRES = 190;
const FACADE_METRES = WINDOWS * 3;
/** Ordinary buildings keep this far from the race, so that corners can be seen round. */
const SETBACK_METRES = 4;
/** From the surface of a road to the building that it is fixed to. */
const BEHIND_ROAD_METRES = 1.4;
const WALL_TOWER = { stations: 18, depthMetres: 30, aboveMetres: 34 };
const BALCONY = { everyMetres: 9, paint: new Color('#4d4a8c') };
const DECK = { stations: 3, asideMetres: 15, thickMetres: 9, pillarEvery: 5 };
const TINTS = ['#ffffff', '#ffc9f0', '#bfe4ff', '#d9c9ff', '#c9fff0'].map(
  (tint) => new Color(tint),
);
const [UP, DOWN] = [vector(0, 1, 0), vector(0, -1, 0)];
const STEEL = new Color('#2a2850');

/** Towers on a grid of streets, and more wherever a road needs a wall or a ceiling to cling to. */
export class City {
  /** To be drawn with the texture of windows. */
  readonly facades = new Shape();
  readonly #fixtures: Fixtures;
  readonly #groundMetres: number;
  readonly #neon: readonly Color[];
  readonly #taken: Box3[];

  constructor(
    track: Track,
    theme: Theme,
    terrain: Terrain,
    fixtures: Fixtures,
    landmarks: readonly Placed<string>[],
  ) {
    this.#fixtures = fixtures;
    this.#groundMetres = terrain.waterLevelMetres;
    this.#neon = theme.road.flags.map(glow);
    this.#taken = landmarks.map(({ position }) =>
      new Box3().expandByPoint(new Vector3().copy(position)).expandByScalar(14),
    );
    const blocks = new Lattice(BLOCK_METRES, [0]);
    const lots = new Map<string, readonly [number, number]>();
    for (const route of track.routes) {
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

  /** One tower if there is room for it, and otherwise up to four low shops. */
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
    if (!this.#fixtures.airspace.admits(plot, place)) return false;
    this.#addTower(place, size, seed);
    const [width, height, depth] = size;
    this.#addSigns(place, size, seed);
    if (height > 60) {
      const roof = place.clone().multiply(new Matrix4().makeTranslation(0, height, 0));
      const crown = [width * 0.55, 12, depth * 0.55] as const;
      if (this.#fixtures.airspace.admits(boxOf(crown), roof)) this.#addTower(roof, crown, seed + 1);
    }
    return true;
  }

  #neonFor(seed: number, salt: number): Color {
    return this.#neon[Math.floor(hash(seed, salt) * this.#neon.length)];
  }

  /** Walls of windows, under a band of neon. */
  #addTower(place: Matrix4, [width, height, depth]: Block['size'], seed: number): void {
    const tint = TINTS[Math.floor(hash(seed, 9) * TINTS.length)];
    const at = (corner: number, y: number): Vector3 => {
      const [x, z] = [
        [1, 1],
        [1, -1],
        [-1, -1],
        [-1, 1],
      ][corner % 4];
      return new Vector3((x * width) / 2, y, (z * depth) / 2).applyMatrix4(place);
    };
    const eaves = height - 0.9;
    for (const side of [0, 1, 2, 3]) {
      const outward = subtract(vector(), at(side, 0), at(side + 3, 0));
      const u = Math.floor(hash(seed, side + 20) * WINDOWS) / WINDOWS;
      const columns = Math.round((side % 2 === 0 ? depth : width) / 3) / WINDOWS;
      const wall = [at(side, 0), at(side + 1, 0), at(side + 1, eaves), at(side, eaves)] as const;
      const paint = tint.clone().multiplyScalar(side % 2 === 0 ? 1 : 0.62);
      this.#addFacade(wall, outward, paint, [u, u + columns], [u, u + eaves / FACADE_METRES]);
      this.#fixtures.shape.quad(
        [wall[3], wall[2], at(side + 1, height), at(side, height)],
        outward,
        this.#neonFor(seed, 10),
      );
    }
    this.#fixtures.shape.quad(
      [at(0, height), at(1, height), at(2, height), at(3, height)],
      UP,
      STEEL,
    );
  }

  /** A framed board of glowing strokes, on some of the walls. */
  #addSigns(place: Matrix4, [width, height, depth]: Block['size'], seed: number): void {
    for (const side of [0, 1, 2, 3]) {
      if (hash(seed, side + 30) < 0.45) continue;
      const wall = place.clone().multiply(new Matrix4().makeRotationY((side * Math.PI) / 2));
      const outward = new Vector3(0, 0, 1).transformDirection(wall);
      const isUpright = height > 24 && hash(seed, side + 34) < 0.5;
      const y =
        lerp(8, Math.max(8, Math.min(height, 50) - 11), hash(seed, side + 38)) +
        (isUpright ? 4 : 0);
      const panel = (
        paint: Color,
        layer: number,
        middle: number,
        aside: number,
        long: number,
        wide: number,
      ): void => {
        const corner = (end: number, edge: number): Vector3 => {
          const [first, second] = [middle + (end * long) / 2, aside + (edge * wide) / 2];
          const z = (side % 2 === 0 ? depth : width) / 2 + layer * 0.3;
          return new Vector3(
            isUpright ? second : first,
            y + (isUpright ? first : second),
            z,
          ).applyMatrix4(wall);
        };
        this.#fixtures.shape.quad(
          [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)],
          outward,
          paint,
        );
      };
      panel(this.#neonFor(seed, side + 42), 1, 0, 0, 13.6, 5.2);
      panel(glow('#1a1040'), 2, 0, 0, 12.8, 4.4);
      const ink = this.#neonFor(seed, side + 46);
      for (let letter = 0; letter < 4; letter++) {
        const [middle, pick] = [
          letter * 3 - 4.5,
          (salt: number): number => Math.floor(hash(seed + side, letter * 3 + salt) * 3) - 1,
        ];
        panel(ink, 3, middle + pick(0) * 0.85, 0, 0.5, 3);
        panel(ink, 3, middle, pick(1) * 1.25, 2.2, 0.5);
        panel(ink, 3, middle, pick(2) * 1.25, 2.2, 0.5);
      }
    }
  }

  #addFacade(
    corners: Corners,
    facing: ReadonlyVector,
    paint: Color,
    us: readonly number[],
    vs: readonly number[],
  ): void {
    const [first] = corners.map((corner, index) =>
      this.facades.vertex(
        corner,
        UP,
        paint,
        us[index === 1 || index === 2 ? 1 : 0],
        vs[index >> 1],
      ),
    );
    const normal = cross(
      vector(),
      subtract(vector(), corners[1], corners[0]),
      subtract(vector(), corners[3], corners[0]),
    );
    const order = dot(normal, facing) > 0 ? [0, 1, 2, 0, 2, 3] : [0, 2, 1, 0, 3, 2];
    this.facades.indices.push(...order.map((corner) => first + corner));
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
        .find((matrix) => this.#fixtures.airspace.admits(boxOf(size), matrix));
      if (!place) continue;
      this.#addTower(place, size, middle.index);
      this.#addBalconies(place, size, middle.index);
      this.#taken.push(boxOf(size).applyMatrix4(place));
    }
  }

  /** They stand out from the wall, which a driver would otherwise see only edge on. */
  #addBalconies(place: Matrix4, [width, height, depth]: Block['size'], seed: number): void {
    for (let y = BALCONY.everyMetres; y < height - 3; y += BALCONY.everyMetres) {
      for (const side of [1, -1]) {
        const out = lerp(2.5, 5, hash(seed + side, y));
        const [x, long] = [(side * width) / 4, width * 0.28];
        const floor: Block = {
          paint: BALCONY.paint,
          at: [x, y, depth / 2 + out / 2],
          size: [long, 1.2, out],
        };
        const rail: Block = {
          paint: this.#neonFor(seed, y),
          at: [x, y, depth / 2 + out],
          size: [long + 0.2, 1.4, 0.4],
        };
        this.#fixtures.addBlocks([floor, rail], place);
      }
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
      if (!this.#fixtures.airspace.admits(slice, place)) continue;
      this.#taken.push(slice.applyMatrix4(place));
      const us = [near, far].map(({ station }) => station.metres / FACADE_METRES);
      this.#addFacade([near.at(1), far.at(1), far.at(-1), near.at(-1)], DOWN, TINTS[2], us, [0, 1]);
      this.#fixtures.shape.quad(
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
        this.#addFacade(
          [near.at(side), far.at(side), far.at(side, thickMetres), near.at(side, thickMetres)],
          outward,
          TINTS[0],
          us,
          storeys,
        );
        this.#fixtures.shape.quad(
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
        this.#addFacade(end, subtract(vector(), rib.at(0), other.at(0)), TINTS[0], [0, 1], storeys);
      }
    }
  }

  #addPillar({ x, y, z }: ReadonlyVector): void {
    const height = y - this.#groundMetres;
    const bands = [2, 4, 6].map(
      (down): Block => ({ paint: this.#neon[1], at: [0, -down, 0], size: [2.9, 0.4, 2.9] }),
    );
    const shaft: Block = { paint: STEEL, at: [0, -height / 2, 0], size: [2.6, height, 2.6] };
    this.#fixtures.addBlocks([shaft, ...bands], new Matrix4().makeTranslation(x, y, z));
  }
}

/** Standing on the origin. */
function boxOf([width, height, depth]: Block['size']): Box3 {
  return new Box3(
    new Vector3(-width / 2, 0, -depth / 2),
    new Vector3(width / 2, height, depth / 2),
  );
}
