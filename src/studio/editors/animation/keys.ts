// A model's keyframes, read from its GLB and written back. It is fetched when the Clips view opens.

import { type AnimationChannel, type Document, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { Euler, MathUtils, Quaternion } from 'three';
import { clipNameOf } from '../../../kit/anim/index.ts';

export interface Key {
  readonly seconds: number;
  /** A rotation is in degrees, about X, then Y, then Z. */
  readonly value: readonly number[];
}

/** A key's new time, or one new part of its value. */
export type KeyChange = { seconds: number } | { axis: number; part: number };

export interface Channel {
  readonly label: string;
  readonly isRotation: boolean;
  readonly keys: readonly Key[];
}

const io = new WebIO().registerExtensions(ALL_EXTENSIONS);

function channelsIn(document: Document, clip: string): AnimationChannel[] {
  const animation = document
    .getRoot()
    .listAnimations()
    .find((each, index) => clipNameOf(each, index) === clip);
  return (animation?.listChannels() ?? []).filter(
    (channel) => channel.getTargetPath() !== 'weights' && channel.getSampler(),
  );
}

/** A cubic spline keeps a tangent on either side of each value. */
const elementOf = (channel: AnimationChannel, key: number): number =>
  channel.getSampler()?.getInterpolation() === 'CUBICSPLINE' ? key * 3 + 1 : key;

/**
 * Many sets of angles give one rotation, and a quaternion does not say which was meant. So those
 * that were typed are noted in the channel's extras, by key.
 */
const TYPED_DEGREES = 'whirlkartDegrees';
/** Above the error of a quaternion that is stored in 16 bits. */
const SAME_ROTATION_RADIANS = 0.002;

function quaternionOf(degrees: readonly number[]): Quaternion {
  const [x, y, z] = degrees.map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z));
}

const storedAt = (channel: AnimationChannel, key: number): number[] =>
  channel.getSampler()?.getOutput()?.getElement(elementOf(channel, key), []) ?? [];

function degreesAt(channel: AnimationChannel, key: number): number[] {
  const stored = new Quaternion().fromArray(storedAt(channel, key)).normalize();
  const typed: unknown = Object(channel.getExtras()[TYPED_DEGREES])[key];
  // Another program may have changed the key since.
  if (Array.isArray(typed) && quaternionOf(typed).angleTo(stored) < SAME_ROTATION_RADIANS)
    return typed;
  const { x, y, z } = new Euler().setFromQuaternion(stored);
  return [x, y, z].map((radians) => Number(MathUtils.radToDeg(radians).toFixed(2)));
}

/** Without the digits that only come from its being stored in 32 bits. */
const tidied = (part: number): number => Number(Number(part.toPrecision(7)).toFixed(6));

export async function readKeys(glb: Uint8Array, clip: string): Promise<Channel[]> {
  return channelsIn(await io.readBinary(glb), clip).map((channel) => {
    const times = channel.getSampler()?.getInput();
    const isRotation = channel.getTargetPath() === 'rotation';
    const keys = Array.from({ length: times?.getCount() ?? 0 }, (_, key) => ({
      seconds: times?.getScalar(key) ?? 0,
      value: isRotation ? degreesAt(channel, key) : storedAt(channel, key).map(tidied),
    }));
    return {
      label: `${channel.getTargetNode()?.getName()}: ${channel.getTargetPath()}`,
      isRotation,
      keys,
    };
  });
}

export async function withKey(
  glb: Uint8Array,
  clip: string,
  channelIndex: number,
  key: number,
  change: KeyChange,
): Promise<Uint8Array> {
  const document = await io.readBinary(glb);
  const channel = channelsIn(document, clip)[channelIndex];
  const sampler = channel.getSampler();
  // Other channels may share the numbers.
  const [times, values] = [sampler?.getInput(), sampler?.getOutput()].map((accessor) =>
    accessor && accessor.listParents().length > 2 ? accessor.clone() : accessor,
  );
  if (!sampler || !times || !values) return glb;
  sampler.setInput(times).setOutput(values);
  const [element, stored] = [elementOf(channel, key), storedAt(channel, key)];
  if ('seconds' in change) times.setScalar(key, change.seconds);
  else if (channel.getTargetPath() === 'rotation') {
    const degrees = degreesAt(channel, key).with(change.axis, change.part);
    const turn = quaternionOf(degrees);
    const sign = turn.dot(new Quaternion().fromArray(stored)) < 0 ? -1 : 1;
    values.setElement(
      element,
      turn.toArray().map((part) => part * sign),
    );
    const extras = channel.getExtras();
    const typed = { ...Object(extras[TYPED_DEGREES]), [key]: degrees };
    channel.setExtras({ ...extras, [TYPED_DEGREES]: typed });
  } else values.setElement(element, stored.with(change.axis, change.part));
  return io.writeBinary(document);
}
