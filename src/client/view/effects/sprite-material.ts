import { ShaderMaterial, type Vector3 } from 'three';
import { SPRITES } from '../../../game/content/index.ts';
import type { Materials } from '../render/materials.ts';
import { ATLAS_COLUMNS, atlasTexture } from './atlas.ts';
import { BLOOMING, COLOUR_OVER_LIFE, PREMULTIPLIED } from './paint.ts';

/** The attributes of a sprite, in the order in which `Particles` writes them. */
export const SPRITE_ATTRIBUTES = [
  'birth', // position, time
  'carried', // the target's velocity, the share of it that is kept
  'thrown', // velocity, drag
  'fall', // acceleration, life
  'plane', // normal or zero to face the camera, stretch
  'paint', // three colours, opacity
  'size', // first and last radius, angle, spin
  'look', // sprite, glow, whether it shrinks, whether it tumbles
  'ground', // the plane at which it fades out
];

// A particle is written once, at birth, and its whole flight is worked out here.
const VERTEX = /* glsl */ `
uniform float seconds;
uniform vec3 watched, hazeColour;
attribute vec4 ${SPRITE_ATTRIBUTES.join(', ')};
varying vec4 vPaint, vLook;
varying vec3 vMapAt;
${COLOUR_OVER_LIFE}

void main() {
  float age = max(0.0, seconds - birth.w), share = age / fall.w;
  if (share >= 1.0) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  float drag = max(thrown.w, 0.05), kept = exp(-drag * age), coasted = (1.0 - kept) / drag;
  vec3 flown = carried.xyz * carried.w * age + thrown.xyz * coasted;
  vec3 centre = (viewMatrix * vec4(birth.xyz + flown + fall.xyz * (age - coasted) / drag, 1.0)).xyz;
  float radius = mix(size.x, size.y, 1.0 - pow(1.0 - share, 2.5));
  float left = 1.0 - smoothstep(0.45, 1.0, share);
  radius *= mix(1.0, left, look.z);
  float opacity = paint.a * mix(left, 1.0, look.z);
  bool isPuff = look.x == ${SPRITES.indexOf('puff')}.0;
  if (isPuff) opacity = paint.a * (0.25 + 0.75 * left);

  float angle = size.z + size.w * age;
  vec2 along = vec2(cos(angle), sin(angle)), extent = vec2(radius);
  vec3 colour = colourOverLife(paint.rgb, share);
  // Smoke takes on the colour of the air, or it would shine at night.
  if (isPuff) colour *= mix(vec3(1.0), hazeColour, 0.28);
  if (plane.w > 0.0) {
    // A streak follows the particle's flight as seen from the target, with which the camera
    // travels.
    vec3 velocity = carried.xyz * (carried.w - 1.0) + thrown.xyz * kept + fall.xyz * coasted;
    vec3 flight = mat3(viewMatrix) * velocity * min(plane.w, age + 0.01) * 0.5;
    vec2 trail = flight.xy - centre.xy * flight.z / min(centre.z, -0.1) + vec2(1e-4, 0.0);
    along = normalize(trail);
    extent.x += min(length(trail), radius * 14.0);
  }
  if (look.w > 0.0) {
    float tilt = cos(angle * 2.3 + age * 7.0);
    extent.y *= tilt;
    colour *= 0.8 + 0.25 * abs(tilt);
  }
  vec2 corner = mat2(along, -along.y, along.x) * (position.xy * extent);
  vec3 point = centre + vec3(corner, 0.0);
  float pulledMetres = min(radius * 0.7, 0.5);
  if (plane.xyz != vec3(0.0)) {
    vec3 across = normalize(cross(plane.xyz, vec3(0.53, 0.11, 0.84)));
    point = centre + mat3(viewMatrix) * (across * corner.x + cross(plane.xyz, across) * corner.y);
    pulledMetres = 0.15;
  } else {
    // A particle that would cover the watched kart turns faint.
    vec3 kart = (viewMatrix * vec4(watched, 1.0)).xyz;
    float aside = length(centre.xy * kart.z / min(centre.z, -0.1) - kart.xy);
    float covers = (1.0 - smoothstep(0.5, 1.2, aside)) * smoothstep(0.3, 1.0, centre.z - kart.z);
    opacity *= 1.0 - covers * smoothstep(0.15, 0.4, radius) * 0.75;
    opacity *= smoothstep(1.2, 2.6 + radius * 1.8, -centre.z);
  }
  // The sprite is moved towards the camera, so that the ground does not cut it off.
  point *= 1.0 - pulledMetres / max(length(point), 1.0);
  gl_Position = opacity > 0.0 ? projectionMatrix * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);

  float columns = ${ATLAS_COLUMNS}.0, row = floor((look.x + 0.5) / columns);
  vMapAt.xy = (vec2(look.x - row * columns, row) + position.xy * 0.49 + 0.5) / columns;
  vMapAt.z = dot(ground, vec4(cameraPosition + point * mat3(viewMatrix), 1.0)) / min(radius, 0.4);
  vPaint = vec4(colour, opacity);
  vec2 towardsLight = vec2(-0.45, 0.89) * mat2(along, -along.y, along.x);
  vLook = vec4(towardsLight, look.y, isPuff ? smoothstep(0.4, 1.0, share) * 0.85 : -1.0);
}`;

const FRAGMENT = /* glsl */ `
uniform sampler2D map;
varying vec4 vPaint, vLook;
varying vec3 vMapAt;
void main() {
  vec4 texel = texture2D(map, vMapAt.xy);
  vec3 relief = texel.rgb * 2.0 - 1.0;
  float cover = vLook.w < 0.0 ? texel.a : smoothstep(vLook.w, vLook.w + 0.3, texel.a);
  cover *= smoothstep(0.0, 1.0, vMapAt.z);
  float shaded = smoothstep(0.04, 0.5, -dot(relief.xy, vLook.xy)) * (1.0 - vLook.z);
  vec3 colour = vPaint.rgb * mix(vec3(1.0), vec3(0.77, 0.78, 0.9), shaded);
  colour = mix(colour, relief.z > 0.0 ? vec3(1.0) : vec3(0.16, 0.06, 0.12), abs(relief.z));
  gl_FragColor = vec4(colour, 1.0 - vLook.z) * cover * vPaint.a;
}`;

/** Makes a material for matt sprites and one for glowing ones. They share an atlas and a shader. */
export function spriteMaterials(
  { settings, uniforms: { seconds, hazeColour } }: Materials,
  watched: Vector3,
): ShaderMaterial[] {
  const uniforms = {
    seconds,
    hazeColour,
    watched: { value: watched },
    map: { value: atlasTexture() },
  };
  return [PREMULTIPLIED, settings.blooms ? BLOOMING : PREMULTIPLIED].map(
    (blend) =>
      new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, uniforms, ...blend }),
  );
}
