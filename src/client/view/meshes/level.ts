import { Box3, type Matrix4, Vector3 } from 'three';
import { addTo } from '../../../base/math/index.ts';
import type { MeshModel, Shape } from '../../../game/track/index.ts';
import { CulledMesh, type TriangleCell } from '../render/culled-mesh.ts';
import { cellKey } from '../render/culler.ts';
import { frameMatrix } from '../render/model.ts';
import { type BatchedPart, batchesOf, geometryOf, indicesWithin, usefulErrors } from './batches.ts';
import type { MeshMaterials } from './mesh-materials.ts';

const LEAST_CELL_METRES = 24;
/** A larger level gets larger cells, so that a frame has only so many to go through. */
const MOST_CELLS_ACROSS = 48;
const LEAST_ERROR_METRES = 0.01;
/** A level of detail is kept if it has at most this share of the triangles of the one before. */
const USEFUL_SHARE = 0.8;

/** Small parts share the cell that they stand in, and each large one is a cell by itself. */
function groupParts(parts: readonly BatchedPart[], leastCell: number): BatchedPart[][] {
  const [whole, point] = [new Box3(), new Vector3()];
  for (const { bounds } of parts) whole.union(bounds);
  const smallest = Math.max(leastCell, whole.getSize(point).length() / MOST_CELLS_ACROSS);
  const groups = new Map<string, BatchedPart[]>();
  for (const part of parts) {
    const { x, z } = part.bounds.getCenter(point);
    const key =
      part.diameter > smallest ? `part ${part.firstVertex}` : String(cellKey(x, z, smallest));
    addTo(groups, key, part);
  }
  return [...groups.values()];
}

function cellOf(parts: readonly BatchedPart[], placement: Matrix4): TriangleCell {
  const scale = placement.getMaxScaleOnAxis();
  const bounds = new Box3();
  for (const part of parts) bounds.union(part.bounds);
  const levels = usefulErrors(parts, LEAST_ERROR_METRES / scale, USEFUL_SHARE).map((error) => {
    const indices = indicesWithin(parts, error);
    return { errorMetres: error * scale, triangles: indices.length / 3, indices };
  });
  return { bounds: bounds.applyMatrix4(placement), levels, level: 0, nearness: 'hidden' };
}

/** A level takes one draw call for each of its batches, however many parts and materials it has. */
export function buildLevel(
  { model, frame }: Shape & { readonly model: MeshModel },
  materials: MeshMaterials,
): CulledMesh[] {
  const placement = frameMatrix(frame);
  const leastCell = LEAST_CELL_METRES / placement.getMaxScaleOnAxis();
  return batchesOf(model).map((batch) => {
    const cells = groupParts(batch.parts, leastCell).map((parts) => cellOf(parts, placement));
    const { material, castsShadow, shadowMaterial } = materials.create(model.mesh, batch.kind);
    const mesh = new CulledMesh({ geometry: geometryOf(batch), cells }, material);
    mesh.applyMatrix4(placement);
    mesh.castShadow = castsShadow;
    mesh.receiveShadow = true;
    mesh.customDepthMaterial = shadowMaterial;
    // Smoke and sparks are nearly always in front of a level's water and glass.
    mesh.renderOrder = material.transparent ? -1 : 0;
    return mesh;
  });
}
