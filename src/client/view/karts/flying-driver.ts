import { Group, type Vector3 } from 'three';
import { lerp, smoothstep } from '../../../base/math/index.ts';
import { ease } from './easing.ts';

/** The neck, which a flier swings from, is this far above a driver's origin. */
const NECK_METRES = 0.55;
/** A driver alone is small, so one grows a little to fill the kart's place. */
const FLYING = { size: 1.15, neckMetres: 0.95, leapMetres: 0.55 };
const BANK = { radiansPerMetrePerSecond: 0.05, yawShare: 0.45 };
const LEAN_RADIANS = { cruise: 0.2, boost: 0.25 };

/** Carries a driver out of the seat, and through the air. */
export class FlyingDriver extends Group {
  /** Where the driver hangs, at local zero. */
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
