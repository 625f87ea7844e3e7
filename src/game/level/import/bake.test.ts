import { readFileSync } from 'node:fs';
import { Primitive } from '@gltf-transform/core';
import { EXTMeshGPUInstancing, KHRTextureTransform } from '@gltf-transform/extensions';
import { describe, expect, test } from 'vitest';
import { createScene, heightField, PANEL, png } from '../../../../test/support/gltf-scene.ts';
import { cross, normalize, subtract, sumOf, vector } from '../../../base/math/index.ts';
import { countTriangles, decodeMesh, digestOf } from '../../track/index.ts';
import { adviceOnWeight, bakeMesh } from './index.ts';

const QUARTER_TURN = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
const WHITE = [[[255, 255, 255, 255]]];
const hills = (x, z) => 6 * Math.sin(x / 17) * Math.cos(z / 23) + 0;
const near = (values) => values.map((value) => expect.closeTo(value, 3));
const bake = async ({ document }) => (await bakeMesh(document)).mesh;

function trianglesOf({ positions, indices }) {
  const corner = (at) => vector(...positions.subarray(3 * indices[at], 3 * indices[at] + 3));
  return Array.from({ length: indices.length / 3 }, (_, triangle) =>
    [0, 1, 2].map((side) => corner(3 * triangle + side)),
  );
}

function facingOf([a, b, c]) {
  const normal = cross(vector(), subtract(vector(), b, a), subtract(vector(), c, a));
  return Object.values(normalize(normal, normal));
}

function instanced(scene, node, translations) {
  const batch = scene.document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  batch.setAttribute('TRANSLATION', scene.accessor('VEC3', translations));
  return node.setExtension('EXT_mesh_gpu_instancing', batch);
}

describe('geometry', () => {
  test("a node's triangles are moved, turned and scaled by it and by its parents", async () => {
    const scene = createScene();
    const parent = scene.node('parent').setTranslation([10, 0, 0]).setRotation(QUARTER_TURN);
    scene.node('child', scene.mesh(PANEL), parent).setTranslation([0, 0, 5]).setScale([2, 3, 1]);
    const { parts, nodes } = await bake(scene);
    const [first] = trianglesOf(parts[0]);
    expect(first.flatMap(Object.values)).toEqual(near([15, 0, -1, 15, 0, 1, 15, 3, 1]));
    expect(nodes[parts[0].node]).toMatchObject({ name: 'child', parent: 0 });
  });

  test('a mirrored and stretched node keeps its faces outward and its normals square', async () => {
    const scene = createScene();
    const NORMAL = [0.6, 0, -0.8, 0.6, 0, -0.8, 0, 0, -1, 0, 0, -1];
    scene.node('mirrored', scene.mesh({ ...PANEL, NORMAL })).setScale([-2, 1, 1]);
    const [part] = (await bake(scene)).parts;
    for (const triangle of trianglesOf(part)) expect(facingOf(triangle)).toEqual(near([0, 0, -1]));
    const leaning = [...part.normals].filter((_, at) => at % 3 === 0 && part.normals[at] !== 0);
    // The normal (0.6, 0, -0.8) becomes (-0.3, 0, -0.8), before it is made unit length.
    expect(leaning.map((part) => part / 127)).toEqual(Array(2).fill(expect.closeTo(-0.351, 2)));
  });

  test.each([
    ['strip', Primitive.Mode.TRIANGLE_STRIP, [0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 2, 0, 0]],
    ['fan', Primitive.Mode.TRIANGLE_FAN, [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 1, 0, -1]],
  ])('every triangle of a %s faces the same way', async (_, mode, POSITION) => {
    const scene = createScene();
    scene.node('ground', scene.mesh({ POSITION })).getMesh().listPrimitives()[0].setMode(mode);
    const [part] = (await bake(scene)).parts;
    expect(trianglesOf(part).map(facingOf)).toEqual(Array(3).fill(near([0, 1, 0])));
  });

  test('a model of nothing but lines is refused', async () => {
    const scene = createScene();
    const mesh = scene.mesh(PANEL);
    mesh.listPrimitives()[0].setMode(Primitive.Mode.LINES);
    scene.node('wire', mesh);
    await expect(bake(scene)).rejects.toThrow('has no triangles');
  });

  test('the copies of an instanced node become one part', async () => {
    const scene = createScene();
    const node = scene.node('posts', scene.mesh(PANEL)).setTranslation([0, 0, 100]);
    instanced(scene, node, [0, 0, 0, 0, 0, 10, 0, 0, 20]);
    const { parts } = await bake(scene);
    expect(parts).toHaveLength(1);
    expect(trianglesOf(parts[0]).map(([{ z }]) => z)).toEqual([100, 100, 110, 110, 120, 120]);
  });

  test('flat shading needs no normals, so the corners that faces share are joined', async () => {
    const scene = createScene();
    const field = heightField(4, 10, hills);
    const triangles = trianglesOf({ ...field, positions: Float32Array.from(field.POSITION) });
    const POSITION = triangles.flat().flatMap(Object.values);
    const NORMAL = triangles.flatMap((triangle) => Array(3).fill(facingOf(triangle)).flat());
    scene.node('rocks', scene.mesh({ POSITION, NORMAL }));
    const [part] = (await bake(scene)).parts;
    expect([part.normals.length, part.positions.length / 3]).toEqual([0, 25]);
    expect(trianglesOf(part)).toEqual(triangles);
  });

  test("a texture's transform is applied to its coordinates", async () => {
    const scene = createScene();
    const material = scene.textured('bricks', png(WHITE));
    const transform = scene.document.createExtension(KHRTextureTransform).createTransform();
    material
      .getBaseColorTextureInfo()
      .setExtension('KHR_texture_transform', transform.setOffset([0.5, 0]).setScale([2, 4]));
    scene.node('wall', scene.mesh(PANEL, material));
    expect([...(await bake(scene)).parts[0].uvs]).toEqual(near([0.5, 4, 2.5, 4, 2.5, 0, 0.5, 0]));
  });
});

describe('a large part', async () => {
  const scene = createScene();
  scene.node('hills', scene.mesh(heightField(80, 2, hills)));
  const { mesh, bytes, hash } = await bakeMesh(scene.document);

  test('is cut into pieces that together are all of it', () => {
    expect(mesh.parts.length).toBeGreaterThan(8);
    const triangles = mesh.parts.flatMap(trianglesOf);
    expect(new Set(triangles.map((each) => JSON.stringify(each))).size).toBe(2 * 80 * 80);
    expect(triangles).toHaveLength(2 * 80 * 80);
  });

  test('has simpler forms, which stay about as near to the surface as they say', () => {
    const coarsest = sumOf(mesh.parts, ({ coarse }) => coarse.at(-1).indices.length / 3);
    expect(coarsest).toBeLessThan(countTriangles(mesh.parts) / 10);
    for (const { positions, coarse } of mesh.parts) {
      for (const { error, indices } of coarse) {
        const strays = trianglesOf({ positions, indices }).map((corners) => {
          const [x, y, z] = ['x', 'y', 'z'].map((axis) => sumOf(corners, (at) => at[axis]) / 3);
          return Math.abs(y - hills(x, z));
        });
        expect(Math.max(0, ...strays)).toBeLessThan(4 * error + 0.05);
      }
    }
  });

  test('is baked to the same bytes each time, and reads back the same', async () => {
    expect((await bakeMesh(scene.document)).hash).toBe(hash);
    expect(decodeMesh(bytes, hash).parts[3]).toEqual(mesh.parts[3]);
  });
});

describe('animation', () => {
  async function keysOf(path, interpolation, values, type = 'VEC3') {
    const scene = createScene();
    const { document, accessor } = scene;
    const cart = scene.node(
      'cart',
      scene.mesh(PANEL),
      scene.node('yard').setTranslation([0, 7, 0]),
    );
    const sampler = document
      .createAnimationSampler()
      .setInput(accessor('SCALAR', [0, 2]))
      .setOutput(accessor(type, values))
      .setInterpolation(interpolation);
    const channel = document.createAnimationChannel().setTargetNode(cart).setTargetPath(path);
    document.createAnimation().addSampler(sampler).addChannel(channel.setSampler(sampler));
    const [animation] = (await bake(scene)).animations;
    return (
      animation && ((seconds) => [...animation.keys.subarray(seconds * 270, seconds * 270 + 9)])
    );
  }

  test.each([
    ['LINEAR', [0, 0, 0, 8, 0, 0], [2, 4, 8]],
    ['STEP', [0, 0, 0, 8, 0, 0], [0, 0, 8]],
    // It leaves at 4 m/s and arrives at rest.
    ['CUBICSPLINE', [0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0], [2.375, 5, 8]],
  ])('a %s move is sampled in the space of the whole mesh', async (kind, values, xs) => {
    const keyAt = await keysOf('translation', kind, values);
    expect([0.5, 1, 2].map((seconds) => keyAt(seconds).slice(0, 3))).toEqual(
      xs.map((x) => near([x, 7, 0])),
    );
  });

  test('a turn goes the short way round', async () => {
    const values = [0, 0, 0, 1, ...QUARTER_TURN.map((part) => -part)];
    const keyAt = await keysOf('rotation', 'LINEAR', values, 'VEC4');
    expect(keyAt(1).slice(3, 6)).toEqual(near([Math.SQRT1_2, 0, Math.SQRT1_2]));
  });

  test('a node that is held still, or only scaled, has none', async () => {
    expect(await keysOf('translation', 'LINEAR', [1, 0, 0, 1, 0, 0])).toBeUndefined();
    expect(await keysOf('scale', 'LINEAR', [1, 1, 1, 2, 2, 2])).toBeUndefined();
  });
});

describe('weight', () => {
  test('copies count towards the limit on triangles, and the heaviest are named', async () => {
    const scene = createScene();
    const tree = scene.mesh(heightField(50, 1));
    instanced(scene, scene.node('Forest', tree), Array(3 * 390).fill(0));
    for (let copy = 10; copy < 30; copy++) scene.node(`Hedge.0${copy}`, tree);
    await expect(bake(scene)).rejects.toThrow(
      'has 2,050,000 triangles, counting every copy, over the limit of 2,000,000; ' +
        'decimate or remove "Forest" (1,950,000), "Hedge" (100,000)',
    );
  });

  /** Only the pictures' headers are read, so these claim a size that they do not have. */
  function withTextures(widths) {
    const scene = createScene();
    for (const [index, width] of widths.entries())
      scene.node(
        'wall',
        scene.mesh(PANEL, scene.textured(`photo${index}`, png(WHITE, [width, width]))),
      );
    return scene;
  }

  test('too many pixels or textures are refused', async () => {
    await expect(bake(withTextures([4096, 8192, 8192, 8192, 8192]))).rejects.toThrow(
      /pixels of texture, over the limit of 270,000,000; shrink "photo1" \(67.1 million pixels\)/,
    );
    await expect(bake(withTextures(Array(257).fill(1)))).rejects.toThrow('257 colour textures');
  });

  test('a corner at no finite place is refused by the name of its node', async () => {
    const scene = createScene();
    scene.node('Runaway', scene.mesh(PANEL)).setScale([1e39, 1, 1]);
    await expect(bake(scene)).rejects.toThrow('"Runaway" has a corner at no finite place');
  });

  test('a light level gets no advice, and a heavy one is told what to cut', async () => {
    const light = await bake(withTextures([1024]));
    expect(adviceOnWeight(light, 5000)).toEqual([]);
    expect(adviceOnWeight(await bake(withTextures([512, 8192])), 5000)).toEqual([
      expect.stringMatching(/67.4 million pixels.* Shrink those of "photo1"/),
    ]);
    const parts = [{ ...light.parts[0], indices: new Uint32Array(3 * 600_000) }];
    expect(adviceOnWeight({ ...light, parts }, 31e6)).toEqual([
      expect.stringMatching(/download 31.0 MB.* cut triangles from "wall" \(600,000\)/),
      expect.stringMatching(/has 600,000 triangles.* decimate "wall"/),
      expect.stringMatching(/^Even simplified/),
    ]);
  });
});

test('a mesh file of version 1 opens with all that it holds', () => {
  const bytes = readFileSync('test/fixtures/mesh-1.wkmesh');
  const { nodes, materials, textures, parts, animations } = decodeMesh(bytes, digestOf(bytes));
  expect(nodes.map(({ name, tags }) => [name, tags])).toEqual([
    ['Road', ['road']],
    ['Sign', []],
  ]);
  expect(materials[1]).toMatchObject({ name: 'Poster', texture: 0, alpha: 'mask' });
  expect(textures[0]).toMatchObject({ type: 'image/png', isSharp: true });
  expect(countTriangles(parts)).toBe(34);
  expect(parts[0].coarse[0].indices.length).toBeLessThan(parts[0].indices.length);
  expect(trianglesOf(parts[1])[0][2]).toEqual(vector(-0.5, 1, 0));
  expect(animations).toMatchObject([{ node: 1, seconds: 0.25 }]);
});
