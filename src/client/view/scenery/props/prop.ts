import { CylinderGeometry, IcosahedronGeometry } from 'three';
import { type Model, shade, type Triple } from '../../render/model.ts';

export interface Prop {
  build(model: Model): void;
  /** It is large enough to be drawn beyond the near distance. */
  readonly seenFromAfar?: boolean;
  readonly castsShadow?: boolean;
  readonly motion?: 'flutters' | 'sways' | 'bobs';
  /** It darkens towards its foot, as foliage does. */
  readonly isLeafy?: boolean;
  /** It is left out at low quality. */
  readonly isDecoration?: boolean;
  /** It may stand in the sea. */
  readonly canStandInSea?: boolean;
}

export const BARK = '#8a5a3a';

/** A lump that is shaded as a sphere, however few faces it has. */
export function lump(model: Model, paint: string, at: Triple, radius: number, light = 1): void {
  const geometry = new IcosahedronGeometry(1, model.detailed ? 1 : 0);
  geometry.setAttribute('normal', geometry.attributes.position);
  const size = radius * (model.detailed ? 1 : 1.1);
  model.add(geometry, shade(paint, light), at, [at[0], at[2], 0], [size, size * 0.86, size]);
}

export function trunk(model: Model, heightMetres: number): void {
  const geometry = new CylinderGeometry(
    0.26,
    0.48,
    heightMetres + 1,
    model.detailed ? 6 : 3,
    1,
    true,
  );
  model.add(geometry, BARK, [0, heightMetres / 2 - 0.5, 0]);
}
