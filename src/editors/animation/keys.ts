// A model's keyframes, read from its GLB and written back. It is fetched when the Clips view opens.

import { type AnimationChannel, type Document, WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { Euler, MathUtils, Quaternion } from 'three';
import { clipNameOf } from '../../anim/index.ts';

export interface Key {
  readonly seconds: number;
  /** A rotation is in degrees, about X, then Y, then Z. */
  readonly value: readonly number[];
}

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

export async function readKeys(glb: Uint8Array, clip: string): Promise<Channel[]> {
  return channelsIn(await io.readBinary(glb), clip).map((channel) => {
    const [times, values] = [channel.getSampler()?.getInput(), channel.getSampler()?.getOutput()];
    const isRotation = channel.getTargetPath() === 'rotation';
    const keys = Array.from({ length: times?.getCount() ?? 0 }, (_, key) => {
      const stored = values?.getElement(elementOf(channel, key), [] as number[]) ?? [];
      const { x, y, z } = isRotation
        ? new Euler().setFromQuaternion(new Quaternion().fromArray(stored))
        : new Euler();
      const value = isRotation ? [x, y, z].map(MathUtils.radToDeg) : stored;
      return {
        seconds: times?.getScalar(key) ?? 0,
        value: value.map((part) => Number(part.toFixed(isRotation ? 1 : 3))),
      };
    });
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
  { seconds, value }: Partial<Key>,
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
  if (seconds !== undefined) times.setScalar(key, seconds);
  if (value && channel.getTargetPath() === 'rotation') {
    const [x, y, z] = value.map(MathUtils.degToRad);
    const turn = new Quaternion().setFromEuler(new Euler(x, y, z));
    const sign =
      turn.dot(new Quaternion().fromArray(values.getElement(elementOf(channel, key), []))) < 0
        ? -1
        : 1;
    values.setElement(
      elementOf(channel, key),
      turn.toArray().map((part) => part * sign),
    );
  } else if (value) values.setElement(elementOf(channel, key), [...value]);
  return io.writeBinary(document);
}
