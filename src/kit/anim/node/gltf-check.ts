// The library trusts its input, so a model is checked before it is decoded, and again after.
import type { Document, Primitive } from '@gltf-transform/core';
import { totalsBy } from '../../../base/math/index.ts';
import { damaged } from './gltf-container.ts';
import { COMPONENT_BYTES, COMPONENTS, type Gltf, LIMITS, tooLarge } from './gltf-schema.ts';

const VALUE_TYPES: Readonly<Record<string, string>> = {
  translation: 'VEC3',
  rotation: 'VEC4',
  scale: 'VEC3',
};

function entry<Entry>(list: readonly Entry[], index: number, kind: string): Entry {
  if (index >= list.length) throw damaged(`it refers to ${kind} ${index}, which is not there`);
  return list[index];
}

function checkData({ accessors, buffers, bufferViews, images }: Gltf): void {
  let decodedBytes = 0;
  for (const [index, view] of bufferViews.entries()) {
    if (view.byteOffset + view.byteLength > entry(buffers, view.buffer, 'buffer').byteLength)
      throw damaged(`buffer view ${index} runs past the end of its buffer`);
    const packed = Object(view.extensions).EXT_meshopt_compression;
    if (packed) decodedBytes += Math.abs(Number(packed.count) * Number(packed.byteStride));
  }
  for (const { bufferView } of images) {
    if (bufferView !== undefined)
      decodedBytes += entry(bufferViews, bufferView, 'buffer view').byteLength;
  }
  for (const [index, accessor] of accessors.entries()) {
    const checkFit = (
      at: typeof accessor | { bufferView: number; byteOffset: number },
      count: number,
      bytes: number,
    ): void => {
      if (at.bufferView === undefined) return;
      const { byteStride, byteLength } = entry(bufferViews, at.bufferView, 'buffer view');
      if (at.byteOffset + (count - 1) * (byteStride || bytes) + bytes > byteLength)
        throw damaged(`accessor ${index} declares ${count} elements, more than its data holds`);
    };
    const { count, sparse } = accessor;
    const elementBytes = COMPONENTS[accessor.type] * COMPONENT_BYTES[accessor.componentType];
    decodedBytes += (count + (sparse?.count ?? 0)) * elementBytes;
    checkFit(accessor, count, elementBytes);
    if (sparse === undefined) continue;
    checkFit(sparse.indices, sparse.count, COMPONENT_BYTES[sparse.indices.componentType]);
    checkFit(sparse.values, sparse.count, elementBytes);
  }
  if (!(decodedBytes <= LIMITS.decodedBytes)) {
    const size = `${Math.round(decodedBytes / 1e6)} MB of data when decoded`;
    throw tooLarge(size, `${LIMITS.decodedBytes / 1e6} MB`, 'simplify it');
  }
}

function checkTree({ nodes, scenes, scene, skins }: Gltf): void {
  if (nodes.length > LIMITS.nodes)
    throw tooLarge(`${nodes.length} nodes`, LIMITS.nodes, 'join its parts');
  const parents = new Map<number, number>();
  for (const [index, { children, skin }] of nodes.entries()) {
    if (skin !== undefined) entry(skins, skin, 'skin');
    for (const child of children) {
      entry(nodes, child, 'node');
      if (parents.has(child)) throw damaged(`node ${child} has two parents`);
      parents.set(child, index);
    }
  }
  for (const index of nodes.keys()) {
    let depth = 0;
    for (let above = parents.get(index); above !== undefined; above = parents.get(above)) {
      if (above === index) throw damaged(`node ${index} is its own ancestor`);
      if (++depth > LIMITS.depth)
        throw tooLarge('nodes nested too deeply', LIMITS.depth, 'flatten its hierarchy');
    }
  }
  if (scene !== undefined) entry(scenes, scene, 'scene');
  for (const { nodes: tops } of scenes) for (const top of tops) entry(nodes, top, 'node');
  for (const { joints } of skins) for (const joint of joints) entry(nodes, joint, 'node');
}

function checkTriangles(triangles: number, heaviest: () => string): void {
  if (triangles <= LIMITS.triangles) return;
  const count = Math.round(triangles).toLocaleString('en');
  throw tooLarge(
    `${count} triangles`,
    LIMITS.triangles,
    `decimate it, starting with ${heaviest()}`,
  );
}

function checkMeshes({ accessors, materials, meshes, nodes, skins }: Gltf): void {
  const accessorAt = (index: number): Gltf['accessors'][number] =>
    entry(accessors, index, 'accessor');
  const triangles = meshes.map(({ primitives }) => {
    let sum = 0;
    for (const { attributes, indices, material, mode = 4, targets = [] } of primitives) {
      if (material !== undefined) entry(materials, material, 'material');
      const counts = [attributes, ...targets]
        .flatMap(Object.values)
        .map((at) => accessorAt(at).count);
      if (new Set(counts).size > 1) throw damaged("a mesh's attributes differ in length");
      if (attributes.POSITION !== undefined && accessorAt(attributes.POSITION).type !== 'VEC3')
        throw damaged("a mesh's positions do not have three coordinates");
      const corners = indices === undefined ? (counts[0] ?? 0) : accessorAt(indices).count;
      sum += mode === 4 ? corners / 3 : corners;
    }
    return sum;
  });
  const drawn = nodes.map(({ mesh }) => (mesh === undefined ? 0 : entry(triangles, mesh, 'mesh')));
  checkTriangles(
    drawn.reduce((sum, count) => sum + count, 0),
    () => {
      const totals = totalsBy(
        nodes.keys(),
        (node) => nodes[node].mesh ?? -1,
        (node) => drawn[node],
      );
      return [...totals]
        .filter(([, count]) => count > 0)
        .sort((first, second) => second[1] - first[1])
        .slice(0, 3)
        .map(([mesh, count]) => {
          const name = nodes.find((node) => node.mesh === mesh)?.name ?? meshes[mesh].name ?? mesh;
          return `"${name}" (${Math.round(count).toLocaleString('en')})`;
        })
        .join(', ');
    },
  );
  for (const { joints, inverseBindMatrices } of skins) {
    if (inverseBindMatrices === undefined) continue;
    const { type, count } = accessorAt(inverseBindMatrices);
    if (type !== 'MAT4' || count < joints.length) throw damaged('a skin lacks bind matrices');
  }
}

function checkClips({ accessors, animations, nodes }: Gltf): void {
  for (const [index, { name = index, samplers, channels }] of animations.entries()) {
    for (const { sampler, target } of channels) {
      const { input, output, interpolation } = entry(samplers, sampler, 'sampler');
      const [times, values] = [input, output].map((at) => entry(accessors, at, 'accessor'));
      if (target.node !== undefined) entry(nodes, target.node, 'node');
      if (!Object.hasOwn(VALUE_TYPES, target.path)) continue;
      const wanted = times.count * (interpolation === 'CUBICSPLINE' ? 3 : 1);
      if (wanted === 0 || values.count !== wanted || values.type !== VALUE_TYPES[target.path])
        throw damaged(`the keys of clip "${name}" do not match their times`);
    }
  }
}

export function checkDeclared(gltf: Gltf): void {
  checkData(gltf);
  checkTree(gltf);
  checkMeshes(gltf);
  checkClips(gltf);
}

function largestIndex(primitive: Primitive): number {
  let largest = -1;
  for (const index of primitive.getIndices()?.getArray() ?? []) largest = Math.max(largest, index);
  return largest;
}

export function checkDecoded(document: Document): void {
  const root = document.getRoot();
  for (const [index, accessor] of root.listAccessors().entries()) {
    const values = accessor.getArray();
    if (values instanceof Float32Array && !values.every(Number.isFinite))
      throw damaged(`accessor ${index} holds NaN or an infinite number`);
  }
  let triangles = 0;
  for (const node of root.listNodes()) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      // Draco's streams have lengths of their own, whatever was declared.
      triangles += (primitive.getIndices()?.getCount() ?? 0) / 3;
      checkTriangles(triangles, () => `"${node.getName()}"`);
      const vertices = primitive.getAttribute('POSITION')?.getCount() ?? Infinity;
      if (largestIndex(primitive) >= vertices)
        throw damaged(`the mesh of "${node.getName()}" uses a vertex that it does not have`);
    }
  }
}
