// Small glTF scenes, for the tests of baking and drawing.
import { deflateSync } from 'node:zlib';
import { Document } from '@gltf-transform/core';
import crc32 from 'crc-32';

/** Each row is a list of pixels, and each pixel is red, green, blue and alpha. */
export function png(
  rows: readonly (readonly number[])[][],
  [width, height] = [rows[0].length, rows.length],
) {
  const word = (value: number) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = (name: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), body, word(crc32.buf(body))]);
  };
  return new Uint8Array(
    Buffer.concat([
      Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
      chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.of(8, 6, 0, 0, 0)])),
      chunk('IDAT', deflateSync(Buffer.from(rows.flatMap((row) => [0, ...row.flat()])))),
      chunk('IEND', Buffer.of()),
    ]),
  );
}

const TYPES = { POSITION: 'VEC3', NORMAL: 'VEC3', COLOR_0: 'VEC3', TEXCOORD_0: 'VEC2' } as const;

type Attributes = Partial<Record<keyof typeof TYPES | 'indices', readonly number[]>>;

/** A square of side 1 that stands on the origin and faces -Z. From there, its picture is the right way round. */
export const PANEL = {
  POSITION: [0.5, 0, 0, -0.5, 0, 0, -0.5, 1, 0, 0.5, 1, 0],
  TEXCOORD_0: [0, 1, 1, 1, 1, 0, 0, 0],
  indices: [0, 1, 2, 0, 2, 3],
};

/** Ground from the origin towards +X and +Z, in squares of side `step`. */
export function heightField(
  squares: number,
  step: number,
  heightAt = (_x: number, _z: number) => 0,
) {
  const side = squares + 1;
  const POSITION = Array.from({ length: side * side }, (_, at) => {
    const [x, z] = [(at % side) * step, Math.floor(at / side) * step];
    return [x, heightAt(x, z), z];
  }).flat();
  const indices = Array.from({ length: squares * squares }, (_, square) => {
    const first = square + Math.floor(square / squares);
    return [0, side, side + 1, 0, side + 1, 1].map((offset) => first + offset);
  }).flat();
  return { POSITION, indices };
}

export function createScene() {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  const accessor = (
    type,
    values,
    Values: typeof Float32Array | typeof Uint32Array = Float32Array,
  ) => document.createAccessor('', buffer).setType(type).setArray(Values.from(values));
  return {
    document,
    accessor,
    mesh({ indices, ...attributes }: Attributes, material = null) {
      const primitive = document.createPrimitive().setMaterial(material);
      for (const [name, values] of Object.entries(attributes))
        primitive.setAttribute(name, accessor(TYPES[name], values));
      if (indices) primitive.setIndices(accessor('SCALAR', indices, Uint32Array));
      return document.createMesh().addPrimitive(primitive);
    },
    node(name: string, mesh = null, parent = scene) {
      const node = document.createNode(name).setMesh(mesh);
      parent.addChild(node);
      return node;
    },
    textured(name: string, image: Uint8Array) {
      const texture = document.createTexture(name).setMimeType('image/png').setImage(image);
      return document.createMaterial(name).setBaseColorTexture(texture);
    },
  };
}
