import type { BufferGeometry } from 'three';
import { lerp } from '../../../../base/math/index.ts';
import { Model } from '../../render/model.ts';
import { boundsOf } from '../../road/keep-out.ts';
import { PLANTS } from './plants.ts';
import type { Prop } from './prop.ts';
import { ROADSIDE } from './roadside.ts';
import { STONES } from './stones.ts';

export type { Prop };

export const PROPS = { ...PLANTS, ...STONES, ...ROADSIDE };
export type PropName = keyof typeof PROPS;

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
