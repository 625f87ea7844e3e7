// Makes the levels of detail of a prop or a mover.
import { Box3, BufferAttribute, Vector3 } from 'three';
import type { MeshModel, Model, PropName } from '../../../game/track/index.ts';
import { batchesOf, geometryOf, indicesWithin, usefulErrors } from '../meshes/batches.ts';
import type { MeshMaterials } from '../meshes/mesh-materials.ts';
import type { FieldModel } from '../render/instance-field.ts';
import type { Materials } from '../render/materials.ts';
import { boundsOf } from '../road/keep-out.ts';
import { propExtent, propPiece } from '../scenery/props/index.ts';

/** About how far a built-in prop's plain model is from its detailed one. */
const PLAIN_ERROR_METRES = 0.08;
/** A prop is left out once an error of this share of its size would not be noticed. */
const VANISHING_SHARE = 0.5;
const LEAST_ERROR_SHARE = 0.002;
/** Each level in view is a draw call, so it must have at most this share of the one before. */
const USEFUL_SHARE = 0.35;

const diameterOf = (box: Box3): number => box.getSize(new Vector3()).length();

function builtInModel(name: PropName, materials: Materials): FieldModel {
  const plain = propPiece(name, false, materials);
  const levels = [
    { error: PLAIN_ERROR_METRES, pieces: [plain] },
    { error: diameterOf(boundsOf(plain.geometry)) * VANISHING_SHARE, pieces: [] },
  ];
  if (materials.settings.detailed)
    levels.unshift({ error: 0, pieces: [propPiece(name, true, materials)] });
  return { extent: propExtent(name), levels };
}

function importedModel(model: MeshModel, materials: MeshMaterials): FieldModel {
  const batches = batchesOf(model);
  const paints = batches.map(({ kind }) => materials.create(model.mesh, kind));
  const parts = batches.flatMap((batch) => batch.parts);
  const extent = new Box3();
  for (const { bounds } of parts) extent.union(bounds);
  const errors = usefulErrors(parts, diameterOf(extent) * LEAST_ERROR_SHARE, USEFUL_SHARE);
  const levels = errors.map((error) => ({
    error,
    pieces: batches.flatMap((batch, index) => {
      const indices = new BufferAttribute(indicesWithin(batch.parts, error), 1);
      if (indices.count === 0) return [];
      return [{ ...paints[index], geometry: geometryOf(batch).setIndex(indices) }];
    }),
  }));
  return { extent, levels };
}

export function fieldModelOf(
  model: Model,
  materials: Materials,
  meshMaterials: MeshMaterials,
): FieldModel {
  return typeof model === 'string'
    ? builtInModel(model, materials)
    : importedModel(model, meshMaterials);
}
