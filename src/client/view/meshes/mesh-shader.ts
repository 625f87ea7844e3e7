// Draws imported meshes. All that differs between their materials is held in the vertices, so that
// any number of materials share a draw call. Their triangles may be of any size, so light and fog
// are worked out for each pixel at every quality.
import { PER_PIXEL, SHARED } from '../render/solid-shader.ts';

/** How a vertex uses its layer of the textures. */
export const WRAPS = { untextured: 0, repeats: 1, clamps: 2 } as const;

const PAINT = /* glsl */ `
uniform highp sampler2DArray map;
varying vec2 vUv;
/** Gloss and cutoff in 255ths, the layer of the textures, and the wrap. */
varying vec4 vUse;

vec4 paintTexel() {
  vec2 edge = 0.5 / vec2(textureSize(map, 0).xy);
  vec2 at = vUse.w > ${WRAPS.repeats}.5 ? clamp(vUv, edge, 1.0 - edge) : vUv;
  vec4 texel = texture(map, vec3(at, vUse.z));
  return vUse.w > 0.5 ? texel : vec4(1.0);
}`;

export const MESH_VERTEX = /* glsl */ `
${SHARED}
#include <shadowmap_pars_vertex>
attribute vec4 paint, glow, use;
varying vec3 vFacing, vToEye;
varying vec2 vUv;
varying vec4 vUse, vOwn;

void main() {
  mat4 placement = modelMatrix;
  #ifdef USE_INSTANCING
    placement *= instanceMatrix;
  #endif
  vec4 worldPosition = placement * vec4(position, 1.0);
  vec3 turned = mat3(placement) * normal;
  // A part that has no normals is shaded flat, and keeps a normal of no length.
  vFacing = turned / max(length(turned), 1e-9);
  vToEye = cameraPosition - worldPosition.xyz;
  vPaint = paint;
  vOwn = glow;
  vUse = use;
  vUv = uv;
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    // A face may be seen from either side, so its shadow is looked up a little towards the sun.
    vec3 lifted = towardsSun * directionalLightShadows[0].shadowNormalBias * 3.0;
    vDirectionalShadowCoord[0] = directionalShadowMatrix[0] * (worldPosition + vec4(lifted, 0.0));
  #endif
  gl_Position = projectionMatrix * viewMatrix * worldPosition;
}`;

export const MESH_FRAGMENT = /* glsl */ `
${SHARED}
${PAINT}
varying vec3 vFacing, vToEye;
/** The glow, and then 1 where light does not act. */
varying vec4 vOwn;
#ifdef SHADED
  uniform sampler2D noiseMap;
  ${PER_PIXEL}
#endif

void main() {
  vec4 texel = paintTexel();
  vec3 face = normalize(cross(dFdx(vToEye), dFdy(vToEye)));
  float opacity = vPaint.a * texel.a;
  #ifdef MASKED
    if (opacity * 255.0 < vUse.y) discard;
  #endif
  #if defined(MASKED) || defined(BLENDED)
    // Clear texels are black, and filtering has mixed them in.
    texel.rgb /= max(texel.a, 0.02);
  #endif
  vec3 own = saturate(vPaint.rgb * texel.rgb), paint = pow(own, vec3(2.2));
  float metres = length(vToEye);
  vec3 toEye = vToEye / metres;
  vec3 facing = dot(vFacing, vFacing) < 0.01 ? face : normalize(gl_FrontFacing ? vFacing : -vFacing);
  #ifdef SHADED
    vec3 colour = toDisplay(shade(paint, facing, toEye, vec2(vUse.x / 255.0, 0.0), sunlitShare()));
  #else
    vec3 colour = graded(toDisplay(paint * lightOn(facing, toEye, 1.0)));
  #endif
  colour = mix(colour, own, vOwn.a);
  colour = sqrt(colour * colour * (1.0 - max3(vOwn.rgb * vOwn.rgb)) + vOwn.rgb * vOwn.rgb);
  float clear = clearShare(metres, 0.0);
  colour = mix(hazeTowards(-toEye), colour, clear);
  #if defined(BLENDED)
    gl_FragColor = vec4(colour, opacity);
  #elif defined(SHADED)
    gl_FragColor = vec4(colour, 1.0 - smoothstep(0.4, 1.0, max3(vOwn.rgb)) * 0.7 * clear);
  #else
    gl_FragColor = vec4(colour, 1.0);
  #endif
}`;

/** Leaves the holes in a masked material out of its shadow. */
export const MASK_SHADOW_FRAGMENT = /* glsl */ `
${PAINT}
varying vec4 vPaint;

void main() {
  if (vPaint.a * paintTexel().a * 255.0 < vUse.y) discard;
  gl_FragColor = vec4(1.0);
}`;
