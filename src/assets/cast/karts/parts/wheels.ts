import { BoxGeometry, type BufferGeometry, PlaneGeometry } from 'three';
import { around, band, type Joint, type Look, lathe } from '../../toolkit/index.ts';
import { dome, LEFTWARD, pairs } from './forms.ts';
import { CHROME, IRON, SOOT, TYRE, WHITE } from './palette.ts';

/** Builds a left wheel of radius 1 and width 1, whose outer face is towards +X. */
export type WheelStyle = (wheel: Joint) => void;

const SIDES = 16;

function turned(wheel: Joint, look: Look, sides: number, ...profile: number[]): void {
  wheel.add(lathe(pairs(...profile), sides), look, { turn: LEFTWARD });
}

function radiate(wheel: Joint, shape: BufferGeometry, look: Look, count: number, from = 0): void {
  for (const angle of around(count)) wheel.add(shape, look, { turn: [angle + from, 0, 0] });
}

function tyre(wheel: Joint, radius = 1): void {
  const wall = radius * 0.84;
  turned(wheel, TYRE, SIDES, 0, -0.5, wall, -0.5, radius, -0.3, radius, 0.3, wall, 0.5, 0.6, 0.48);
}

/** Chevrons that lie on the flats of the tyre. */
function tread(wheel: Joint): void {
  for (const side of [-1, 1]) {
    const groove = new PlaneGeometry(0.28, 0.09).rotateZ(side * 0.6);
    radiate(wheel, groove.translate(side * 0.16, 0, 0.992), SOOT, SIDES, 180 / SIDES);
  }
}

function cap(wheel: Joint, look: Look, radius: number, aside: number): void {
  wheel.add(dome(radius, 0.2), look, { at: [aside, 0, 0], turn: LEFTWARD });
}

/** A deep five-spoke rim on a road tyre. */
export const sport =
  (rim: Look, hub = CHROME): WheelStyle =>
  (wheel) => {
    tyre(wheel);
    tread(wheel);
    turned(wheel, rim, SIDES, 0.64, 0.48, 0.57, 0.55, 0.48, 0.36);
    turned(wheel, SOOT, 8, 0.56, 0.36, 0, 0.36);
    radiate(wheel, new BoxGeometry(0.12, 0.5, 0.2).translate(0.42, 0.28, 0), rim, 5);
    cap(wheel, hub, 0.22, 0.44);
  };

/** Staggered blocks, for mud. */
export const knobbly =
  (rim: Look, hub = CHROME): WheelStyle =>
  (wheel) => {
    tyre(wheel, 0.9);
    for (const side of [-1, 1]) {
      const block = new BoxGeometry(0.48, 0.26, 0.3).rotateY(side * 0.25);
      radiate(wheel, block.translate(side * 0.26, 0.86, 0), TYRE, 8, side * 11.25);
    }
    turned(wheel, rim, 12, 0.63, 0.48, 0.52, 0.56, 0.4, 0.3, 0, 0.34);
    cap(wheel, hub, 0.24, 0.33);
  };

/** A whitewall with a domed hubcap. */
export const whitewall =
  (rim: Look, hub = CHROME): WheelStyle =>
  (wheel) => {
    tyre(wheel);
    tread(wheel);
    turned(wheel, WHITE, SIDES, 0.76, 0.5, 0.56, 0.54);
    turned(wheel, rim, SIDES, 0.56, 0.54, 0.36, 0.46);
    cap(wheel, hub, 0.4, 0.46);
  };

/** An open wheel, as on a cart or a bicycle. */
export const spoked =
  (spokes: Look, rim: Look, hoop = TYRE): WheelStyle =>
  (wheel) => {
    turned(wheel, hoop, SIDES, 0.86, -0.5, 1, -0.32, 1, 0.32, 0.86, 0.5);
    tread(wheel);
    turned(wheel, rim, SIDES, 0.86, 0.5, 0.72, 0.34, 0.72, -0.34, 0.86, -0.5);
    radiate(wheel, new BoxGeometry(0.3, 1.5, 0.11), spokes, 5);
    turned(wheel, rim, 8, 0, -0.4, 0.22, -0.4, 0.22, 0.45, 0, 0.7);
  };

/** A smooth disc with a ring of light. */
export const turbine =
  (disc: Look, light: Look): WheelStyle =>
  (wheel) => {
    tyre(wheel);
    tread(wheel);
    turned(wheel, light, SIDES, 0.7, 0.5, 0.58, 0.52);
    turned(wheel, disc, SIDES, 0.58, 0.52, 0, 0.66);
    radiate(wheel, new BoxGeometry(0.12, 0.34, 0.1).translate(0.55, 0.33, 0), IRON, 3);
  };

/** A coat button with four holes, and a band of rubber. */
export const button =
  (look: Look): WheelStyle =>
  (wheel) => {
    const profile = pairs(0, -0.5, 0.88, -0.5, 1, -0.25, 1, 0.25, 0.86, 0.52, 0.68, 0.3, 0, 0.3);
    const grip = [band('x', -0.26, 0.26), TYRE] as const;
    wheel.add(lathe(profile, SIDES), look, { turn: LEFTWARD, coats: [grip] });
    const hole = dome(0.13, 0.02, 6).rotateZ(-Math.PI / 2);
    radiate(wheel, hole.translate(0.31, 0.3, 0), SOOT, 4);
    radiate(wheel, new BoxGeometry(0.12, 0.3, 0.08).translate(0.35, 0.15, 0), WHITE, 4);
  };
