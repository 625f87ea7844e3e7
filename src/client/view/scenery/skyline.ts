import { Color } from 'three';
import { lerp, smoothstep } from '../../../base/math/index.ts';
import { hash, noise } from '../render/noise.ts';
import type { Shape } from '../render/shape.ts';
import type { Range, Theme } from '../themes.ts';
import { addSheet } from './sky-sheet.ts';

const COLUMNS = 240;
const PEAKS = 20;
const TOWERS = 90;
export const VOLCANO = { azimuth: -12, halfWidth: 36, height: 21, crater: 4 };

/** Returns the skyline's height, from 0 to 1, at a share of the way round the horizon. */
function riseAt(outline: Range['outline'], share: number, index: number): number {
  const rise = noise(share * 16, index * 3, 16) * 0.8 + noise(share * 50, index, 50) * 0.2;
  return outline === 'mesas'
    ? smoothstep(0.3, 0.55, rise) * 0.35 + smoothstep(0.52, 0.57, rise) * 0.6
    : rise;
}

/** Each peak has a sunlit face, a shaded one, a crooked ridge between them, and maybe snow. */
function addPeaks(shape: Shape, theme: Theme, { colour, degrees }: Range, index: number): void {
  const { sky, light, road } = theme;
  const sunlight = new Color(light.key);
  for (let peak = 0; peak < PEAKS; peak++) {
    const azimuth = ((peak + hash(peak, index)) / PEAKS) * 360;
    const toSun = ((sky.sun.azimuthDegrees - azimuth) * Math.PI) / 180;
    // The skyline dips to let a low sun through.
    const room = 1 - 0.62 * smoothstep(0.9, 0.99, Math.cos(toSun));
    const height = degrees * lerp(0.45, 1, hash(peak, index + 5)) * room;
    const isCapped = road.snowy || (sky.backdrop !== 'volcano' && height > degrees * 0.72);
    for (const side of [1, -1]) {
      const isLit = side * Math.sin(toSun) > 0;
      const rock = new Color(colour).multiplyScalar(isLit ? 1.2 : 0.78);
      const snow = isLit ? sunlight.clone().lerp(new Color('white'), 0.4) : new Color('#9fb4ec');
      const paints = [rock, rock, ...Array(3).fill(isCapped ? snow : rock)];
      addSheet(shape, 'rock', [3, 4], (column, row) => {
        const snowLine = (road.snowy ? 0.42 : 0.6) + hash(peak, column) * 0.2;
        const share = [0, snowLine, snowLine + 0.02, 0.86, 1][row];
        const step = row === 2 ? 1 : row;
        const ridge = (hash(peak + step * 31, index + 9) - 0.5) * height * 1.3;
        const flank = side * height * lerp(1.3, 2.3, hash(peak + step * 17, side + 3));
        const aside = lerp(ridge, flank, column / 3) * (1 - share);
        return [azimuth + aside, share * height, paints[row], row === 0 ? 0 : 0.9];
      });
    }
  }
}

function addTowers(shape: Shape, { colour, degrees }: Range, index: number): void {
  for (let tower = 0; tower < TOWERS; tower++) {
    const azimuth = ((tower + hash(tower, index) * 0.5) / TOWERS) * 360;
    const width = lerp(2, 4, hash(tower, index + 3));
    const height = degrees * lerp(0.3, 1, hash(tower, index + 7) ** 2);
    const paint = new Color(colour).multiplyScalar(lerp(0.7, 1.2, hash(tower, 20)));
    for (const [wide, tall] of [
      [1, 0.82],
      [0.6, 0.92],
      [0.07, 1.05],
    ]) {
      addSheet(shape, 'towers', [1, 1], (column, row) => [
        azimuth + (column - 0.5) * width * wide,
        row * height * tall,
        paint,
        row * tall,
      ]);
    }
  }
}

export function addRange(shape: Shape, theme: Theme, index: number): void {
  const range = theme.sky.ranges[index];
  if (range.outline === 'peaks') addPeaks(shape, theme, range, index);
  else if (range.outline === 'towers') addTowers(shape, range, index);
  else {
    addSheet(shape, 'rock', [COLUMNS, 1], (column, row) => {
      const [rise, next] = [0, 1].map((on) =>
        riseAt(range.outline, (column + on) / COLUMNS, index),
      );
      const paint = new Color(range.colour).multiplyScalar(1 + Math.tanh((next - rise) * 8) * 0.2);
      const elevation = row * lerp(0.1, 1, rise) * range.degrees;
      return [(column / COLUMNS) * 360, elevation, paint, row * (0.55 + rise * 0.45)];
    });
  }
}

/** A vast cone on the horizon, with lava down its sides. */
export function addVolcano(shape: Shape): void {
  const { azimuth, halfWidth, height, crater } = VOLCANO;
  const [rock, fire, embers] = ['#33182a', '#ffd23e', '#f0401a'].map((paint) => new Color(paint));
  const widthAt = (share: number): number => lerp(crater, halfWidth, (1 - share) ** 1.7);
  addSheet(shape, 'rock', [16, 8], (column, row) => {
    const paint = rock.clone().multiplyScalar(0.5 + hash(column, 0) * 0.7 + column / 16);
    paint.lerp(embers, row === 8 ? 0.5 : 0);
    const elevation = (row / 8) * height - (row === 8 ? hash(column, 3) * 0.7 : 0);
    return [azimuth + (column / 8 - 1) * widthAt(row / 8), elevation, paint, smoothstep(0, 3, row)];
  });
  for (const [stream, across] of [-0.7, -0.25, 0.15, 0.6].entries()) {
    addSheet(shape, 'rock', [1, 10], (column, row) => {
      const share = 0.97 - (row / 10) * lerp(0.55, 0.85, hash(stream, 4));
      const wander = (hash(stream, row) - 0.5) * 0.14 * Math.min(1, row);
      const aside = (across + wander) * widthAt(share) + (column - 0.5) * (1 - row / 10) * 1.1;
      return [azimuth + aside, share * height, fire.clone().lerp(embers, row / 10)];
    });
  }
}
