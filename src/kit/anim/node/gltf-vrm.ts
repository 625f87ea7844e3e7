// A VRM is a .glb of an avatar. What its extensions say is put in the terms of plain glTF.
import type { Accessor, Document } from '@gltf-transform/core';
import { ROLE_KEY } from '../generate/model.ts';
import type { Gltf } from './gltf-schema.ts';

/** `VRM` is version 0.x. Version 1.0 has `VRMC_vrm`, `VRMC_springBone` and others. */
const VRM_EXTENSION = /^VRM(?:C_.*)?$/;

/** Each is a field of the `meta`, a value of it, and what that forbids. "Ussage" is the format's. */
const TERMS: readonly (readonly [string, unknown, string])[] = [
  ['allowedUserName', 'OnlyAuthor', 'for its author only'],
  ['avatarPermission', 'onlyAuthor', 'for its author only'],
  ['allowedUserName', 'ExplicitlyLicensedPerson', 'for licensed people only'],
  ['avatarPermission', 'onlySeparatelyLicensedPerson', 'for licensed people only'],
  ['commercialUssageName', 'Disallow', 'no commercial use'],
  ['commercialUsage', 'personalNonProfit', 'no commercial use'],
  ['commercialUsage', 'personalProfit', 'no use by companies'],
  ['allowRedistribution', false, 'no redistribution'],
  ['modification', 'prohibited', 'no modification'],
  ['modification', 'allowModification', 'no redistribution once modified'],
  ['creditNotation', 'required', 'credit is required'],
];
/** What version 1.0 means by a field that is left out. */
const USUAL_TERMS = {
  avatarPermission: 'onlyAuthor',
  commercialUsage: 'personalNonProfit',
  allowRedistribution: false,
  modification: 'prohibited',
  creditNotation: 'required',
};

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => Object(value);
const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
const joined = (values: unknown[], separator: string): string =>
  values.filter((value) => typeof value === 'string' && value.trim()).join(separator);

export function isVrm(json: unknown): boolean {
  const { VRM, VRMC_vrm } = fieldsOf(fieldsOf(json).extensions);
  return Boolean(VRM ?? VRMC_vrm);
}

/**
 * Early exporters wrote -1 for an index that is absent, and morph targets that are not valid. The
 * targets are the avatar's expressions, which nothing here plays.
 */
export function mendVrm(json: unknown): void {
  const { nodes, meshes } = fieldsOf(json);
  const primitives = listOf(meshes).flatMap((mesh) => listOf(mesh.primitives));
  for (const primitive of primitives) delete primitive.targets;
  const attributes = primitives.map((primitive) => fieldsOf(primitive.attributes));
  for (const fields of [...listOf(nodes), ...primitives, ...attributes])
    for (const [key, value] of Object.entries(fields)) if (value === -1) delete fields[key];
}

function creditOf(meta: Fields): string {
  const authors = joined([meta.authors ?? meta.author].flat(), ', ');
  const work = joined([meta.name ?? meta.title, authors && `by ${authors}`], ' ');
  const licence = meta.licenseName === 'Other' ? undefined : meta.licenseName;
  const terms = TERMS.filter(([field, value]) => meta[field] === value).map(([, , text]) => text);
  const links = [meta.licenseUrl, meta.otherLicenseUrl, meta.otherPermissionUrl];
  const all = [work, meta.copyrightInformation, licence, ...terms, ...new Set(links)];
  return joined(all, '; ');
}

/** The humanoid table becomes its nodes' roles, and the author and terms become the copyright. */
export function translateVrm(gltf: Gltf): void {
  const { VRM, VRMC_vrm } = fieldsOf(gltf.extensions);
  const { humanoid, firstPerson, meta } = fieldsOf(VRMC_vrm ?? VRM);
  const { humanBones } = fieldsOf(humanoid);
  const table = VRMC_vrm
    ? Object.entries(fieldsOf(humanBones)).map(([bone, entry]) => [bone, fieldsOf(entry).node])
    : listOf(humanBones).map(({ bone, node }) => [bone, node]);
  for (const [bone, index] of table) {
    const node = typeof index === 'number' ? gltf.nodes[index] : undefined;
    if (node) node.extras = { ...fieldsOf(node.extras), [ROLE_KEY]: bone };
  }

  // These are headless copies of the body, for the wearer's own eyes.
  const copies = listOf(fieldsOf(firstPerson).meshAnnotations).filter(
    ({ type, firstPersonFlag }) =>
      type === 'firstPersonOnly' || firstPersonFlag === 'FirstPersonOnly',
  );
  const [nodes, meshes] = ['node', 'mesh'].map((key) => new Set(copies.map((copy) => copy[key])));
  for (const [index, node] of gltf.nodes.entries())
    if (nodes.has(index) || meshes.has(node.mesh ?? -1)) node.mesh = node.skin = undefined;

  const copyright = creditOf({ ...(VRMC_vrm ? USUAL_TERMS : {}), ...fieldsOf(meta) });
  if (copyright) gltf.asset = { ...fieldsOf(gltf.asset), copyright };
  gltf.extensionsRequired = gltf.extensionsRequired.filter((name) => !VRM_EXTENSION.test(name));
}

/**
 * In version 0.x all the primitives of a mesh share one list of vertices. Hair may have a hundred
 * primitives, and each would be posed and drawn with the vertices of them all.
 */
export function dropUnusedVertices(document: Document): void {
  const meshes = document.getRoot().listMeshes();
  for (const primitive of meshes.flatMap((mesh) => mesh.listPrimitives())) {
    const corners: number[] = [...(primitive.getIndices()?.getArray() ?? [])];
    const used = [...new Set(corners)];
    if (used.length === 0 || used.length === primitive.getAttribute('POSITION')?.getCount())
      continue;
    const numbers = new Map(used.map((vertex, index) => [vertex, index]));
    const indices = Uint32Array.from(corners, (corner) => numbers.get(corner) as number);
    primitive.setIndices(document.createAccessor().setArray(indices));
    for (const name of primitive.listSemantics()) {
      const all = primitive.getAttribute(name) as Accessor;
      const size = all.getElementSize();
      const values = all.getArray() as Float32Array<ArrayBuffer>;
      const kept = new (values.constructor as Float32ArrayConstructor)(used.length * size);
      for (const [index, vertex] of used.entries())
        kept.set(values.subarray(vertex * size, (vertex + 1) * size), index * size);
      primitive.setAttribute(name, all.clone().setArray(kept));
    }
  }
}
