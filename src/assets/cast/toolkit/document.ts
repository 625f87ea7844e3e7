import {
  type Accessor,
  Document,
  type GLTF,
  type Material,
  type Mesh,
  type Node,
  type TypedArray,
} from '@gltf-transform/core';
import { KHRMeshQuantization } from '@gltf-transform/extensions';
import { Color } from 'three';
import { type Clip, writeClip } from './clips.ts';
import type { Facet } from './facets.ts';
import type { Joint } from './joint.ts';
import { FINISHES, type Look } from './looks.ts';
import { Shade } from './shade.ts';
import { ORIGIN, rotationOf, triple } from './space.ts';
import { weld } from './weld.ts';

export interface Finishing {
  /** The base colour of paint and fur, for viewers that know no roster. White unless given. */
  readonly colour?: string;
  readonly clips?: readonly Clip[];
}

/** A glTF document of a joint and all below it, with contact shading baked into its colours. */
export function toDocument(root: Joint, { colour = '#fff', clips = [] }: Finishing = {}): Document {
  const document = new Document();
  document.createBuffer();
  document.createExtension(KHRMeshQuantization).setRequired(true);
  const shared = new Shade(root.family().filter((joint) => !joint.rest.spins));

  const nodeOf = (joint: Joint): Node => {
    const { at = ORIGIN, turn = ORIGIN, scale = 1, spins } = joint.rest;
    const node = document
      .createNode(joint.name)
      .setTranslation([...at])
      .setRotation(rotationOf(turn).toArray())
      .setScale([...triple(scale)]);
    if (joint.facets.length > 0) {
      node.setMesh(meshOf(document, joint, spins ? new Shade([joint]) : shared, colour));
    }
    for (const child of joint.children) node.addChild(nodeOf(child));
    return node;
  };

  document.getRoot().setDefaultScene(document.createScene().addChild(nodeOf(root)));
  for (const clip of clips) writeClip(document, clip);
  return document;
}

function meshOf(document: Document, joint: Joint, shade: Shade, colour: string): Mesh {
  const accessor = (type: GLTF.AccessorType, array: TypedArray): Accessor =>
    document
      .createAccessor()
      .setType(type)
      .setArray(array)
      .setBuffer(document.getRoot().listBuffers()[0]);

  const groups = new Map<Material, Facet[]>();
  const materials = new Map<Look, Material>();
  for (const facet of joint.facets) {
    const material = materials.get(facet.look) ?? materialOf(document, facet.look, colour);
    const group = groups.get(material) ?? [];
    group.push(facet);
    materials.set(facet.look, material);
    groups.set(material, group);
  }

  // Unnamed, since loaders would take a mesh with its node's name for a second such node.
  const mesh = document.createMesh();
  for (const [material, facets] of groups) {
    const { positions, normals, colours, indices } = weld(facets, (at) => shade.lightAt(at, joint));
    if (indices.length === 0) continue;
    const primitive = document
      .createPrimitive()
      .setMaterial(material)
      .setIndices(accessor('SCALAR', new Uint16Array(indices)))
      .setAttribute('POSITION', accessor('VEC3', new Float32Array(positions)))
      .setAttribute('NORMAL', accessor('VEC3', new Int8Array(normals)).setNormalized(true))
      .setAttribute('COLOR_0', accessor('VEC4', new Uint8Array(colours)).setNormalized(true));
    mesh.addPrimitive(primitive);
  }
  return mesh;
}

function materialOf(document: Document, { finish, colourAt }: Look, colour: string): Material {
  const own = colourAt(ORIGIN);
  const name = finish === 'glow' ? `glow_${own.getHexString()}` : finish;
  const materials = document.getRoot().listMaterials();
  const known = materials.find((material) => material.getName() === name);
  if (known !== undefined) return known;

  const material = document
    .createMaterial(name)
    .setRoughnessFactor(FINISHES[finish].roughness)
    .setMetallicFactor(FINISHES[finish].metalness);
  if (finish === 'glow') {
    material.setEmissiveFactor([own.r, own.g, own.b]).setBaseColorFactor([own.r, own.g, own.b, 1]);
  } else if (finish === 'paint' || finish === 'fur') {
    const { r, g, b } = new Color(colour);
    material.setBaseColorFactor([r, g, b, 1]);
  }
  return material;
}
