import { Color, DoubleSide, Mesh, ShaderMaterial, Vector3 } from 'three';
import { createRandom, type Random, randomBetween } from '../../math/index.ts';
import { Shape } from '../render/shape.ts';
import type { Theme } from '../themes.ts';
import { addSheet, DEGREES, skyColour } from './sky-sheet.ts';
import { addPlanet, addRange, addVolcano } from './skyline.ts';

const DOME_RINGS_DEGREES = [-90, -30, 0, 2, 5, 9, 14, 20, 28, 38, 50, 65, 90];
const NEBULA_RINGS_DEGREES = Array.from({ length: 31 }, (_, ring) => ring * 6 - 90);
const STAR_COLOURS = ['#ffffff', '#bcd8ff', '#ffe6b8'];
const SUN = { discDegrees: 2.6, glowDegrees: 15 };

// It sits on the far plane and is drawn last, so only the pixels that show it are paid for. Its
// triangles cover each other in the order in which they were added.
const VERTEX = /* glsl */ `
varying vec3 vPaint;
void main() {
  vPaint = pow(color.rgb, vec3(1.0 / 2.2));
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * position * 100.0, 1.0);
  gl_Position.z = gl_Position.w * 0.999999;
}`;
const FRAGMENT = /* glsl */ `
varying vec3 vPaint;
void main() { gl_FragColor = vec4(vPaint, 1.0); }`;

function addSun(shape: Shape, theme: Theme): void {
  const sun = new Vector3(...theme.light.towardsSun).normalize();
  const [azimuth, elevation] = [Math.atan2(sun.x, sun.z) / DEGREES, Math.asin(sun.y) / DEGREES];
  const radii = [0, SUN.discDegrees, SUN.discDegrees * 1.2, SUN.glowDegrees / 2, SUN.glowDegrees];
  const glows = [1, 1, 0.55, 0.14, 0];
  addSheet(shape, 24, radii.length - 1, (column, row) => {
    const angle = (column / 12) * Math.PI;
    const height = elevation + Math.sin(angle) * radii[row];
    const aside = (Math.cos(angle) * radii[row]) / Math.cos(height * DEGREES);
    const colour = skyColour(theme, azimuth + aside, height).lerp(
      new Color('#fffdf0'),
      glows[row] ** (theme.sky.stars ? 3 : 1),
    );
    return [azimuth + aside, height, colour];
  });
}

/** A row of round puffs on a flat base. */
function addCloud(shape: Shape, theme: Theme, random: Random, azimuth: number): void {
  const base = 5 + randomBetween(random, 0, 1) ** 1.6 * 22;
  const size = randomBetween(random, 0.8, 1.5) * (0.9 + base / 13);
  const underside = new Color(theme.sky.cloudShade);
  const top = new Color(theme.sky.cloudLight ?? 'white');
  const puffs = Math.floor(randomBetween(random, 4, 8));
  for (let puff = 0; puff < puffs; puff++) {
    const bulge = Math.sin(((puff + 0.5) / puffs) * Math.PI);
    const radius = size * (0.3 + bulge * randomBetween(random, 0.45, 0.95));
    const centre = azimuth + (puff - puffs / 2) * size * 0.8;
    addSheet(shape, 14, 1, (column, row) => {
      const angle = (column / 7) * Math.PI;
      const rise = Math.max(0, radius * (0.5 + Math.sin(angle) * row * 0.9));
      const colour = underside.clone().lerp(top, Math.min(1, rise / size / 1.1));
      return [centre + Math.cos(angle) * radius * row * 1.1, base + rise, colour];
    });
  }
}

function addStars(shape: Shape, { sky }: Theme, random: Random): void {
  for (let star = 0; star < (sky.stars ?? 0); star++) {
    const elevation = Math.asin(randomBetween(random, sky.nebula ? -1 : 0.2, 1)) / DEGREES;
    const azimuth = randomBetween(random, 0, 360);
    const brightness = randomBetween(random, 0, 1) ** 4;
    const radius = 0.1 + brightness * 0.22;
    const colour = new Color(STAR_COLOURS[star % 3]).multiplyScalar(0.45 + brightness * 0.55);
    addSheet(shape, 1, 1, (column, row) => [
      azimuth + ((column - row) * radius) / Math.max(0.05, Math.cos(elevation * DEGREES)),
      elevation + (column + row - 1) * radius,
      colour,
    ]);
  }
}

/** The dome, the sun, clouds and distant hills, as one backdrop that is always infinitely far. */
export function buildSky(theme: Theme): Mesh {
  const shape = new Shape();
  const { clouds, ranges, nebula, sight } = theme.sky;
  const rings = nebula ? NEBULA_RINGS_DEGREES : DOME_RINGS_DEGREES;
  const columns = nebula ? 60 : 24;
  addSheet(shape, columns, rings.length - 1, (column, row) => {
    const azimuth = (column / columns) * 360;
    return [azimuth, rings[row], skyColour(theme, azimuth, rings[row])];
  });
  const random = createRandom(5);
  addStars(shape, theme, random);
  addSun(shape, theme);
  if (sight === 'planet') addPlanet(shape);
  for (let cloud = 0; cloud < clouds; cloud++) {
    addCloud(shape, theme, random, ((cloud + randomBetween(random, 0, 0.7)) / clouds) * 360);
  }
  if (sight === 'volcano') addVolcano(shape, theme);
  for (const index of ranges.keys()) addRange(shape, theme, index);
  const material = new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    vertexColors: true,
    depthWrite: false,
    side: DoubleSide,
  });
  const sky = new Mesh(shape.toGeometry(), material);
  sky.name = 'sky';
  sky.frustumCulled = false;
  return sky;
}
