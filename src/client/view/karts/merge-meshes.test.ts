import { BoxGeometry, Group, Mesh, MeshStandardMaterial, Texture } from 'three';
import { expect, test } from 'vitest';
import { GLOW_MARK } from '../render/model.ts';
import { mergeMeshes } from './merge-meshes.ts';

const skinsOf = (...looks) =>
  mergeMeshes(
    new Group().add(
      ...looks.map((look) => new Mesh(new BoxGeometry(), new MeshStandardMaterial(look))),
    ),
  ).skins;
const BOX_VERTICES = 24;

test('a lit panel shares a draw call with plain parts, and keeps its strength and transform', () => {
  const emissiveMap = new Texture();
  emissiveMap.offset.set(0.5, 0.25);
  const [skin, ...others] = skinsOf({}, { emissive: 0xff0000, emissiveIntensity: 4, emissiveMap });
  expect([skin.glowMap, others]).toEqual([emissiveMap, []]);
  const { glow, glowAt, color } = skin.attributes;
  expect([...glow.slice(0, 3), ...glowAt.slice(0, 3)]).toEqual([4, 0, 0, 0.5, 1.25, 1]);
  expect(Math.max(...glow.slice(BOX_VERTICES * 3))).toBe(0);
  expect(Math.max(...color)).toBe(1);
});

test('two emissive textures take two draw calls', () => {
  const lit = () => ({ emissive: 0xffffff, emissiveMap: new Texture() });
  expect(skinsOf({}, lit(), lit())).toHaveLength(2);
});

test('a part glows in its emissive colour, and a plain lamp needs no further attribute', () => {
  const [dark] = skinsOf({ color: 0, emissive: 0x00ff00 });
  expect([...dark.attributes.glow.slice(0, 3)]).toEqual([0, 1, 0]);
  const [lamp] = skinsOf({ color: 0x00ff00, emissive: 0x00ff00 });
  expect([lamp.glows, lamp.attributes.color[0]]).toEqual([false, GLOW_MARK]);
});
