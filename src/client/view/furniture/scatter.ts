// Props that fly off when a kart hits them. Karts feel nothing, so this is for the view alone.
import { type Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { addTo, smoothstep } from '../../../base/math/index.ts';
import {
  type DrawnFrame,
  type DrawnRace,
  GRAVITY_METRES_PER_SECOND_SQUARED,
} from '../../../game/play/index.ts';
import { aim, type CollisionMesh, castRay, createRay } from '../../../game/world/index.ts';
import type { ReadonlyPose } from '../../../kit/camera/index.ts';
import { cellKey } from '../render/culler.ts';

const CELL_METRES = 16;
const KART = { radiusMetres: 0.9, centreMetres: 0.5, leastMetresPerSecond: 1 };
/** A prop leaves with these shares of the kart's speed: along its way, away from it and upwards. */
const KICK = { ahead: 1.05, aside: 0.35, up: 0.3 };
const RADIANS_PER_METRE = 0.45;
const BOUNCE = { keptShare: 0.55, reboundShare: 0.4 };
/** From being hit, a prop shrinks away, stays away, and grows again in its place. */
const SECONDS = { fading: 1.8, gone: 2.3, returning: 7.6, back: 8 };
const STEP_SECONDS = 1 / 30;

export interface Scatterer {
  readonly matrix: Matrix4;
  /** The box that karts hit, before `matrix` acts on it. */
  readonly extent: Box3;
  show(matrix: Matrix4): void;
}

interface Flight {
  readonly home: Vector3;
  readonly position: Vector3;
  readonly velocity: Vector3;
  readonly down: Vector3;
  readonly axis: Vector3;
  /** How far its middle stays from the ground. */
  readonly radiusMetres: number;
  radians: number;
  ageSeconds: number;
}

const [point, local, direction, size] = [0, 1, 2, 3].map(() => new Vector3());
const [placement, shift] = [new Matrix4(), new Matrix4()];
const turn = new Quaternion();
const ray = createRay();

function launch({ matrix, extent }: Scatterer, kart: ReadonlyPose): Flight {
  const home = extent.getCenter(new Vector3()).applyMatrix4(matrix);
  const [velocity, up] = [kart.velocity, kart.up].map((each) => new Vector3().copy(each));
  const speed = velocity.length();
  const aside = direction.subVectors(home, kart.position).projectOnPlane(up);
  aside.projectOnPlane(velocity).clampLength(0, 1);
  velocity.multiplyScalar(KICK.ahead).addScaledVector(aside, speed * KICK.aside);
  const axis = new Vector3().crossVectors(up, velocity).add(aside).normalize();
  return {
    home,
    position: home.clone(),
    velocity: velocity.addScaledVector(up, speed * KICK.up),
    down: up.negate(),
    axis,
    radiusMetres: (Math.min(...extent.getSize(size)) * matrix.getMaxScaleOnAxis()) / 2,
    radians: 0,
    ageSeconds: 0,
  };
}

function fly(flight: Flight, seconds: number, ground: CollisionMesh): void {
  const { position, velocity, down, radiusMetres } = flight;
  velocity.addScaledVector(down, GRAVITY_METRES_PER_SECOND_SQUARED * seconds);
  const falling = velocity.dot(down);
  aim(ray, position, down, radiusMetres + Math.max(0, falling * seconds));
  if (falling > 0 && castRay(ray, ground)) {
    velocity.projectOnPlane(down).multiplyScalar(BOUNCE.keptShare);
    velocity.addScaledVector(down, -falling * BOUNCE.reboundShare);
  }
  position.addScaledVector(velocity, seconds);
  flight.radians += velocity.length() * seconds * RADIANS_PER_METRE;
}

function placeFlight({ matrix }: Scatterer, flight: Flight): Matrix4 {
  const { home, position, axis, radians, ageSeconds } = flight;
  const isAway = ageSeconds < SECONDS.gone;
  const share = isAway
    ? 1 - smoothstep(SECONDS.fading, SECONDS.gone, ageSeconds)
    : smoothstep(SECONDS.returning, SECONDS.back, ageSeconds);
  turn.setFromAxisAngle(axis, isAway ? radians : 0);
  return placement
    .compose(isAway ? position : home, turn, size.setScalar(share))
    .multiply(shift.makeTranslation(-home.x, -home.y, -home.z))
    .multiply(matrix);
}

export class Scatter {
  readonly #ground: CollisionMesh;
  readonly #cells = new Map<number, { prop: Scatterer; inverse: Matrix4; reach: Box3 }[]>();
  readonly #flights = new Map<Scatterer, Flight>();
  #race: DrawnRace | undefined;

  constructor(props: readonly Scatterer[], ground: CollisionMesh) {
    this.#ground = ground;
    for (const prop of props) {
      const { matrix, extent } = prop;
      const reach = extent.clone().expandByScalar(KART.radiusMetres / matrix.getMaxScaleOnAxis());
      const entry = { prop, reach, inverse: matrix.clone().invert() };
      const { min, max } = reach.clone().applyMatrix4(matrix);
      // Only the middle of a huge prop can be hit, so that it is listed in few cells.
      const [x, z] = [(min.x + max.x) / 2, (min.z + max.z) / 2];
      const half = Math.min(CELL_METRES, Math.max(max.x - x, max.z - z));
      const steps = [-half, 0, half];
      const keys = steps.flatMap((a) => steps.map((b) => cellKey(x + a, z + b, CELL_METRES)));
      for (const key of new Set(keys)) addTo(this.#cells, key, entry);
    }
  }

  /** After a cut, or in another race, everything is back in its place. */
  update({ drawn, poses, seconds }: DrawnFrame, isCut = false): void {
    if (isCut || drawn !== this.#race) {
      for (const prop of this.#flights.keys()) prop.show(prop.matrix);
      this.#flights.clear();
      this.#race = drawn;
      return;
    }
    if (this.#cells.size === 0) return;
    for (const [prop, flight] of this.#flights) this.#advance(prop, flight, seconds);
    for (const [index, pose] of poses.entries())
      if (!drawn.karts[index]?.isBeingRescued) this.#sweep(pose, seconds);
  }

  #advance(prop: Scatterer, flight: Flight, seconds: number): void {
    flight.ageSeconds += seconds;
    const steps = flight.ageSeconds < SECONDS.gone ? Math.ceil(seconds / STEP_SECONDS) : 0;
    for (let step = 0; step < steps; step++) fly(flight, seconds / steps, this.#ground);
    prop.show(placeFlight(prop, flight));
    if (flight.ageSeconds >= SECONDS.back) this.#flights.delete(prop);
  }

  /** Tries places all along the way that a kart has come, since a long frame could skip a prop. */
  #sweep(kart: ReadonlyPose, seconds: number): void {
    const speed = direction.copy(kart.velocity).length();
    if (speed < KART.leastMetresPerSecond) return;
    const steps = Math.ceil((speed * seconds) / KART.radiusMetres);
    for (let step = 0; step < steps; step++) {
      point.copy(kart.position).addScaledVector(local.copy(kart.up), KART.centreMetres);
      point.addScaledVector(local.copy(kart.velocity), (-seconds * step) / steps);
      const nearby = this.#cells.get(cellKey(point.x, point.z, CELL_METRES)) ?? [];
      for (const { prop, inverse, reach } of nearby) {
        const isHit = reach.containsPoint(local.copy(point).applyMatrix4(inverse));
        if (isHit && !this.#flights.has(prop)) this.#flights.set(prop, launch(prop, kart));
      }
    }
  }
}
