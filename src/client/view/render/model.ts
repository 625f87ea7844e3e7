import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  Euler,
  Matrix4,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import type { Frame } from '../../../game/world/index.ts';
import { Shape } from './shape.ts';

/** Three numbers, along left, up and forward. */
export type Triple = readonly [number, number, number];
type Paint = ColorRepresentation;

const NO_TURN: Triple = [0, 0, 0];
const UNIT: Triple = [1, 1, 1];
/** On a plain model, a part thinner than this keeps its corners. */
const MIN_ROUNDED_METRES = 0.25;

const [xAxis, yAxis, zAxis] = [new Vector3(), new Vector3(), new Vector3()];

export function frameMatrix({ position, left, up, forward }: Frame, out = new Matrix4()): Matrix4 {
  return out
    .makeBasis(xAxis.copy(left), yAxis.copy(up), zAxis.copy(forward))
    .setPosition(position.x, position.y, position.z);
}

export function shade(colour: Paint, factor: number): Color {
  return new Color(colour).multiplyScalar(factor);
}

/**
 * This is added to the red of a colour that glows, so that lit and glowing parts share a draw call.
 */
export const GLOW_MARK = 16;

/** A paint that shows as it is, whatever the light. It cannot be blended or shaded afterwards. */
export function glow(colour: Paint): Color {
  const marked = new Color(colour);
  marked.r += GLOW_MARK;
  return marked;
}

/** Builds one mesh from simple solids. Sizes are in metres, and turns in radians. */
export class Model {
  readonly shape = new Shape();
  readonly detailed: boolean;
  readonly #distant: boolean;
  #side = 1;

  /** A `distant` model has hard edges, and leaves out small round parts. */
  constructor(detailed: boolean, distant = false) {
    this.detailed = detailed;
    this.#distant = distant;
  }

  add(geometry: BufferGeometry, paint: Paint, at: Triple, turn = NO_TURN, scale = UNIT): void {
    const rotation = new Quaternion().setFromEuler(new Euler(...turn));
    const matrix = new Matrix4().compose(new Vector3(...at), rotation, new Vector3(...scale));
    matrix.premultiply(new Matrix4().makeScale(this.#side, 1, 1));
    this.shape.append(geometry, matrix, new Color(paint));
  }

  /** Adds whatever `build` adds on both the left and the right. */
  mirrored(build: () => void): void {
    build();
    this.#side = -1;
    build();
    this.#side = 1;
  }

  ball(paint: Paint, at: Triple, radii: Triple | number, turn = NO_TURN): void {
    const scale: Triple = typeof radii === 'number' ? [radii, radii, radii] : radii;
    const sides = this.#sides(Math.max(...scale));
    if (sides === 0) return;
    this.add(new SphereGeometry(1, sides, Math.ceil(sides * 0.6)), paint, at, turn, scale);
  }

  box(paint: Paint, at: Triple, size: Triple, turn = NO_TURN): void {
    this.add(new BoxGeometry(...size), paint, at, turn);
  }

  /** Like `add`, but with every face flat, as rock is. */
  facets(geometry: BufferGeometry, paint: Paint, at: Triple, turn = NO_TURN, scale = UNIT): void {
    const faces = geometry.index ? geometry.toNonIndexed() : geometry;
    faces.computeVertexNormals();
    this.add(faces, paint, at, turn, scale);
  }

  /** A box with well-rounded edges. */
  pillow(paint: Paint, at: Triple, size: Triple, turn = NO_TURN): void {
    const thinnest = Math.min(...size);
    const isPlain = this.#distant || (!this.detailed && thinnest < MIN_ROUNDED_METRES);
    if (isPlain) this.box(paint, at, size, turn);
    else this.add(new RoundedBoxGeometry(...size, 1, thinnest * 0.36), paint, at, turn);
  }

  /** A cylinder or a cone between two points. */
  rod(paint: Paint, from: Triple, to: Triple, radius: number, endRadius = radius): void {
    const [start, end] = [new Vector3(...from), new Vector3(...to)];
    const sides = this.#sides(Math.max(radius, endRadius));
    if (sides === 0) return;
    const geometry = new CylinderGeometry(endRadius, radius, start.distanceTo(end), sides);
    const direction = end.clone().sub(start).normalize();
    geometry.applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), direction));
    this.add(geometry, paint, start.lerp(end, 0.5).toArray());
  }

  /** Adds a ring. Without a turn, its hole faces forward. */
  ring(paint: Paint, at: Triple, radius: number, tube: number, turn = NO_TURN): void {
    if (this.#sides(tube * 1.5) === 0) return;
    const geometry = new TorusGeometry(radius, tube, this.detailed ? 6 : 4, this.#sides(radius));
    this.add(geometry, paint, at, turn);
  }

  toGeometry(): BufferGeometry {
    return this.shape.toGeometry();
  }

  #sides(radiusMetres: number): number {
    if (this.#distant) return radiusMetres < 0.11 ? 0 : 6;
    if (radiusMetres < 0.11) return this.detailed ? 7 : 5;
    if (radiusMetres < 0.29) return this.detailed ? 11 : 6;
    return this.detailed ? 18 : 10;
  }
}
