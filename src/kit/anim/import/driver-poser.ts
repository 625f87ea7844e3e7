import type { Node, vec3 } from '@gltf-transform/core';
import { clamp } from '../../../base/math/index.ts';
import { boxOfParts, nodesUnder, type Part, withAncestors, wordsOf } from './parts.ts';
import { aimBone, applyPose, mix, savePose, turnBone, worldPlace } from './pose.ts';
import {
  cross,
  directionBy,
  dot,
  lengthOf,
  mean,
  minus,
  plus,
  pointBy,
  times,
  undoing,
  unit,
  unitTurn,
} from './space.ts';

const STEERING_WHEEL = { radiusMetres: 0.15, heightMetres: 0.36, aheadMetres: 0.4 };
/** At each knuckle. */
const GRIP_RADIANS = 0.85;

/** 3ds Max calls the thumb finger 0. */
const THUMB_NAME = /thumb|finger 0/;
const FINGER_NAME = /^(?!.*(?:metacarpal|thumb|finger 0)).*(?:index|mid|ring|pinky|little|finger)/;

export const LIMBS = { arm: ['upper_arm', 'forearm', 'hand'], leg: ['thigh', 'shin', 'foot'] };
export const SIDES = ['left', 'right'];
export const sided = (bone: string): string[] => SIDES.map((side) => `${bone}_${side}`);

export type Bones = ReadonlyMap<string, Node>;

/** A share of a move, from 0 to 1, and the pose that it has reached by then. */
export type Key = readonly [at: number, pose: () => void];

const namedUnder = (top: Node | undefined, name: RegExp): Node[] =>
  (top ? nodesUnder(top) : []).filter((node) => name.test(wordsOf(node)));

/**
 * Poses an upright driver through the roles of its bones, and skips any bone that the model lacks.
 */
export class DriverPoser {
  readonly #bones: Bones;
  /** Where each limb's last bone ends, in its own space. */
  readonly #tips = new Map<Node, vec3>();
  /** The names that the model gives to +X and -X. A mirrored model has them the other way round. */
  readonly #sideNames: readonly string[];

  /** The parts must have been baked in the pose that the model is in. */
  constructor(bones: Bones, parts: readonly Part[]) {
    this.#bones = bones;
    for (const bone of bones.values()) {
      const own = parts.filter(({ owner }) => withAncestors(owner).includes(bone));
      if (own.length === 0) continue;
      const toMiddle = minus(boxOfParts(own).centre, worldPlace(bone));
      this.#tips.set(bone, directionBy(undoing(bone.getWorldMatrix()), times(toMiddle, 2)));
    }
    const xOf = (role: string): number => {
      const bone = bones.get(role);
      return bone ? worldPlace(bone)[0] : boxOfParts(parts).centre[0];
    };
    const isSwapped = xOf('upper_arm_left') < xOf('upper_arm_right');
    this.#sideNames = isSwapped ? SIDES.toReversed() : SIDES;
  }

  /** The side of the arm that the controller's throw plays on. */
  get throwingSide(): number {
    return this.#sideNames[0] === 'right' ? 1 : -1;
  }

  /** From the shoulder towards the hand, of the arm that the model gives this side's name. */
  wayOfArm(sideName: string): vec3 {
    const chain = this.#chain('arm', sideName === this.#sideNames[0] ? 1 : -1);
    if (chain.length === 0) return [0, 0, 0];
    return unit(minus(this.#tip(chain, Math.min(1, chain.length - 1)), worldPlace(chain[0])));
  }

  /** Mixes the keys on either side of `phase`. Each key's pose starts from the present one. */
  passThrough(phase: number, keys: readonly Key[]): void {
    const next = Math.max(
      1,
      keys.findIndex(([at]) => at >= phase),
    );
    const [[start, poseBefore], [end, poseAfter]] = [keys[next - 1], keys[next]];
    const present = savePose(this.#bones.values());
    poseBefore();
    const before = savePose(this.#bones.values());
    applyPose(present);
    poseAfter();
    const share = (phase - start) / (end - start);
    for (const [bone, { rotation }] of before)
      bone.setRotation(unitTurn(mix(rotation, bone.getRotation(), share, true)));
  }

  /** Curls fingers that were modelled straight. The thumb's side shows which way the palm faces. */
  closeHands(): void {
    for (const side of [1, -1]) {
      const wrist = this.#chain('arm', side).at(-1);
      const [thumbs, fingers] = [THUMB_NAME, FINGER_NAME].map((name) => namedUnder(wrist, name));
      if (!wrist || thumbs.length === 0 || fingers.length === 0) continue;
      const [along, thumbward] = [fingers, thumbs].map((nodes) =>
        unit(minus(mean(nodes.map(worldPlace)), worldPlace(wrist))),
      );
      const bends = fingers.flatMap((finger) => {
        const knuckle = fingers.find((other) => other === finger.getParentNode());
        return knuckle ? 1 - dot(unit(minus(worldPlace(finger), worldPlace(knuckle))), along) : [];
      });
      if (bends.filter((bend) => bend > 0.3).length > bends.length / 2) continue;
      const [index, little] = [/index/, /pinky|little/].map((name) =>
        namedUnder(wrist, name).at(0),
      );
      const across = index && little ? minus(worldPlace(index), worldPlace(little)) : thumbward;
      const palmward = times(cross(along, across), side);
      const axis = unit(cross(along, palmward));
      for (const finger of fingers)
        if (lengthOf(finger.getTranslation()) > 0) turnBone(finger, axis, GRIP_RADIANS);
    }
  }

  turn(role: string, axis: vec3, radians: number): void {
    turnBone(this.#bones.get(role), axis, radians);
  }

  /** Side 1 is the left. The directions are the left limb's, and are mirrored for the right. */
  aim(limb: keyof typeof LIMBS, side: number, upper: vec3, lower: vec3 = upper): void {
    const chain = this.#chain(limb, side);
    const feet = sided('foot').map((role) => this.#bones.get(role));
    for (const [index, [x, y, z]] of [upper, lower].slice(0, chain.length).entries())
      if (!feet.includes(chain[index]))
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
    const [upper, forearm] = [0, 1].map((index) =>
      lengthOf(minus(this.#tip(chain, index), worldPlace(chain[index]))),
    );
    // A hand that has fingers grips at its knuckles, so its wrist stops short of the rim.
    const knuckle = namedUnder(chain.at(2), FINGER_NAME).at(0);
    const palm = knuckle ? lengthOf(minus(worldPlace(knuckle), worldPlace(chain[2]))) : 0;
    const lower = forearm + Math.min(palm, forearm / 3);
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
    // A foot may have a name that is not known.
    const isShin = bone === this.#bones.get('shin_left') || bone === this.#bones.get('shin_right');
    const next = chain[index + 1] ?? (isShin ? bone.listChildren().at(0) : undefined);
    if (next && lengthOf(next.getTranslation()) > 0) return worldPlace(next);
    return pointBy(bone.getWorldMatrix(), this.#tips.get(bone) ?? [0, 0, 0]);
  }
}
