import { Color, DoubleSide, FrontSide, ShaderMaterial } from 'three';

const VERTEX = /* glsl */ `
attribute float presence;
varying vec3 vNormal, vToEye, vRecipe;
varying vec4 vTint;
void main() {
  mat4 toView = viewMatrix * instanceMatrix;
  vec4 point = toView * vec4(position, 1.0);
  vNormal = mat3(toView) * normal;
  vToEye = -point.xyz;
  vRecipe = color.rgb;
  vTint = vec4(pow(instanceColor, vec3(1.0 / 2.2)), presence);
  gl_Position = projectionMatrix * point;
}`;

// The highlight is fixed to the screen, so glass looks the same on a ceiling as on the floor.
const FRAGMENT = /* glsl */ `
varying vec3 vNormal, vToEye, vRecipe;
varying vec4 vTint;
void main() {
  vec3 facing = normalize(vNormal);
  float rim = pow(1.0 - min(1.0, abs(dot(facing, normalize(vToEye)))), 2.0) * vRecipe.b;
  float glint = smoothstep(0.98, 0.987, dot(facing, vec3(-0.48, 0.66, 0.578))) * vRecipe.b;
  vec3 colour = mix(vTint.rgb, 0.72 + 0.28 * cos(facing.x * 4.0 + vec3(0.0, 2.1, 4.2)), rim * 0.7);
  float opacity = min(1.0, vRecipe.r + rim * 1.3 + glint * 0.7);
  opacity *= smoothstep(0.8, 2.6, length(vToEye));
  gl_FragColor = vec4(mix(colour, vec3(1.0), max(vRecipe.g, glint)), opacity * vTint.a);
}`;

/** A glass model takes its colour from its tint, so its vertex colours carry these instead. */
export function glassPaint(opacity: number, whiteness = 0, sheen = 0): Color {
  return new Color(opacity, whiteness, sheen);
}

/** Makes the material for batches that can be seen through: bubbles, ice and rings of air. */
export function glassMaterial(twoSided: boolean): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    vertexColors: true,
    transparent: true,
    depthWrite: false,
    side: twoSided ? DoubleSide : FrontSide,
    forceSinglePass: true,
  });
}
