import { Group, type Vector3 } from 'three';
import { lerp, smoothstep } from '../../../base/math/index.ts';
import { ease } from './easing.ts';

/** A flying driver swings from the neck, which is this far above the model's origin. */
const NECK_METRES = 0.55;
/** A driver without a kart looks small, so the model grows a little in flight. */
const FLYING = { size: 1.15, neckMetres: 0.95, leapMetres: 0.55 };
const BANK = { radiansPerMetrePerSecond: 0.05, yawShare: 0.45 };
const LEAN_RADIANS = { cruise: 0.2, boost: 0.25 };

/** Carries a driver out of the seat, and through the air. */
export class FlyingDriver extends Group {
  /** The node that the driver's model is attached to in flight. */
  readonly mount = new Group();
  #bankRadians = 0;

  constructor() {
    super();
    this.mount.position.y = -NECK_METRES;
    this.add(this.mount);
  }

  /** `share` runs from 0 in the seat to 1 in full flight. */
  update(share: number, seat: Vector3, leftSpeed: number, boost: number, seconds: number): void {
    const out = smoothstep(0, 1, share);
    const bank = ease(this.#bankRadians, leftSpeed * BANK.radiansPerMetrePerSecond, 9, seconds);
    this.#bankRadians = bank;
    const leapMetres = Math.sin(share * Math.PI) * FLYING.leapMetres;
    const upMetres = lerp(seat.y + NECK_METRES, FLYING.neckMetres, out) + leapMetres;
    this.position.set(seat.x * (1 - out), upMetres, lerp(seat.z, 0.2, out));
    const lean = LEAN_RADIANS.cruise + boost * LEAN_RADIANS.boost;
    this.rotation.set(lean * out, bank * BANK.yawShare * out, -bank * out);
    this.scale.setScalar(lerp(1, FLYING.size, out));
  }
}
