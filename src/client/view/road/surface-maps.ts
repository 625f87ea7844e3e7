import type { DataTexture } from 'three';
import { lerp, smoothstep, wrap } from '../../../base/math/index.ts';
import { displayColour } from '../render/materials.ts';
import { cellDepth } from '../render/noise-map.ts';
import { mottle, paintTexture, ridges } from '../render/textures.ts';

const SMALL = 128;

/** Arrowheads side by side that point along V, on ribbed plate. */
export function rampTexture(colours: readonly [string, string]): DataTexture {
  const [first, second] = colours.map(displayColour);
  return paintTexture((u, v) => {
    const wave = Math.abs(wrap(v + Math.abs(u - 0.5), 1) - 0.5);
    const blend = first.clone().lerp(second, smoothstep(0.24, 0.26, wave));
    return blend.multiplyScalar(0.94 + 0.06 * Math.sin(v * Math.PI * 24)).toArray();
  }, SMALL);
}

/** One arrowhead that points along V, white hot at its front, between two rails of light. */
export function padTexture(): DataTexture {
  return paintTexture((u, v) => {
    const aside = Math.abs(u - 0.5);
    if (aside > 0.475) return [1, 0.9, 0.45];
    if (aside > 0.435) return [0.25, 0.06, 0.08];
    const heat = wrap(v + aside * 1.3, 1);
    const green = lerp(0.1, 0.98, smoothstep(0.1, 0.8, heat));
    return [
      lerp(0.7, 1, smoothstep(0, 0.3, heat)),
      green,
      smoothstep(0.65, 0.9, heat) * 0.7 + 0.04,
    ];
  });
}

/** Paints an arrowhead like a pad's, in the blue and white of the sky. */
export function launchTexture(): DataTexture {
  return paintTexture((u, v) => {
    const phase = wrap(v + Math.abs(u - 0.5) * 1.3, 1);
    return [
      smoothstep(0.62, 0.8, phase) * 0.85 + 0.04,
      lerp(0.25, 1, smoothstep(0, 0.75, phase)),
      1,
    ];
  }, SMALL);
}

/** Chips and tyre scuffs, for all that is painted on the road. */
export function wearTexture(): DataTexture {
  return paintTexture((u, v) => {
    const chips = smoothstep(0.2, 0.42, mottle(u, v, 64) * 0.7 + mottle(u, v, 6) * 0.5);
    const light = 0.97 - chips * 0.3 - smoothstep(0.1, 0.5, mottle(u, 0, 22)) * 0.1;
    return [light, light, light + chips * 0.03];
  }, SMALL);
}

export const SHALLOWS_GAIN = 2;

/** The net of light that ripples throw on the bed of a ford. */
export function shallowsTexture(): DataTexture {
  return paintTexture((u, v) => {
    const [x, y] = [wrap(u + mottle(u, v, 9) * 0.05, 1), wrap(v + mottle(v, u, 9) * 0.05, 1)];
    const net = ridges(cellDepth(x, y, 7), 0.2) ** 2;
    const bed = 0.86 + mottle(u, v, 4) * 0.25;
    return [bed + net * 0.9, bed + net * 0.35, 0.9 + net * 0.15].map(
      (light) => light / SHALLOWS_GAIN,
    );
  });
}
