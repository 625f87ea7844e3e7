import type { Color } from 'three';
import { lerp } from '../../../base/math/index.ts';
import type { Route } from '../../../game/track/index.ts';
import type { Station } from '../../../game/world/index.ts';
import type { Shape } from '../render/shape.ts';
import { paint, type Span } from './paint.ts';

export const KERB_METRES = 1.6;

/**
 * Each point, from the road outward, has a share of the width, metres up, and the light on the face
 * before it.
 */
const PROFILES = {
  detailed: [
    [0, 0, 0],
    [0.16, 0.07, 0.62],
    [0.8, 0.09, 1],
    [1, -0.03, 0.5],
  ],
  plain: [
    [0, 0, 0],
    [0.16, 0.07, 0.62],
    [1, 0.02, 1],
  ],
};

export interface KerbStyle {
  readonly colours: readonly Color[];
  readonly detailed: boolean;
}

/** A raised, striped kerb from one station to the next, starting `startMetres` beyond the edge. */
export function addKerb(
  shape: Shape,
  route: Route,
  from: Station,
  side: number,
  startMetres: number,
  { colours, detailed }: KerbStyle,
): void {
  const to = route.stations[from.index + 1];
  const profile = detailed ? PROFILES.detailed : PROFILES.plain;
  const stripes = detailed ? 2 : 1;
  for (let stripe = 0; stripe < stripes; stripe++) {
    const shares = [stripe / stripes, (stripe + 1) / stripes];
    const [nearMetres, farMetres] = shares.map((share) => lerp(from.metres, to.metres, share));
    for (let face = 1; face < profile.length; face++) {
      const [[inner, innerRise], [outer, outerRise, light]] = [profile[face - 1], profile[face]];
      const [near, far] = shares.map((share): Span => {
        const start = lerp(from.halfWidthMetres, to.halfWidthMetres, share) + startMetres;
        return [side * (start + inner * KERB_METRES), side * (start + outer * KERB_METRES)];
      });
      const colour = colours[(from.index * stripes + stripe) % 2].clone().multiplyScalar(light);
      paint(shape, route, colour, [nearMetres, farMetres], near, far, [innerRise, outerRise]);
    }
  }
}
