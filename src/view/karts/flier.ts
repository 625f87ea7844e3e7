import { Color, Group, type LOD, Object3D } from 'three';
import { lerp, smoothstep } from '../../math/index.ts';
import type { KartLook } from '../frame.ts';
import type { Model, Triple } from '../render/model.ts';
import { mastHeightMetres } from './drivers.ts';
import { ease, popIn } from './easing.ts';

/** The neck, which a flier swings from, is this far above a driver's origin. */
const NECK_METRES = 0.55;
/** A driver alone is small, so one grows a little to fill the kart's place. */
const FLYING = { size: 1.15, neckMetres: 0.75, leapMetres: 0.55 };
const BANK = { radiansPerMetrePerSecond: 0.05, yawShare: 0.45 };
const LEAN_RADIANS = { cruise: 0.34, boost: 0.25, seated: -0.25 };
const ROTOR_TILT_RADIANS = -0.5;
/** Slow enough that three blades never seem to stand still at 30 frames a second. */
const ROTOR_RADIANS_PER_SECOND = { cruise: 19, boost: 8 };

/** Three blades like maple seeds, of radius 1. */
export function rotorModel(model: Model): void {
  for (let blade = 0; blade < 3; blade++) {
    const angle = (blade * Math.PI * 2) / 3;
    const out = (metres: number): Triple => [Math.sin(angle) * metres, 0, Math.cos(angle) * metres];
    model.ball('white', out(0.64), [0.22, 0.06, 0.36], [0, angle + 0.25, 0]);
    model.box('#30333f', out(0.3), [0.07, 0.04, 0.6], [0, angle, 0]);
  }
  model.rod('white', [0, -0.05, 0], [0, 0.2, 0], 0.12, 0);
}

/** Hangs from the hip. */
export function legModel(model: Model): void {
  model.rod('white', [0, 0.05, 0], [0, -0.36, 0], 0.105, 0.075);
  model.ball('#5a3826', [0, -0.41, 0.05], [0.1, 0.09, 0.16]);
}

/** A driver out of the kart. Batches draw all fliers' rotors and legs. */
export class Flier extends Group {
  readonly rotor = new Object3D();
  readonly legs = [new Object3D(), new Object3D()];
  readonly paint: Color;
  readonly fur: Color;
  readonly #seat: Triple;
  #bankRadians = 0;

  constructor({ kart, driver }: KartLook, body: LOD, seat: Triple) {
    super();
    this.paint = new Color(kart.colour);
    this.fur = new Color(driver.colour);
    this.#seat = seat;
    body.position.y = -NECK_METRES;
    this.rotor.position.y = mastHeightMetres(driver.head) - NECK_METRES;
    // Tipped back against the lean, or the chase camera would see its disc edge on.
    this.rotor.rotation.x = ROTOR_TILT_RADIANS;
    this.legs[0].position.set(0.14, 0.06 - NECK_METRES, -0.3);
    this.legs[1].position.set(-0.14, 0.06 - NECK_METRES, -0.3);
    this.add(body, this.rotor, ...this.legs);
  }

  /** `share` runs from 0 in the seat to 1 in full flight. */
  update(share: number, leftSpeed: number, boost: number, seconds: number, time: number): void {
    this.visible = share > 0;
    if (!this.visible) return;
    const out = smoothstep(0, 1, share);
    const bank = ease(this.#bankRadians, leftSpeed * BANK.radiansPerMetrePerSecond, 9, seconds);
    this.#bankRadians = bank;
    const neckMetres = FLYING.neckMetres + Math.sin(time * 3.4) * 0.05;
    const leapMetres = Math.sin(share * Math.PI) * FLYING.leapMetres;
    const upMetres = lerp(this.#seat[1] + NECK_METRES, neckMetres, out) + leapMetres;
    this.position.set(0, upMetres, lerp(this.#seat[2], 0.2, out));
    const lean = lerp(LEAN_RADIANS.seated, LEAN_RADIANS.cruise + boost * LEAN_RADIANS.boost, out);
    this.rotation.set(lean, bank * BANK.yawShare * out, -bank * out);
    this.scale.setScalar(lerp(1, FLYING.size, out));
    this.rotor.scale.setScalar(popIn(share) * 0.9);
    this.rotor.rotation.y +=
      (ROTOR_RADIANS_PER_SECOND.cruise + boost * ROTOR_RADIANS_PER_SECOND.boost) * seconds;
    for (let index = 0; index < 2; index++) {
      const side = 1 - index * 2;
      const kick = Math.sin(time * 9) * side * 0.35 * (1 - boost * 0.8);
      this.legs[index].rotation.set(0.8 + kick, 0, side * 0.25 * (1 - boost) + bank * -0.5);
      this.legs[index].scale.setScalar(popIn(share * 2));
    }
  }
}
