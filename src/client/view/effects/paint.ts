// Colours travel to the shaders as 0xRRGGBB, which a float holds exactly.
import { CustomBlending, DoubleSide, OneFactor, OneMinusSrcAlphaFactor, ZeroFactor } from 'three';

export const WHITE = 0xffffff;

/** With premultiplied colour, one material can both cover what is behind it and add light. */
export const PREMULTIPLIED = {
  transparent: true,
  depthWrite: false,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
  side: DoubleSide,
  forceSinglePass: true,
} as const;

/** The bloom pass picks up pixels whose alpha has been lowered. */
export const BLOOMING = {
  ...PREMULTIPLIED,
  blendSrcAlpha: ZeroFactor,
  blendDstAlpha: OneMinusSrcAlphaFactor,
} as const;

export const COLOUR_OVER_LIFE = /* glsl */ `
vec3 unpack(float colour) {
  int bits = int(colour);
  return vec3(bits >> 16, (bits >> 8) & 255, bits & 255) / 255.0;
}
vec3 colourOverLife(vec3 stops, float share) {
  vec3 early = mix(unpack(stops.x), unpack(stops.y), min(1.0, share * 2.0));
  return mix(early, unpack(stops.z), max(0.0, share * 2.0 - 1.0));
}`;

const packed = new Map<string, number>();

export function pack(colour: string): number {
  let bits = packed.get(colour);
  if (bits === undefined) {
    bits = Number.parseInt(colour.slice(1), 16);
    packed.set(colour, bits);
  }
  return bits;
}

export function multiply(first: number, second: number): number {
  let product = 0;
  for (let shift = 0; shift < 24; shift += 8)
    product |= ((((first >> shift) & 255) * ((second >> shift) & 255)) / 255) << shift;
  return product;
}

/** Writes the colours at birth, half way and death, from a list of one, two or three. */
export function writeColours(
  data: { [index: number]: number },
  at: number,
  colours: readonly string[],
  tint: number,
): void {
  const first = pack(colours[0]);
  const last = pack(colours[colours.length - 1]);
  const halfWay = ((first & 0xfefefe) + (last & 0xfefefe)) >> 1;
  data[at] = multiply(first, tint);
  data[at + 1] = multiply(colours.length === 3 ? pack(colours[1]) : halfWay, tint);
  data[at + 2] = multiply(last, tint);
}
