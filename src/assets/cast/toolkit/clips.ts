import type { Document, Node } from '@gltf-transform/core';
import { Quaternion } from 'three';
import { ClipWriter, type TrackPath } from '../../../kit/anim/import/index.ts';
import { rotationOf, spread, type Triple } from './space.ts';

/** Values spread evenly over the clip, or a function of the share of it that has played. */
export type Keys = readonly Triple[] | ((phase: number) => Triple);

/** How a joint differs from its rest pose. It turns about its own axes, in degrees. */
export interface Motion {
  readonly move?: Keys;
  readonly turn?: Keys;
  readonly scale?: Keys;
}

export interface Clip {
  readonly name: string;
  readonly seconds: number;
  /** By the name of the joint. */
  readonly motions: Readonly<Record<string, Motion>>;
  /** How many keys a function is sampled at. 17 unless given. */
  readonly samples?: number;
}

/** A sine that makes whole `cycles` as the phase goes from 0 to 1. */
export function wave(phase: number, cycles = 1, offset = 0): number {
  return Math.sin((phase * cycles + offset) * 2 * Math.PI);
}

export function writeClip(document: Document, clip: Clip): void {
  const root = document.getRoot();
  const writer = new ClipWriter(document, clip.name, clip.seconds);
  const channel = (
    node: Node,
    path: TrackPath,
    keys: Keys | undefined,
    posed: (key: Triple) => number[],
  ): void => {
    if (keys === undefined) return;
    const given = typeof keys === 'function' ? spread(0, 1, clip.samples ?? 17).map(keys) : keys;
    writer.add(node, path, given.map(posed));
  };

  for (const [name, { move, turn, scale }] of Object.entries(clip.motions)) {
    const node = root.listNodes().find((each) => each.getName() === name);
    if (node === undefined) throw new Error(`The clip ${clip.name} moves no joint called ${name}.`);
    channel(node, 'translation', move, (key) => node.getTranslation().map((at, i) => at + key[i]));
    channel(node, 'scale', scale, (key) => node.getScale().map((size, i) => size * key[i]));
    channel(node, 'rotation', turn, (key) =>
      new Quaternion(...node.getRotation()).multiply(rotationOf(key)).toArray(),
    );
  }
}
