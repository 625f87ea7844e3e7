import { Color, Matrix4, Vector3 } from 'three';
import {
  cross,
  dot,
  lerp,
  type ReadonlyVector,
  subtract,
  vector,
} from '../../../base/math/index.ts';
import { glow } from '../render/model.ts';
import { hash } from '../render/noise.ts';
import { type Corners, Shape } from '../render/shape.ts';
import type { Block, RoadsideBuilder } from '../road/roadside-builder.ts';
import { WINDOWS } from './ground-textures.ts';

export const FACADE_METRES = WINDOWS * 3;
const BALCONY = { everyMetres: 9, paint: new Color('#4d4a8c') };
export const TINTS = ['#ffffff', '#ffc9f0', '#bfe4ff', '#d9c9ff', '#c9fff0'].map(
  (tint) => new Color(tint),
);
export const [UP, DOWN] = [vector(0, 1, 0), vector(0, -1, 0)];
export const STEEL = new Color('#2a2850');

/** Builds the outsides of buildings: their windows, neon, signs and balconies. */
export class Towers {
  /** The walls, which must be drawn with the texture of windows. */
  readonly facades = new Shape();
  readonly #roadside: RoadsideBuilder;
  readonly #neon: readonly Color[];

  constructor(roadside: RoadsideBuilder, neon: readonly Color[]) {
    this.#roadside = roadside;
    this.#neon = neon;
  }

  #neonFor(seed: number, salt: number): Color {
    return this.#neon[Math.floor(hash(seed, salt) * this.#neon.length)];
  }

  /** Walls of windows, under a band of neon. */
  addTower(place: Matrix4, [width, height, depth]: Block['size'], seed: number): void {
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
      this.addFacade(wall, outward, paint, [u, u + columns], [u, u + eaves / FACADE_METRES]);
      this.#roadside.shape.quad(
        [wall[3], wall[2], at(side + 1, height), at(side, height)],
        outward,
        this.#neonFor(seed, 10),
      );
    }
    this.#roadside.shape.quad(
      [at(0, height), at(1, height), at(2, height), at(3, height)],
      UP,
      STEEL,
    );
  }

  /** A framed board of glowing strokes, on some of the walls. */
  addSigns(place: Matrix4, [width, height, depth]: Block['size'], seed: number): void {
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
        this.#roadside.shape.quad(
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

  addFacade(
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

  /** Balconies stand out from the wall, which a driver would otherwise see only edge on. */
  addBalconies(place: Matrix4, [width, height, depth]: Block['size'], seed: number): void {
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
        this.#roadside.addBlocks([floor, rail], place);
      }
    }
  }
}
