// Small glTF levels, made as a maker would make them.
import { writeFileSync } from 'node:fs';
import { Document } from '@gltf-transform/core';
import { bakeMesh } from '../../src/game/level/import/index.ts';
import { writeGlb } from '../../src/kit/anim/node/index.ts';
import { quad } from './scenes.ts';

/** Points along a curve, which is given as a function of a share from 0 to 1. */
export const curve = (at, count = 120) =>
  Array.from({ length: count + 1 }, (_, step) => at(step / count));

export const ellipse = (wide = 90, long = 60, height = () => 0) =>
  curve((share) => [
    wide * Math.cos(2 * Math.PI * share),
    height(share),
    long * Math.sin(2 * Math.PI * share),
  ]);

/** A figure of eight, whose second pass over the middle is this high. */
export const eight = (bridgeMetres) =>
  curve((share) => {
    const angle = 2 * Math.PI * share;
    return [
      130 * Math.sin(angle),
      bridgeMetres * Math.sin(Math.PI * share) ** 2,
      60 * Math.sin(2 * angle),
    ];
  }, 200);

/** The triangles of a strip along a line, between two distances to its left. `lift` raises its left side. */
export function strip(line, right, left, lift = 0) {
  const isLoop = Math.hypot(...line[0].map((part, axis) => part - line.at(-1)[axis])) < 0.01;
  const beside = (index, metres, up) => {
    const before = line[index - 1] ?? (isLoop ? line.at(-2) : line[index]);
    const after = line[index + 1] ?? (isLoop ? line[1] : line[index]);
    const [x, z] = [after[0] - before[0], after[2] - before[2]];
    const size = Math.hypot(x, z);
    return [
      line[index][0] + (z * metres) / size,
      line[index][1] + up,
      line[index][2] - (x * metres) / size,
    ];
  };
  return line
    .slice(1)
    .flatMap((_, from) =>
      quad(
        beside(from, right, 0),
        beside(from + 1, right, 0),
        beside(from + 1, left, lift),
        beside(from, left, lift),
      ),
    );
}

export const ribbon = (line, widthMetres = 14) => strip(line, -widthMetres / 2, widthMetres / 2);

/** A closed box, by the middle of its floor and its size. */
export function block([x, y, z], [wide, tall, long]) {
  const ring = (height) =>
    [-1, -1, 1, 1].map((side, at) => [
      x + (side * wide) / 2,
      height,
      z + ([-1, 1, 1, -1][at] * long) / 2,
    ]);
  const [low, high] = [ring(y), ring(y + tall)];
  const sides = low.flatMap((foot, at) =>
    quad(foot, low[(at + 1) % 4], high[(at + 1) % 4], high[at]),
  );
  return [...quad(...high), ...quad(...low.toReversed()), ...sides];
}

/**
 * Each entry is a node: `{ name, triangles, material, colour, at, turnDegrees, extras, movesTo }`.
 * Only the name is needed. `movesTo` animates it there and back in four seconds.
 */
export function levelDocument(entries) {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const materials = new Map();
  const accessor = (type, values) =>
    document.createAccessor().setType(type).setBuffer(buffer).setArray(new Float32Array(values));
  for (const {
    name,
    triangles,
    material = 'Paint',
    colour = [0.3, 0.3, 0.3],
    ...place
  } of entries) {
    const { at = [0, 0, 0], turnDegrees = 0, extras = {}, movesTo } = place;
    const half = (turnDegrees * Math.PI) / 360;
    const node = document
      .createNode(name)
      .setTranslation(at)
      .setRotation([0, Math.sin(half), 0, Math.cos(half)])
      .setExtras(extras);
    scene.addChild(node);
    if (triangles) {
      if (!materials.has(material))
        materials.set(
          material,
          document.createMaterial(material).setBaseColorFactor([...colour, 1]),
        );
      const primitive = document
        .createPrimitive()
        .setAttribute('POSITION', accessor('VEC3', triangles))
        .setMaterial(materials.get(material));
      node.setMesh(document.createMesh().addPrimitive(primitive));
    }
    if (!movesTo) continue;
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor('SCALAR', [0, 2, 4]))
      .setOutput(accessor('VEC3', [at, movesTo, at].flat()));
    const channel = document
      .createAnimationChannel()
      .setTargetNode(node)
      .setTargetPath('translation')
      .setSampler(sampler);
    document.createAnimation().addSampler(sampler).addChannel(channel);
  }
  return document;
}

export const bakeLevel = (entries) => bakeMesh(levelDocument(entries));

export async function writeLevel(path, entries) {
  writeFileSync(path, await writeGlb(levelDocument(entries)));
  return path;
}

export const field = (half = 160) => ({
  name: 'Field',
  material: 'Green',
  colour: [0.1, 0.5, 0.1],
  triangles: quad(
    [-half, -0.05, -half],
    [-half, -0.05, half],
    [half, -0.05, half],
    [half, -0.05, -half],
  ),
});

export const roadAlong = (line, widthMetres) => ({
  name: 'Loop',
  material: 'Blacktop',
  triangles: ribbon(line, widthMetres),
});

/** A plain oval of the material "Blacktop" on a field. */
export const PLAIN_LEVEL = [field(), roadAlong(ellipse())];
