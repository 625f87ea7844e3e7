import type { Model, Triple } from '../render/model.ts';

/** A large model that stands beside the road and faces it. */
export interface Landmark {
  /** The radius of the ground that it needs to itself. */
  readonly radiusMetres: number;
  /** The distance from the edge of the road to its centre. */
  readonly asideMetres: number;
  /** It may stand in the sea. */
  readonly canStandInSea?: boolean;
  build(model: Model): void;
  /** A part that turns about the forward axis through `at`. */
  readonly rotor?: { readonly at: Triple; build(model: Model): void };
}
