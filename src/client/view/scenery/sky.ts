import {
  Color,
  CustomBlending,
  DoubleSide,
  Mesh,
  OneFactor,
  ShaderMaterial,
  ZeroFactor,
} from 'three';
import { createRandom, lerp, randomBetween, wrap } from '../../../base/math/index.ts';
import { CLOUD_GRID, cloudMap } from '../render/cloud-map.ts';
import { displayColour, type Materials } from '../render/materials.ts';
import { Shape } from '../render/shape.ts';
import { SKY_FRAGMENT, SKY_VERTEX } from '../render/sky-shader.ts';
import { ORDER } from '../road/road.ts';
import type { Sky, Theme } from '../themes.ts';
import { addSheet } from './sky-sheet.ts';
import { addRange, addVolcano, VOLCANO } from './skyline.ts';

const GOLDEN_DEGREES = 137.5;
const [PLAIN, MIRRORED] = [new Color('white'), new Color('black')];

function addCloud(
  shape: Shape,
  picture: number,
  azimuth: number,
  base: number,
  width: number,
): void {
  const { columns, rows } = CLOUD_GRID;
  const isMirrored = picture % 3 === 0;
  addSheet(shape, 'cloud', [4, 1], (column, row) => [
    azimuth + (column / 4 - 0.5) * width * (isMirrored ? -1 : 1),
    base + row * width * 0.44,
    isMirrored ? MIRRORED : PLAIN,
    ((picture % columns) + column / 4) / columns,
    ((Math.floor(picture / columns) % rows) + lerp(0.01, 0.99, row)) / rows,
  ]);
}

/** Adds a bank of cloud along the horizon, and higher clouds in front of it. None hides the sun. */
function addClouds(shape: Shape, { clouds, sun }: Sky): void {
  const random = createRandom(5);
  const heaps = clouds?.heaps ?? 0;
  for (let cloud = 0; cloud < heaps; cloud++) {
    const share = cloud / heaps;
    const isBank = share < 0.4;
    const base = isBank ? randomBetween(random, -1, 2) : lerp(-3, 24, share ** 1.6) + 5;
    const width = isBank ? randomBetween(random, 36, 62) : randomBetween(random, 19, 40);
    const azimuth = cloud * GOLDEN_DEGREES;
    const fromSun = Math.abs(wrap(azimuth - sun.azimuthDegrees + 180, 360) - 180);
    const overSun = sun.elevationDegrees - base;
    if (fromSun < width * 0.4 && overSun > 0 && overSun < width * 0.35) continue;
    addCloud(shape, cloud, azimuth, base, width);
  }
}

function skyMaterial(sky: Sky, { uniforms, settings }: Materials): ShaderMaterial {
  const { sun, clouds, aurora, nebula } = sky;
  return new ShaderMaterial({
    vertexShader: SKY_VERTEX,
    fragmentShader: SKY_FRAGMENT,
    vertexColors: true,
    depthWrite: false,
    side: DoubleSide,
    // Clouds blend, but leave alone the alpha that marks what glows.
    blending: CustomBlending,
    blendSrcAlpha: ZeroFactor,
    blendDstAlpha: OneFactor,
    defines: {
      DETAILED: settings.detailed,
      CURTAINS: settings.detailed ? '3.0' : '1.0',
      STARRY: sky.starry ?? false,
      MOON: sun.isMoon ?? false,
      AURORA: aurora !== undefined,
      NEBULA: nebula !== undefined,
      PLANET: sky.backdrop === 'planet',
      LIT_FROM: clouds?.isLitFromBelow ? '-0.8' : '1.0',
    },
    uniforms: {
      ...uniforms,
      map: { value: clouds && cloudMap() },
      discColour: { value: displayColour(sun.colour) },
      sunRadius: { value: (sun.radiusDegrees * Math.PI) / 180 },
      veil: { value: clouds?.veil ?? 0 },
      cloudLight: { value: displayColour(clouds?.light ?? 'white') },
      cloudShade: { value: displayColour(clouds?.shade ?? 'white') },
      veilColours: { value: (aurora ?? nebula ?? ['black', 'black']).map(displayColour) },
    },
  });
}

/** The air, the sun, clouds and distant hills, as one backdrop that is always infinitely far. */
export function buildSky(theme: Theme, materials: Materials): Mesh {
  const shape = new Shape();
  addSheet(shape, 'air', [8, 4], (column, row) => [column * 45, row * 45 - 90, PLAIN]);
  addClouds(shape, theme.sky);
  if (theme.sky.backdrop === 'volcano') {
    const { azimuth, height } = VOLCANO;
    for (let puff = 5; puff >= 0; puff--) {
      addCloud(shape, puff, azimuth + puff ** 2 * 0.6, height - 2 + puff * 2.4, 13 + puff * 6);
    }
    addVolcano(shape);
  }
  for (const index of theme.sky.ranges.keys()) addRange(shape, theme, index);
  const sky = new Mesh(shape.toGeometry(), skyMaterial(theme.sky, materials));
  sky.name = 'sky';
  sky.renderOrder = ORDER.sky;
  sky.frustumCulled = false;
  return sky;
}
