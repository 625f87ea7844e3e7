import { Matrix4, Vector3 } from 'three';
import { groupByCell, InstanceField } from '../render/instance-field.ts';
import type { Materials } from '../render/materials.ts';
import type { Placed } from './ground-spots.ts';
import { PROPS, type Prop, type PropName, propExtent, propPiece } from './props/index.ts';

const CELL_METRES = 40;

const point = new Vector3();

export function placementMatrix({ position, headingRadians, scale }: Placed<string>): Matrix4 {
  return new Matrix4()
    .makeRotationY(headingRadians)
    .scale(point.setScalar(scale))
    .setPosition(position.x, position.y, position.z);
}

/** Draws a theme's copies of one prop: near ones in one draw call, and plainer far ones in another. */
export function buildPropField(
  name: PropName,
  placed: readonly Placed<PropName>[],
  materials: Materials,
): InstanceField {
  const { motion, castsShadow = false, seenFromAfar }: Prop = PROPS[name];
  const { detailed, propsPerCell } = materials.settings;
  // A crowd is small, and would look wrong with gaps in it.
  const isCrowd = name === 'dais' || motion === 'bobs';
  const copies = placed.map((each) => ({ matrix: placementMatrix(each), tint: each.tint }));
  const groups = groupByCell(copies, CELL_METRES).map((members) =>
    members.slice(0, isCrowd ? undefined : propsPerCell),
  );
  const near = [propPiece(name, detailed || castsShadow, materials)];
  const far = seenFromAfar ? [propPiece(name, false, materials)] : [];
  const levels = [near, far].map((pieces) => ({ error: 0, pieces }));
  const field = new InstanceField({ extent: propExtent(name), levels }, groups);
  field.coarsensFar = true;
  return field;
}
