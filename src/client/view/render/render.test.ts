import { Color, PerspectiveCamera, Texture, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { readContent } from '../../../cli/content.ts';
import { QUALITIES } from '../quality.ts';
import { CulledMesh } from './culled-mesh.ts';
import { canSharpenTextures } from './graphics-driver.ts';
import { KeyLight } from './key-light.ts';
import { directionOf, Materials } from './materials.ts';
import { Shape } from './shape.ts';

function restingSunOf(theme) {
  const materials = new Materials(QUALITIES.high);
  materials.setTheme(theme);
  return materials.restingSun;
}

describe.each(readContent().themes)('the key light of the $id', (theme) => {
  const sun = restingSunOf(theme);

  test('stays put on level and gently banked road', () => {
    const light = new KeyLight(QUALITIES.high);
    for (const elevation of [90, 75, 65]) {
      light.aim(sun, directionOf(200, elevation), Infinity);
      expect(light.towardsSun.distanceTo(sun)).toBeLessThan(1e-9);
    }
  });

  test('is above a kart on any wall or ceiling, and gets there without a jump', () => {
    const light = new KeyLight(QUALITIES.high);
    for (let azimuth = 0; azimuth < 360; azimuth += 30) {
      let before = sun.clone();
      for (let elevation = 90; elevation >= -90; elevation--) {
        const up = directionOf(azimuth, elevation);
        light.aim(sun, up, Infinity);
        if (elevation <= 25) expect(light.towardsSun.dot(up)).toBeGreaterThan(0.55);
        expect(light.towardsSun.angleTo(before)).toBeLessThan(0.1);
        before = light.towardsSun.clone();
      }
    }
  });
});

test('the shadow map moves in whole texels as the camera moves', () => {
  const { shadowTexels } = QUALITIES.high;
  const keyLight = new KeyLight(QUALITIES.high);
  const [light] = keyLight.children;
  const camera = new PerspectiveCamera();
  keyLight.aim(directionOf(124, 34), new Vector3(0, 1, 0), Infinity);
  const texels = [0, 1, 2, 3, 4].map((step) => {
    camera.position.set(step * 1.237, step * 0.11, step * -2.71);
    camera.rotation.y = step * 0.3;
    keyLight.placeShadows(camera);
    keyLight.updateMatrixWorld(true);
    light.shadow.updateMatrices(light);
    return new Vector3(3, 0, -9).applyMatrix4(light.shadow.matrix).multiplyScalar(shadowTexels);
  });
  for (const texel of texels.slice(1)) {
    const { x, y } = texel.clone().sub(texels[0]);
    expect(Math.hypot(x, y)).toBeGreaterThan(5);
    for (const moved of [x, y]) expect(moved).toBeCloseTo(Math.round(moved), 3);
  }
});

test('a culled mesh draws near and far cells, and casts shadows from near ones alone', () => {
  const shape = new Shape();
  for (const x of [200, 0, 400]) {
    const corners = [0, 1, 2].map((corner) => new Vector3(x + corner, 0, corner % 2));
    shape.triangle(corners, new Color());
  }
  const mesh = new CulledMesh(shape, new Materials(QUALITIES.high).create());
  const drawn = () => [...mesh.geometry.index.array.slice(0, mesh.geometry.drawRange.count)];
  mesh.cull({ classify: ({ min }) => ['near', 'far', 'hidden'][min.x / 200] });
  mesh.onBeforeShadow();
  expect(drawn()).toEqual([3, 4, 5]);
  mesh.onAfterShadow();
  expect(drawn()).toEqual([3, 4, 5, 0, 1, 2]);
});

test.each([
  ['llvmpipe, or similar', undefined, 1],
  ['WebKit WebGL', 'ANGLE (Mesa, llvmpipe (LLVM 15.0.6 256 bits), OpenGL 4.5)', 1],
  ['WebKit WebGL', 'Apple GPU', 8],
  ['Radeon R9 200 Series, or similar', undefined, 8],
])('a driver named %s, and in detail %s, gets an anisotropy of %i', (name, detail, expected) => {
  const context = {
    RENDERER: 0,
    getExtension: () => ({ UNMASKED_RENDERER_WEBGL: 1 }),
    getParameter: (key) => [name, detail][key],
  };
  const map = new Texture();
  new Materials(QUALITIES.high, canSharpenTextures(context)).create({ map });
  expect(map.anisotropy).toBe(expected);
});
