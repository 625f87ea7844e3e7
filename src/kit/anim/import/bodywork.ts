import type { vec3 } from '@gltf-transform/core';
import { phases } from './clip-writer.ts';
import { boxOfParts, type Part, pointsOf } from './parts.ts';
import { type Box, boxOf } from './space.ts';

const CELLS_ALONG = 64;
/** From the seat. Bodywork may reach a driver's chest, and hides the legs where it is closed. */
const COCKPIT = { chestMetres: 0.36, legsMetres: 0.23, usualZ: -0.15, lowestMetres: 0.25 };
/** From the seat too. Under a roof, a driver sinks until its feet are covered, or up to its chin. */
const CAB = { feetZ: 0.6, toesMetres: 0.27, chinMetres: 0.46 };

/** An upright kart's body as seen from above and from below, in metres. */
export class Bodywork {
  readonly box: Box;
  readonly #parts: readonly Part[];
  readonly #cell: number;
  readonly #tops = new Map<number, number>();
  readonly #bottoms = new Map<number, number>();

  constructor(parts: readonly Part[]) {
    this.#parts = parts;
    this.box = boxOfParts(parts);
    this.#cell = Math.max(...this.box.size) / CELLS_ALONG;
    for (const points of parts.map(pointsOf)) {
      for (let at = 0; at < points.length; at += 3)
        this.#draw(points[at], points[at + 1], points[at + 2]);
    }
  }

  /** The lowest place near the middle where a driver neither floats nor is buried. */
  seat(wantedZ?: number): { at: vec3; isOpen: boolean } {
    const length = this.box.size[2];
    const along =
      wantedZ === undefined ? phases(24).map((share) => (share * 0.38 - 0.26) * length) : [wantedZ];
    const seats = along.map((z) => {
      const under = this.#heights(this.#tops, 0, 0.1, z - 0.08, z + 0.12).sort((a, b) => a - b);
      const floor = under[under.length >> 1] ?? this.box.min[1];
      const around = Math.max(floor, ...this.#heights(this.#tops, 0, 0.25, z - 0.15, z + 0.4));
      const rim = Math.max(floor, ...this.#heights(this.#tops, 0, 0.6, z - 0.3, z + 0.3));
      const isOpen = rim > floor + 0.15 || floor < COCKPIT.lowestMetres + COCKPIT.legsMetres;
      const y = Math.max(floor - (isOpen ? 0 : COCKPIT.legsMetres), around - COCKPIT.chestMetres);
      const cost =
        y +
        Math.abs(z - COCKPIT.usualZ) * 0.7 +
        Math.max(0, y - floor) * 4 +
        (around - floor) * 0.5;
      return { y, z, floor, isOpen, cost };
    });
    const { y, z, floor, isOpen } = seats.reduce((best, next) =>
      next.cost < best.cost ? next : best,
    );
    const overFeet = Math.min(...this.#heights(this.#tops, 0, 0.2, z, z + CAB.feetZ));
    if (isOpen || overFeet > floor - 0.02) return { at: [0, y, z], isOpen };
    const deepest = Math.max(y + COCKPIT.legsMetres - CAB.chinMetres, this.box.min[1] + 0.1);
    return { at: [0, Math.min(y, Math.max(overFeet - CAB.toesMetres, deepest)), z], isOpen };
  }

  /** Low on the tail, wherever that ends. */
  exhaust(side: number): vec3 {
    const { min, size } = this.box;
    const [x, y] = [side * size[0] * 0.22, min[1] + Math.min(size[1] * 0.3, 0.25)];
    const near = this.#parts
      .flatMap(pointsOf)
      .filter((point) => Math.hypot(point[0] - x, point[1] - y) < 0.25);
    return [x, y, Math.min(boxOf(near).min[2], min[2] + size[2] * 0.1)];
  }

  /** The middle of the wheel arch at one end (1 is the front), or else a usual place. */
  archZ(end: number): number {
    const { min, size } = this.box;
    const inArch = phases(32)
      .map((share) => end * size[2] * (0.14 + share * 0.27))
      .filter((z) => {
        const sill = this.#heights(this.#bottoms, size[0] * 0.39, size[0] * 0.03, z, z);
        return sill.length > 0 && Math.min(...sill) > min[1] + size[1] * 0.25;
      });
    return inArch.length > 3 ? inArch[inArch.length >> 1] : end * size[2] * 0.3;
  }

  #heights(
    map: Map<number, number>,
    x: number,
    aside: number,
    fromZ: number,
    toZ: number,
  ): number[] {
    const heights: number[] = [];
    this.#eachCell([x - aside, 0, fromZ], [x + aside, 0, toZ], (key) => {
      const height = map.get(key);
      if (height !== undefined) heights.push(height);
    });
    return heights;
  }

  #eachCell(min: vec3, max: vec3, visit: (key: number, x: number, z: number) => void): void {
    const cellOf = (point: vec3, axis: number): number =>
      Math.round(
        Math.max(this.box.min[axis], Math.min(this.box.max[axis], point[axis])) / this.#cell,
      );
    for (let column = cellOf(min, 0); column <= cellOf(max, 0); column++) {
      for (let row = cellOf(min, 2); row <= cellOf(max, 2); row++)
        visit(column * CELLS_ALONG * 4 + row, column * this.#cell, row * this.#cell);
    }
  }

  #draw(a: vec3, b: vec3, c: vec3): void {
    const area = (b[0] - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (b[2] - a[2]);
    if (area === 0) return;
    const { min, max } = boxOf([a, b, c]);
    this.#eachCell(min, max, (key, x, z) => {
      const toB = ((x - a[0]) * (c[2] - a[2]) - (c[0] - a[0]) * (z - a[2])) / area;
      const toC = ((b[0] - a[0]) * (z - a[2]) - (x - a[0]) * (b[2] - a[2])) / area;
      if (Math.min(toB, toC, 1 - toB - toC) < -1e-6) return;
      const y = a[1] + toB * (b[1] - a[1]) + toC * (c[1] - a[1]);
      this.#tops.set(key, Math.max(y, this.#tops.get(key) ?? y));
      this.#bottoms.set(key, Math.min(y, this.#bottoms.get(key) ?? y));
    });
  }
}
