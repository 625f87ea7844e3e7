import {
  Box3,
  type BufferAttribute,
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  Vector3,
} from 'three';
import { type Culler, cellKey, classifyCells, type Nearness } from '../render/culler.ts';
import type { Materials } from '../render/materials.ts';
import { boundsOf } from '../road/keep-out.ts';
import type { Placed } from './ground-spots.ts';
import { PROPS, type Prop, type PropName, propGeometry } from './props/index.ts';

const CELL_METRES = 40;
/**
 * Bounds are widened by this for a flag's flutter, and for plain models that are a little larger
 * than detailed ones.
 */
const MARGIN_METRES = 1;

const [point, colour] = [new Vector3(), new Color()];

interface Cell {
  readonly bounds: Box3;
  readonly matrices: Float32Array;
  readonly tints: Float32Array;
  nearness: Nearness;
}

export function placementMatrix({ position, headingRadians, scale }: Placed<string>): Matrix4 {
  return new Matrix4()
    .makeRotationY(headingRadians)
    .scale(point.setScalar(scale))
    .setPosition(position.x, position.y, position.z);
}

function createCell(members: readonly Placed<PropName>[], extent: Box3): Cell {
  const bounds = new Box3();
  const matrices = new Float32Array(members.length * 16);
  const tints = new Float32Array(members.length * 3);
  members.forEach((member, index) => {
    const matrix = placementMatrix(member);
    bounds.union(extent.clone().applyMatrix4(matrix));
    matrix.toArray(matrices, index * 16);
    colour.set(member.tint).toArray(tints, index * 3);
  });
  return { bounds, matrices, tints, nearness: 'hidden' };
}

function upload(attribute: BufferAttribute, items: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, items * attribute.itemSize);
  attribute.needsUpdate = true;
}

/** Draws every copy of one prop: near ones in one draw call, and plainer far ones in another. */
export class PropField extends Group {
  readonly #cells: Cell[];
  readonly #levels: { nearness: Nearness; mesh: InstancedMesh; tints: BufferAttribute }[];

  constructor(name: PropName, copies: readonly Placed<PropName>[], materials: Materials) {
    super();
    const prop: Prop = PROPS[name];
    const groups = new Map<number, Placed<PropName>[]>();
    for (const copy of copies) {
      const key = cellKey(copy.position.x, copy.position.z, CELL_METRES);
      if (!groups.get(key)?.push(copy)) groups.set(key, [copy]);
    }
    // A crowd is small, and would look wrong with gaps in it.
    const isCrowd = name === 'dais' || prop.motion === 'bobs';
    const extent = boundsOf(propGeometry(name, true)).expandByScalar(MARGIN_METRES);
    this.#cells = [...groups.values()].map((members) =>
      createCell(members.slice(0, isCrowd ? undefined : materials.settings.propsPerCell), extent),
    );
    const { motion, castsShadow = false } = prop;
    const material = materials.create(
      motion && { [motion]: true, twoSided: motion === 'flutters' },
    );
    const levels: Nearness[] = prop.seenFromAfar ? ['near', 'far'] : ['near'];
    this.#levels = levels.map((nearness) => {
      const isNear = nearness === 'near';
      const isRound = isNear && (materials.settings.detailed || castsShadow);
      const mesh = new InstancedMesh(propGeometry(name, isRound), material, copies.length);
      const tints = new InstancedBufferAttribute(new Float32Array(copies.length * 3), 3);
      mesh.instanceColor = tints.setUsage(DynamicDrawUsage);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      mesh.castShadow = isNear && castsShadow;
      mesh.frustumCulled = false;
      mesh.visible = false;
      this.add(mesh);
      return { nearness, mesh, tints };
    });
  }

  cull(culler: Culler): void {
    if (!classifyCells(culler, this.#cells)) return;
    for (const { nearness, mesh, tints } of this.#levels) {
      mesh.count = 0;
      for (const cell of this.#cells) {
        if (cell.nearness !== nearness) continue;
        mesh.instanceMatrix.array.set(cell.matrices, mesh.count * 16);
        tints.array.set(cell.tints, mesh.count * 3);
        mesh.count += cell.tints.length / 3;
      }
      mesh.visible = mesh.count > 0;
      upload(mesh.instanceMatrix, mesh.count);
      upload(tints, mesh.count);
    }
  }
}
