import type { Node, vec3 } from '@gltf-transform/core';
import { clamp } from '../../math/index.ts';
import { boxOfParts, lineOf, type Part } from './parts.ts';
import { aimBone, turnBone, worldPlace } from './pose.ts';
import { directionBy, dot, lengthOf, minus, plus, pointBy, times, undoing, unit } from './space.ts';

const STEERING_WHEEL = { radiusMetres: 0.15, heightMetres: 0.36, aheadMetres: 0.4 };
const LIMBS = { arm: ['upper_arm', 'forearm', 'hand'], leg: ['thigh', 'shin'] };

export type Bones = ReadonlyMap<string, Node>;

/** Moves an upright driver by the roles of its bones. A bone that it lacks is passed over. */
export class Puppet {
  readonly #bones: Bones;
  /** Where each limb's last bone ends, in its own space. */
  readonly #tips = new Map<Node, vec3>();
  /** The names that the model gives to +X and -X. A mirrored model has them the other way round. */
  readonly #sideNames: readonly string[];

  /** The parts must have been baked in the pose that the model is in. */
  constructor(bones: Bones, parts: readonly Part[]) {
    this.#bones = bones;
    for (const bone of bones.values()) {
      const own = parts.filter(({ owner }) => lineOf(owner).includes(bone));
      if (own.length === 0) continue;
      const toMiddle = minus(boxOfParts(own).centre, worldPlace(bone));
      this.#tips.set(bone, directionBy(undoing(bone.getWorldMatrix()), times(toMiddle, 2)));
    }
    const xOf = (role: string): number => {
      const bone = bones.get(role);
      return bone ? worldPlace(bone)[0] : boxOfParts(parts).centre[0];
    };
    const isSwapped = xOf('upper_arm_left') < xOf('upper_arm_right');
    this.#sideNames = isSwapped ? ['right', 'left'] : ['left', 'right'];
  }

  turn(role: string, axis: vec3, radians: number): void {
    turnBone(this.#bones.get(role), axis, radians);
  }

  /** Side 1 is the left. The directions are the left limb's, and are mirrored for the right. */
  aim(limb: keyof typeof LIMBS, side: number, upper: vec3, lower: vec3 = upper): void {
    const chain = this.#chain(limb, side);
    for (const [index, [x, y, z]] of [upper, lower].slice(0, chain.length).entries())
      aimBone(chain[index], this.#tip(chain, index), [x * side, y, z]);
  }

  /** Puts both hands on the steering wheel, or as near as they reach. Left is positive. */
  holdWheel(radians: number): void {
    const { radiusMetres, heightMetres, aheadMetres } = STEERING_WHEEL;
    for (const side of [1, -1]) {
      const [x, y] = [Math.cos(radians), -Math.sin(radians)].map(
        (share) => share * side * radiusMetres,
      );
      this.#reach(side, [x, heightMetres + y, aheadMetres]);
    }
  }

  #reach(side: number, target: vec3): void {
    const chain = this.#chain('arm', side);
    if (chain.length === 0) return;
    const shoulder = worldPlace(chain[0]);
    const line = unit(minus(target, shoulder));
    if (chain.length === 1) {
      // Aimed right at the rim, a stiff arm would cut through the chest.
      aimBone(chain[0], this.#tip(chain, 0), [line[0] + side * 0.3, line[1], line[2]]);
      return;
    }
    const [upper, lower] = [0, 1].map((index) =>
      lengthOf(minus(this.#tip(chain, index), worldPlace(chain[index]))),
    );
    const distance = lengthOf(minus(target, shoulder));
    const cosine = clamp(
      (upper ** 2 + distance ** 2 - lower ** 2) / (2 * upper * distance || 1),
      -1,
      0.97,
    );
    const outAndDown: vec3 = [side * 0.8, -1, 0];
    const elbowWay = unit(minus(outAndDown, times(line, dot(outAndDown, line))));
    aimBone(
      chain[0],
      this.#tip(chain, 0),
      plus(times(line, cosine), times(elbowWay, Math.sqrt(1 - cosine ** 2))),
    );
    aimBone(chain[1], this.#tip(chain, 1), minus(target, worldPlace(chain[1])));
  }

  #chain(limb: keyof typeof LIMBS, side: number): Node[] {
    const name = this.#sideNames[side > 0 ? 0 : 1];
    return LIMBS[limb].flatMap((bone) => this.#bones.get(`${bone}_${name}`) ?? []);
  }

  #tip(chain: readonly Node[], index: number): vec3 {
    const bone = chain[index];
    // A shin ends at its foot, which has no role.
    const isShin = bone === this.#bones.get('shin_left') || bone === this.#bones.get('shin_right');
    const next = chain[index + 1] ?? (isShin ? bone.listChildren().at(0) : undefined);
    if (next && lengthOf(next.getTranslation()) > 0) return worldPlace(next);
    return pointBy(bone.getWorldMatrix(), this.#tips.get(bone) ?? [0, 0, 0]);
  }
}
