import { Color, Group, type ShaderMaterial } from 'three';
import type { Item } from '../../race/index.ts';
import type { Materials } from '../render/materials.ts';
import { Model } from '../render/model.ts';
import { Batch } from './batch.ts';
import { glassMaterial } from './glass.ts';

const colours = new WeakMap<Item, Color>();

export function colourOf(item: Item): Color {
  const colour = colours.get(item) ?? new Color(item.colour);
  colours.set(item, colour);
  return colour;
}

/** `glass` is a closed solid, and `film` a surface seen from both sides. */
export type Finish = 'lit' | 'unlit' | 'glass' | 'film';

/** Makes batches, and empties them all at the start of a frame. */
export class Stock extends Group {
  readonly #batches: Batch[] = [];
  readonly #finishes: Readonly<Record<Finish, ShaderMaterial>>;
  readonly #detailed: boolean;

  constructor(materials: Materials) {
    super();
    this.#detailed = materials.settings.detailed;
    this.#finishes = {
      lit: materials.create({ glossy: true, dissolves: true }),
      unlit: materials.create({ unlit: true, dissolves: true }),
      glass: glassMaterial(false),
      film: glassMaterial(true),
    };
  }

  batch(build: (model: Model) => void, finish: Finish, capacity: number): Batch {
    const model = new Model(this.#detailed);
    build(model);
    // An empty batch stays visible: it costs no draw call, and its shader is ready when needed.
    const batch = new Batch(model.toGeometry(), this.#finishes[finish], capacity);
    batch.castShadow = finish === 'lit';
    this.#batches.push(batch);
    this.add(batch);
    return batch;
  }

  empty(): void {
    for (const batch of this.#batches) batch.count = 0;
  }
}
