import { Matrix4, Vector3 } from 'three';
import { NODE_PREFIX } from '../../../game/content/index.ts';
import type { Track } from '../../../game/track/index.ts';
import { aim, castRay, createRay } from '../../../game/world/index.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { EffectInstance } from './effect-instance.ts';

const WALL_SEARCH = { directions: 8, metres: 2.5 };
/** Sparks from a wall or a bump start this far above the ground. */
const CONTACT_UP_METRES = 0.63;
/** A socket whose scale is below this counts as hidden, as a kart's sockets are in flight. */
const LEAST_SCALE = 1e-4;

const [centre, direction, left, up, forward] = Array.from({ length: 5 }, () => new Vector3());
const ray = createRay();

/** The place of one socket in this frame. All effects share it, and move it with `moveTo`. */
export class Anchor {
  readonly position = new Vector3();
  /** The target's axes. `outward` is its left, or its right for a socket on that side. */
  readonly outward = new Vector3();
  readonly up = new Vector3();
  readonly forward = new Vector3();
  /** How the socket itself is turned. */
  readonly turn = new Matrix4();
  /** It is 1 for a socket on the left, and -1 for one on the right. */
  side = 1;
  readonly #track: Track;
  readonly #figures: readonly KartFigure[];
  readonly #nodeNames = new Map<string, string>();

  constructor(track: Track, figures: readonly KartFigure[]) {
    this.#track = track;
    this.#figures = figures;
  }

  /** Returns false if the target has no such socket just now. */
  moveTo(socket: string, { target, other }: EffectInstance): boolean {
    this.position.copy(target.position);
    this.outward.crossVectors(this.up.copy(target.up), this.forward.copy(target.forward));
    this.turn.makeBasis(this.outward, this.up, this.forward);
    this.side = socket.endsWith('_right') ? -1 : 1;
    if (target.kart < 0) return true;
    if (socket === 'contact') return this.#moveToContact(other);
    this.outward.multiplyScalar(this.side);
    const node = this.#figures[target.kart].socket(this.#nodeName(socket));
    if (!node) return false;
    this.position.setFromMatrixPosition(node.matrixWorld);
    left.setFromMatrixColumn(node.matrixWorld, 0);
    up.setFromMatrixColumn(node.matrixWorld, 1);
    forward.setFromMatrixColumn(node.matrixWorld, 2);
    if (up.length() < LEAST_SCALE) return false;
    this.turn.makeBasis(left.normalize(), up.normalize(), forward.normalize());
    return true;
  }

  /** Adds a step outward, up and forward to `point`. */
  shift(point: Vector3, by: readonly number[]): Vector3 {
    return point
      .addScaledVector(this.outward, by[0])
      .addScaledVector(this.up, by[1])
      .addScaledVector(this.forward, by[2]);
  }

  #nodeName(socket: string): string {
    if (!socket.startsWith(NODE_PREFIX)) return socket;
    const name = this.#nodeNames.get(socket) ?? socket.slice(NODE_PREFIX.length);
    this.#nodeNames.set(socket, name);
    return name;
  }

  /** Events do not say where a wall was hit, so this looks round for the nearest one. */
  #moveToContact(other: number): boolean {
    if (other >= 0) {
      this.position.lerp(this.#figures[other].position, 0.5);
      this.position.addScaledVector(this.up, CONTACT_UP_METRES);
      return true;
    }
    let nearest = WALL_SEARCH.metres;
    centre.copy(this.position).addScaledVector(this.up, CONTACT_UP_METRES);
    for (let step = 0; step < WALL_SEARCH.directions; step++) {
      const angle = (step / WALL_SEARCH.directions) * Math.PI * 2;
      direction.set(Math.cos(angle), 0, Math.sin(angle)).transformDirection(this.turn);
      if (!castRay(aim(ray, centre, direction, nearest), this.#track.world.collision)) continue;
      nearest = ray.metres;
      this.position.copy(centre).addScaledVector(direction, nearest * 0.9);
    }
    if (direction.subVectors(this.position, centre).dot(this.outward) < 0) this.outward.negate();
    return nearest < WALL_SEARCH.metres;
  }
}
