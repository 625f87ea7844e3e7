// Takes out of a model whatever the game would download and never use.
import type { Document, Material, Node, Property } from '@gltf-transform/core';
import type { PBRSpecularGlossiness } from '@gltf-transform/extensions';
import { InputError } from '../../../base/text/index.ts';
import { nodesUnder, sceneOf } from './parts.ts';
import { type Choices, listed, type Note } from './report.ts';

const KEPT_EXTENSIONS = [
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_materials_emissive_strength',
  'KHR_mesh_quantization',
  'KHR_texture_transform',
];

export function leaveOut(nodes: readonly Node[], why: string, { keep = [] }: Choices): Note[] {
  const spare = nodes.filter((node) => !keep.includes(node.getName()));
  if (spare.length === 0) return [];
  for (const node of spare) node.setMesh(null).setSkin(null);
  const message = `${listed(spare.map((node) => node.getName()))} (${why})`;
  return [{ kind: 'changed', topic: 'hidden', message, flag: '--keep' }];
}

function keepWhatIsDrawn(material: Material): void {
  const older = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  if (older) {
    material
      .setBaseColorFactor(older.getDiffuseFactor())
      .setBaseColorTexture(older.getDiffuseTexture());
  }
  // These factors only scale a map, and without it they would make the whole model dull metal.
  if (older || material.getMetallicRoughnessTexture())
    material.setMetallicFactor(0).setRoughnessFactor(0.6);
  if (material.getEmissiveFactor().every((share) => share === 0)) material.setEmissiveTexture(null);
  material.setNormalTexture(null).setOcclusionTexture(null).setMetallicRoughnessTexture(null);
}

function disposeUnused(properties: readonly Property[]): void {
  for (const property of properties) {
    if (property.listParents().every(({ propertyType }) => propertyType === 'Root'))
      property.dispose();
  }
}

/** Takes out the meshes, data, materials and textures that nothing uses any more. */
export function disposeLeftovers(document: Document): void {
  const root = document.getRoot();
  disposeUnused([...root.listMeshes(), ...root.listSkins()]);
  const primitives = root.listMeshes().flatMap((mesh) => mesh.listPrimitives());
  // Disposing of a mesh or a clip leaves its insides holding on to their data.
  const samplers = root.listAnimations().flatMap((clip) => clip.listSamplers());
  const users = new Set<Property>([...primitives, ...samplers, ...root.listSkins()]);
  for (const each of [...root.listAccessors(), ...root.listMaterials()])
    if (!each.listParents().some((parent) => users.has(parent))) each.dispose();
  disposeUnused(root.listTextures());
}

export function tidy(document: Document): Note[] {
  const root = document.getRoot();
  const scene = sceneOf(document);
  const shown = new Set<Property>([scene, ...nodesUnder(scene)]);
  root.setDefaultScene(scene);
  for (const each of [...root.listScenes(), ...root.listNodes(), ...root.listCameras()])
    if (!shown.has(each)) each.dispose();
  for (const node of root.listNodes()) node.setWeights([]);
  const dropped: string[] = [];
  const textureCount = root.listTextures().length;
  for (const material of root.listMaterials()) keepWhatIsDrawn(material);
  for (const extension of root.listExtensionsUsed()) {
    if (KEPT_EXTENSIONS.includes(extension.extensionName)) continue;
    dropped.push(extension.extensionName);
    extension.dispose();
  }
  disposeUnused(root.listMeshes());
  const primitives = root.listMeshes().flatMap((mesh) => mesh.setWeights([]).listPrimitives());
  const targets = primitives.flatMap((primitive) => primitive.listTargets());
  for (const target of targets) target.dispose();
  for (const primitive of primitives) primitive.setAttribute('TANGENT', null);
  disposeLeftovers(document);
  if (root.listTextures().some((texture) => texture.getMimeType() === 'image/ktx2'))
    throw new InputError('the game cannot show KTX2 textures; export the model with PNG or JPEG');

  const spareTextures = textureCount - root.listTextures().length;
  if (spareTextures > 0)
    dropped.push(`${spareTextures} of its textures (only base colour and emissive ones are drawn)`);
  if (targets.length > 0) dropped.push('morph targets');
  return dropped.length > 0
    ? [{ kind: 'changed', topic: 'dropped', message: dropped.join(', ') }]
    : [];
}
