import { Color } from 'three';
import { lerp, smoothstep } from '../../math/index.ts';
import { hash, noise } from '../render/noise.ts';
import type { Shape } from '../render/shape.ts';
import type { Range, Theme } from '../themes.ts';
import { addSheet } from './sky-sheet.ts';

const COLUMNS = 240;
const PEAKS = 22;
const TOWERS = 110;
const VOLCANO = { azimuth: -12, halfWidth: 36, height: 21, crater: 4 };
const PLANET = { azimuth: 215, elevation: 8, radius: 13, tilt: 0.35 };

/** From 0 to 1, at a share of the way round the horizon. */
function riseAt(outline: Range['outline'], share: number, index: number): number {
  const rise = noise(share * 16, index * 3, 16) * 0.8 + noise(share * 50, index, 50) * 0.2;
  return outline === 'mesas'
    ? smoothstep(0.3, 0.55, rise) * 0.35 + smoothstep(0.52, 0.57, rise) * 0.6
    : rise;
}

/** Each has a lit and a shaded face, and a cap where the land is snowy. */
function addPeaks(shape: Shape, theme: Theme, { colour, degrees }: Range, index: number): void {
  const haze = new Color(theme.sky.horizon);
  for (let peak = 0; peak < PEAKS; peak++) {
    const azimuth = ((peak + hash(peak, index)) / PEAKS) * 360;
    const height = degrees * lerp(0.45, 1, hash(peak, index + 5));
    const fold = (hash(peak, index + 9) - 0.5) * height;
    for (const side of [1, -1]) {
      const light = side > 0 ? 1 : 0.72;
      const rock = new Color(colour).multiplyScalar(light);
      const cap = theme.road.snowy ? new Color(side > 0 ? '#ffffff' : '#c6d6f7') : rock;
      const paints = [haze.clone().lerp(rock, 0.25), rock, cap, cap];
      addSheet(shape, 3, 3, (column, row) => {
        const snowLine = 0.5 + (column % 2) * 0.13;
        const share = [0, snowLine, snowLine, 1][row];
        const aside = lerp(fold, side * height * 1.7, column / 3) * (1 - share);
        return [azimuth + aside, share * height, paints[row]];
      });
    }
  }
}

function addTowers(shape: Shape, theme: Theme, { colour, degrees }: Range, index: number): void {
  const paints = [new Color(theme.sky.horizon), new Color(colour)];
  for (let tower = 0; tower < TOWERS; tower++) {
    const azimuth = ((tower + hash(tower, index) * 0.5) / TOWERS) * 360;
    const [width, height] = [
      lerp(1.8, 3.4, hash(tower, index + 3)),
      degrees * lerp(0.3, 1, hash(tower, index + 7) ** 2),
    ];
    addSheet(shape, 1, 1, (column, row) => [azimuth + column * width, row * height, paints[row]]);
  }
}

export function addRange(shape: Shape, theme: Theme, index: number): void {
  const range = theme.sky.ranges[index];
  if (range.outline === 'peaks') addPeaks(shape, theme, range, index);
  else if (range.outline === 'towers') addTowers(shape, theme, range, index);
  else {
    addSheet(shape, COLUMNS, 1, (column, row) => {
      const rise = riseAt(range.outline, column / COLUMNS, index);
      const paint = new Color(theme.sky.horizon).lerp(
        new Color(range.colour),
        row * (0.45 + rise * 0.55),
      );
      return [(column / COLUMNS) * 360, row * lerp(0.1, 1, rise) * range.degrees, paint];
    });
  }
}

/** A vast cone on the horizon, with lava down its sides and smoke above. */
export function addVolcano(shape: Shape, { sky }: Theme): void {
  const { azimuth, halfWidth, height, crater } = VOLCANO;
  const [haze, rock, fire, ash] = [sky.horizon, '#3a1c28', '#ffb02e', '#2c1826'].map(
    (paint) => new Color(paint),
  );
  for (let puff = 11; puff >= 0; puff--) {
    const radius = 2.6 + puff * 0.55;
    const [x, y] = [azimuth + puff ** 1.7 * 0.35 + (hash(puff, 2) - 0.5) * 4, height + puff * 2.1];
    addSheet(shape, 14, 1, (column, row) => {
      const angle = (column / 7) * Math.PI;
      const heat = Math.max(0, 1 - puff / 7) ** 2 * (0.55 - Math.sin(angle) * row * 0.4);
      const paint = ash.clone().lerp(haze, heat + 0.03 * (1 - Math.sin(angle) * row));
      return [x + Math.cos(angle) * radius * row * 1.3, y + Math.sin(angle) * radius * row, paint];
    });
  }
  const widthAt = (share: number): number => lerp(crater, halfWidth, (1 - share) ** 1.7);
  addSheet(shape, 12, 8, (column, row) => {
    const paint = haze
      .clone()
      .lerp(rock, smoothstep(-0.5, 3.5, row))
      .multiplyScalar(row > 0 ? 0.8 + hash(column, 0) * 0.4 : 1);
    return [azimuth + (column / 6 - 1) * widthAt(row / 8), (row / 8) * height, paint];
  });
  for (const [stream, across] of [-0.7, -0.25, 0.15, 0.6].entries()) {
    addSheet(shape, 1, 10, (column, row) => {
      const share = 1 - (row / 10) * lerp(0.55, 0.9, hash(stream, 4));
      const wander = (hash(stream, row) - 0.5) * 0.14 * Math.min(1, row);
      const aside = (across + wander) * widthAt(share) + (column - 0.5) * (1 - row / 10) * 1.1;
      return [azimuth + aside, share * height, fire.clone().lerp(new Color('#f0401a'), row / 10)];
    });
  }
}

/** A banded giant, between the far and the near half of its rings. */
export function addPlanet(shape: Shape): void {
  const { azimuth, elevation, radius, tilt } = PLANET;
  const node = (x: number, y: number, paint: Color) =>
    [
      azimuth + (x * Math.cos(tilt) - y * Math.sin(tilt)) * radius,
      elevation + (x * Math.sin(tilt) + y * Math.cos(tilt)) * radius,
      paint,
    ] as const;
  const addRings = (half: number): void => {
    for (const [inner, outer, paint] of [
      [1.3, 1.62, '#d9b48f'],
      [1.68, 2, '#9c86a8'],
    ] as const) {
      addSheet(shape, 24, 1, (column, row) => {
        const [angle, out] = [(column / 24) * Math.PI * half, lerp(inner, outer, row)];
        return node(Math.cos(angle) * out, Math.sin(angle) * out * 0.24, new Color(paint));
      });
    }
  };
  addRings(1);
  addSheet(shape, 8, 24, (column, row) => {
    const [latitude, across] = [(row / 24 - 0.5) * Math.PI, column / 4 - 1];
    const paint = new Color('#ffcf94').lerp(new Color('#d9705c'), hash(row, 6));
    paint.lerp(new Color('#231640'), smoothstep(-0.4, 1, across) * 0.96);
    return node(across * Math.cos(latitude), Math.sin(latitude), paint);
  });
  addRings(-1);
}
