import { Color, Group, type ShaderMaterial } from 'three';
import type { ItemLook } from '../../../game/play/index.ts';
import { Model } from '../render/model.ts';
import { Batch } from './batch.ts';
import { glassMaterial } from './glass.ts';
import { outlinedMaterial, withOutline } from './outlined.ts';

const colours = new WeakMap<ItemLook, Color>();

export function colourOf(item: ItemLook): Color {
  const colour = colours.get(item) ?? new Color(item.colour);
  colours.set(item, colour);
  return colour;
}

/** `glass` is for a closed solid, and `twoSidedGlass` is for a surface seen from both sides. */
export type Finish = 'outlined' | 'glass' | 'twoSidedGlass';

/** Makes batches, and empties them all at the start of a frame. */
export class BatchGroup extends Group {
  readonly #batches: Batch[] = [];
  readonly #finishes: Readonly<Record<Finish, ShaderMaterial>> = {
    outlined: outlinedMaterial(),
    glass: glassMaterial(false),
    twoSidedGlass: glassMaterial(true),
  };
  readonly detailed: boolean;

  constructor(detailed: boolean) {
    super();
    this.detailed = detailed;
  }

  batch(build: (model: Model) => void, finish: Finish | ShaderMaterial, capacity: number): Batch {
    const model = new Model(this.detailed);
    build(model);
    const geometry = finish === 'outlined' ? withOutline(model.toGeometry()) : model.toGeometry();
    const material = typeof finish === 'string' ? this.#finishes[finish] : finish;
    // An empty batch stays visible: it costs no draw call, and its shader is ready when needed.
    const batch = new Batch(geometry, material, capacity);
    this.#batches.push(batch);
    this.add(batch);
    return batch;
  }

  empty(): void {
    for (const batch of this.#batches) batch.count = 0;
  }
}
