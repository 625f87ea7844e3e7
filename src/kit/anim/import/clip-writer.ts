import type { Accessor, Animation, Document, Node } from '@gltf-transform/core';

export type TrackPath = 'translation' | 'rotation' | 'scale';

const isSame = (a: readonly number[], b: readonly number[]): boolean =>
  a.every((value, index) => Math.abs(value - b[index]) < 1e-5 * Math.max(1, Math.abs(value)));

/** Adds evenly spaced keys to the clip of this name, which it makes if there is none. */
export class ClipWriter {
  readonly #document: Document;
  readonly #clip: Animation;
  readonly #seconds: number;
  readonly #timesByCount = new Map<number, Accessor>();

  constructor(document: Document, name: string, seconds: number) {
    const clips = document.getRoot().listAnimations();
    this.#document = document;
    this.#clip = clips.find((clip) => clip.getName() === name) ?? document.createAnimation(name);
    this.#seconds = seconds;
  }

  /** Leaves out a track that the clip has already, or that never leaves `rest`. */
  add(node: Node, path: TrackPath, keys: readonly number[][], rest?: readonly number[]): void {
    const isTaken = this.#clip
      .listChannels()
      .some((channel) => channel.getTargetNode() === node && channel.getTargetPath() === path);
    if (isTaken || (rest && keys.every((key) => isSame(key, rest)))) return;
    const kept = keys.every((key) => isSame(key, keys[0])) ? [keys[0], keys[0]] : keys;
    const sampler = this.#document
      .createAnimationSampler()
      .setInput(this.#times(kept.length))
      .setOutput(this.#accessor(kept.flat()).setType(path === 'rotation' ? 'VEC4' : 'VEC3'));
    const channel = this.#document.createAnimationChannel().setSampler(sampler);
    this.#clip.addSampler(sampler).addChannel(channel.setTargetNode(node).setTargetPath(path));
  }

  /** A clip without tracks is not valid glTF. */
  finish(): void {
    if (this.#clip.listChannels().length === 0) this.#clip.dispose();
  }

  #times(count: number): Accessor {
    const times =
      this.#timesByCount.get(count) ??
      this.#accessor(phases(count - 1).map((phase) => phase * this.#seconds));
    this.#timesByCount.set(count, times);
    return times;
  }

  #accessor(values: readonly number[]): Accessor {
    const buffer = this.#document.getRoot().listBuffers()[0] ?? this.#document.createBuffer();
    return this.#document.createAccessor('', buffer).setArray(new Float32Array(values));
  }
}

/** From 0 to 1, both included. */
export function phases(steps: number): number[] {
  return Array.from({ length: steps + 1 }, (_, step) => step / steps);
}
