import type { Box3, BufferGeometry } from 'three';
import { lerp } from '../../../../base/math/index.ts';
import type { Piece } from '../../render/instance-field.ts';
import type { Materials } from '../../render/materials.ts';
import { Model } from '../../render/model.ts';
import { boundsOf } from '../../road/keep-out.ts';
import { FURNITURE } from './furniture.ts';
import { PLANTS } from './plants.ts';
import type { Prop } from './prop.ts';
import { ROADSIDE } from './roadside.ts';
import { STONES } from './stones.ts';

export type { Prop };

export const PROPS = { ...PLANTS, ...STONES, ...ROADSIDE, ...FURNITURE };
export type PropName = keyof typeof PROPS;

/**
 * Bounds are widened by this for a flag's flutter, and for plain models that are a little larger
 * than detailed ones.
 */
const MARGIN_METRES = 1;
const LEAF_LIGHT = { foot: 0.5, top: 1.25 };

function darkenFoot(geometry: BufferGeometry): void {
  const { position, color } = geometry.attributes;
  const heightMetres = boundsOf(geometry).max.y;
  for (let index = 0; index < position.count; index++) {
    const share = Math.max(0, position.getY(index) / heightMetres);
    const light = lerp(LEAF_LIGHT.foot, LEAF_LIGHT.top, share);
    for (const part of [0, 1, 2])
      color.setComponent(index, part, color.getComponent(index, part) * light);
  }
}

export function propGeometry(name: PropName, detailed: boolean): BufferGeometry {
  const prop: Prop = PROPS[name];
  const model = new Model(detailed);
  prop.build(model);
  const geometry = model.toGeometry();
  if (prop.isLeafy) darkenFoot(geometry);
  return geometry;
}

export const propExtent = (name: PropName): Box3 =>
  boundsOf(propGeometry(name, true)).expandByScalar(MARGIN_METRES);

export function propPiece(name: PropName, detailed: boolean, materials: Materials): Piece {
  const { motion, castsShadow = false }: Prop = PROPS[name];
  return {
    geometry: propGeometry(name, detailed),
    material: materials.create(motion && { [motion]: true, twoSided: motion === 'flutters' }),
    castsShadow,
  };
}
