import type { Document } from '@gltf-transform/core';
import {
  ball,
  band,
  below,
  fur,
  Joint,
  type Look,
  matte,
  plastic,
  type Region,
  ring,
  rod,
  type Triple,
  toDocument,
} from '../../toolkit/index.ts';
import { type Cheer, clipsFor, type Dangler } from './clips.ts';
import { bend } from './reach.ts';

export const INK = plastic('#1d1c2b');
export const WHITE = plastic('#ffffff');
export const CREAM = matte('#fff3df');
export const PINK = matte('#ff9db0');

const SPINE_UP_METRES = 0.14;
/** The left hand's place on the steering wheel, from the spine. */
const GRIP: Triple = [0.15, 0.36 - SPINE_UP_METRES, 0.39];

export interface Build {
  /** The driver's colour in the roster, which is used for `fur`. */
  readonly colour: string;
  /** The radii of the trunk. */
  readonly trunk: Triple;
  /** How far the middle of the head is above the seat. */
  readonly faceUpMetres: number;
  /** How far the top of the head or the hat is above the middle of the head. */
  readonly crownMetres: number;
  readonly suit: Look;
  readonly trim: Look;
  /** Painted on the trunk, in place of a belt and a stripe. */
  readonly coats?: readonly (readonly [Region, Look])[];
  readonly sleeves?: Look;
  readonly gloves?: Look;
  readonly boots?: Look;
  readonly limbMetres?: number;
  readonly cheer: Cheer;
}

/**
 * A seated driver's body, with hands on the wheel. Each driver adds its own head to the `face`
 * joint.
 */
export class Body {
  readonly build: Build;
  readonly root = new Joint('root');
  readonly hips = this.root.child('hips', { at: [0, 0.1, 0] });
  readonly spine = this.hips.child('spine', { at: [0, SPINE_UP_METRES - 0.1, 0] });
  /** At the middle of the head. */
  readonly face: Joint;
  /** How far above the spine's joint the neck is. */
  readonly neckMetres: number;
  readonly shoulder: Triple;
  readonly grip = GRIP;
  readonly danglers: Dangler[] = [];

  constructor(build: Build) {
    const { trunk, suit, trim, faceUpMetres, crownMetres } = build;
    const [wide, tall] = trunk;
    this.build = build;
    this.neckMetres = tall * 2 - 0.15;
    this.shoulder = [wide * 0.86, this.neckMetres - 0.1, 0.02];
    this.spine.add(ball(trunk, 16, 2.25), suit, {
      at: [0, tall - 0.11, 0],
      coats: build.coats ?? [
        [band('x', -0.045, 0.045), trim],
        [band('y', 0, 0.05), INK],
      ],
    });
    const head = this.spine.child('head', { at: [0, this.neckMetres, 0] });
    this.face = head.child('face', {
      at: [0, faceUpMetres - SPINE_UP_METRES - this.neckMetres, 0],
    });
    this.face.child('rotor', { at: [0, crownMetres, 0] });
    this.#addArms();
    this.#addLegs();
  }

  dangle(parent: Joint, name: string, at: Triple, swing: Triple, droop: Triple = [0, 0, 0]): Joint {
    this.danglers.push({ name, swing, droop });
    return parent.child(name, { at });
  }

  /** `shape` builds the left one. They flop back in the wind, and hang down in a sulk. */
  ears(at: Triple, floppiness: number, shape: (ear: Joint) => void): void {
    const [left, right] = [1, -1].map((side) =>
      this.dangle(
        this.face,
        side > 0 ? 'ear_left' : 'ear_right',
        [at[0] * side, at[1], at[2]],
        [-9 * floppiness, 0, 4 * floppiness * side],
        [10 * floppiness, 0, -38 * floppiness * side],
      ),
    );
    shape(left);
    right.mirror(left);
  }

  /** A knot at the nape, with two ends that stream out behind. */
  scarf(look: Look, stripe: Look): void {
    const { neckMetres, spine, build } = this;
    const radius = build.trunk[2] * 0.78;
    spine.add(ring(radius, 0.062, 12), look, { at: [0, neckMetres - 0.015, 0] });
    const knot: Triple = [0.05, neckMetres, -radius - 0.04];
    spine.add(ball(0.07, 8), look, { at: knot });
    for (const [index, degrees] of [32, -14].entries()) {
      const length = 0.21 - index * 0.04;
      const end = this.dangle(spine, `scarf_${index}`, knot, [14, 16 - index * 34, 0], [-50, 0, 0]);
      const radians = (degrees * Math.PI) / 180;
      end.add(ball([0.07, 0.02, length], 8, 3), look, {
        at: [Math.sin(radians) * length, 0.05, -Math.cos(radians) * length],
        turn: [14, -degrees, 0],
        coats: [[below('z', -length * 1.45), stripe]],
      });
    }
  }

  toDocument(): Document {
    return toDocument(this.root, { colour: this.build.colour, clips: clipsFor(this) });
  }

  #addArms(): void {
    const { suit, trim, sleeves = suit, gloves = WHITE, limbMetres = 0.066 } = this.build;
    const { upper, fore } = bend(this.shoulder, GRIP);
    const [left, right] = [1, -1].map((side) => {
      const [name, sided] = [
        side > 0 ? 'left' : 'right',
        ([x, y, z]: Triple): Triple => [x * side, y, z],
      ];
      const arm = this.spine.child(`upper_arm_${name}`, { at: sided(this.shoulder) });
      const forearm = arm.child(`forearm_${name}`, { at: sided(upper.toArray()) });
      return [arm, forearm, forearm.child(`hand_${name}`, { at: sided(fore.toArray()) })];
    });
    const along = (share: number): Triple => fore.clone().multiplyScalar(share).toArray();
    left[0].add(ball(limbMetres * 1.3, 8), trim);
    left[0].add(rod([0, 0, 0], upper.toArray(), [limbMetres * 1.1, limbMetres], 8), sleeves);
    left[1]
      .add(ball(limbMetres, 6), sleeves)
      .add(rod([0, 0, 0], along(0.7), limbMetres, 8), sleeves);
    left[1].add(rod(along(0.55), along(0.8), [limbMetres * 1.35, limbMetres], 8), gloves);
    left[2].add(ball([0.075, 0.085, 0.085], 8), gloves);
    for (const [index, joint] of right.entries()) joint.mirror(left[index]);
  }

  #addLegs(): void {
    const { suit, boots = INK, limbMetres = 0.066 } = this.build;
    const [left, right] = [1, -1].map((side) => {
      const name = side > 0 ? 'left' : 'right';
      const thigh = this.hips.child(`thigh_${name}`, { at: [0.115 * side, 0.01, 0.04] });
      return [thigh, thigh.child(`shin_${name}`, { at: [0, 0, 0.21] })];
    });
    const thick = limbMetres * 1.3;
    left[0].add(ball([thick * 1.15, thick * 1.1, 0.19], 8), suit, { at: [0, 0, 0.08] });
    left[1].add(rod([0, 0, -0.02], [0, -0.02, 0.17], [thick * 0.9, limbMetres], 8), suit);
    left[1].add(ball([0.08, 0.115, 0.07], 8, 2.6), boots, { at: [0, 0.005, 0.2] });
    for (const [index, joint] of right.entries()) joint.mirror(left[index]);
  }
}

export const FUR = fur();
