// Vehicles for the importer's tests, made from three.js's shapes. They face +Z, with +Y up.
import { Document } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { BoxGeometry, CylinderGeometry } from 'three';
import { expect } from 'vitest';
import { guessKind, importModel } from '../../src/kit/anim/import/index.ts';
import { bakeNode, boxOfParts } from '../../src/kit/anim/import/parts.ts';
import { parseModel } from '../../src/kit/anim/node/gltf.ts';
import { readTemplate, writeGlb } from '../../src/kit/anim/node/index.ts';

const templates = { kart: readTemplate('kart'), driver: readTemplate('driver') };
const ATTRIBUTES = { position: 'POSITION', normal: 'NORMAL', uv: 'TEXCOORD_0' };

export const CORNERS = [
  [0.7, 0.3, 0.9],
  [-0.7, 0.3, 0.9],
  [0.7, 0.3, -0.9],
  [-0.7, 0.3, -0.9],
];

export const box = (size, at = [0, 0, 0]) => new BoxGeometry(...size).translate(...at);
/** Its axle runs along X. */
export const disc = (radius, width, at = [0, 0, 0], sides = 16) =>
  new CylinderGeometry(radius, radius, width, sides).rotateZ(Math.PI / 2).translate(...at);
/** It is 2.7 long, so that an import leaves its scale alone. */
export const body = () => box([1, 0.7, 2.7], [0, 0.55, 0]);
export const tyres = (places = CORNERS) => places.map((at) => disc(0.3, 0.2, at));

/** All the shapes in one primitive, which has no indices. */
export function meshOf(document, shapes, material = null) {
  const primitive = document.createPrimitive().setMaterial(material);
  const loose = shapes.map((shape) => (shape.index ? shape.toNonIndexed() : shape));
  for (const [name, semantic] of Object.entries(ATTRIBUTES)) {
    const values = new Float32Array(loose.flatMap(({ attributes }) => [...attributes[name].array]));
    const type = name === 'uv' ? 'VEC2' : 'VEC3';
    primitive.setAttribute(semantic, document.createAccessor().setType(type).setArray(values));
  }
  return document.createMesh().addPrimitive(primitive);
}

/** Each entry is a node: a shape, a list of shapes, or `{ name, shapes, extras, material }`. */
export function modelOf(entries) {
  const document = new Document();
  const scene = document.createScene();
  for (const entry of entries) {
    const { name, shapes, extras = {}, material } = entry.shapes ? entry : { shapes: entry };
    const mesh = meshOf(document, [shapes].flat(), material && document.createMaterial(material));
    scene.addChild(document.createNode(name).setExtras(extras).setMesh(mesh));
  }
  return document;
}

/** Writes the model, lets `edit` change its JSON, and reads it as a user's file is read. */
export async function withJson(document, edit) {
  const glb = Buffer.from(await writeGlb(document));
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(20, end).toString());
  json.buffers[0].uri = 'data.bin';
  edit(json);
  return parseModel(Buffer.from(JSON.stringify(json)), () => glb.subarray(end + 8));
}

export const guess = (document) => guessKind(document, templates.driver);
export const bring = (document, choices = {}, kind = 'kart') =>
  importModel(document, { id: 'test', kind, template: templates[kind], ...choices });

export const nodeNamed = (document, name) =>
  document
    .getRoot()
    .listNodes()
    .find((node) => node.getName() === name);
export const partsIn = (document, name) => bakeNode(nodeNamed(document, name));
export const sizeOf = (document, name) => boxOfParts(partsIn(document, name)).size;
export const trianglesIn = (document, name) =>
  partsIn(document, name).reduce((sum, { corners }) => sum + corners.length / 3, 0);
export const near = (point) => point.map((value) => expect.closeTo(value, 2));

export async function expectValid(document) {
  const { issues } = await validateBytes(await writeGlb(document));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
}
