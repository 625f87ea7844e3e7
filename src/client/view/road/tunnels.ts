import { Color } from 'three';
import { subtract, type Vector, vector } from '../../../base/math/index.ts';
import type { Route } from '../../../game/track/index.ts';
import type { Station } from '../../../game/world/index.ts';
import { glow } from '../render/model.ts';
import { hash } from '../render/noise.ts';
import type { Shape } from '../render/shape.ts';
import type { Theme } from '../themes.ts';
import { usedMetres } from './keep-out.ts';
import { roadPoint } from './place.ts';

/**
 * Half of the vault's outline, as shares of its half width and metres up. It clears the chase
 * camera.
 */
const VAULT = [
  [1, -1],
  [1.04, 2.4],
  [1, 4.8],
  [0.8, 6.3],
  [0.42, 7.2],
  [0, 7.5],
] as const;
const RING = [...VAULT.map(([share, up]) => [-share, up] as const), ...VAULT.toReversed().slice(1)];
const BEYOND_EDGE_METRES = 1.3;
const SHELL_METRES = 0.8;
const RIB = { everyStations: 4, metres: 0.6, proudMetres: 0.35 };

/** A cross-section of the vault, `grownMetres` outside its inner face. */
function ringAt(
  route: Route,
  station: Station,
  aheadMetres: number,
  grownMetres: number,
): Vector[] {
  return RING.map(([share, upMetres]) => {
    const half = usedMetres(station, share) + BEYOND_EDGE_METRES + grownMetres;
    const rise = upMetres + (grownMetres * upMetres) / 7.5;
    return roadPoint(route, station.metres + aheadMetres, share * half, rise);
  });
}

/** Joins two rings with faces that look towards `eye`, or away from it. */
function join(
  shape: Shape,
  [near, far]: Vector[][],
  eye: Vector,
  way: number,
  paintAt: (face: number) => Color,
): void {
  for (let face = 0; face < RING.length - 1; face++) {
    const facing =
      way > 0 ? subtract(vector(), eye, near[face]) : subtract(vector(), near[face], eye);
    shape.quad([near[face], near[face + 1], far[face + 1], far[face]], facing, paintAt(face));
  }
}

/** A vault over a run of stations, with ribs that carry lamps, and a portal at each end. */
export function addTunnel(
  shape: Shape,
  route: Route,
  run: readonly Station[],
  arch: NonNullable<Theme['road']['arch']>,
): void {
  const [frame, lining, lamp] = [new Color(arch.frame), new Color(arch.lining), glow(arch.lamp)];
  for (const [index, station] of run.entries()) {
    const eyeAt = (aheadMetres: number): Vector =>
      roadPoint(route, station.metres + aheadMetres, 0, 2);
    const next = run[index + 1];
    const stone = (face: number): Color =>
      lining.clone().multiplyScalar(0.75 + hash(face, index) * 0.45);
    for (const grown of next ? [0, SHELL_METRES] : []) {
      const rings = [station, next].map((end) => ringAt(route, end, 0, grown));
      join(shape, rings, eyeAt(0), grown === 0 ? 1 : -1, stone);
    }
    const isPortal = index === 0 || !next;
    if (!isPortal && index % RIB.everyStations > 0) continue;
    const [inner, outer] = [-RIB.proudMetres, SHELL_METRES + (isPortal ? 0.6 : 0.1)].map((grown) =>
      [-RIB.metres / 2, RIB.metres / 2].map((ahead) => ringAt(route, station, ahead, grown)),
    );
    join(shape, inner, eyeAt(0), 1, (face) => (face > 1 && face < 8 ? lamp : frame));
    join(shape, outer, eyeAt(0), -1, () => frame);
    join(shape, [inner[0], outer[0]], eyeAt(-12), 1, () => frame);
    join(shape, [inner[1], outer[1]], eyeAt(12), 1, () => frame);
  }
}
