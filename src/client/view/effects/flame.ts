import { LatheGeometry, ShaderMaterial, Vector2 } from 'three';
import type { Materials } from '../render/materials.ts';
import type { Model } from '../render/model.ts';
import { BLOOMING, PREMULTIPLIED } from './paint.ts';

/** The flame's outline, as pairs of a radius and a distance behind the exhaust. */
const PROFILE = [
  [0.2, 0],
  [0.44, 0.12],
  [0.5, 0.3],
  [0.36, 0.6],
  [0.06, 1],
];

const VERTEX = /* glsl */ `
uniform float seconds;
attribute float presence;
varying vec4 vPaint, vSpot;
void main() {
  float behind = -position.z, time = mod(seconds, 100.0) + float(gl_InstanceID) * 1.37;
  vec3 local = position;
  local.xy *= 1.0 + sin(behind * 9.0 - time * 47.0) * 0.16 * behind;
  local.xy += sin(behind * 5.0 - time * vec2(31.0, 37.0)) * 0.14 * behind;
  // The wind bends it down. Most exhausts point at the chase camera, which would see it end on.
  local.y -= behind * (0.25 + behind * 0.3);
  vPaint = vec4(pow(instanceColor, vec3(1.0 / 2.2)), presence);
  vSpot = vec4(position.xy, behind, time);
  gl_Position = projectionMatrix * viewMatrix * instanceMatrix * vec4(local, 1.0);
}`;

const FRAGMENT = /* glsl */ `
varying vec4 vPaint, vSpot;
void main() {
  float angle = atan(vSpot.y, vSpot.x), behind = vSpot.z, time = vSpot.w;
  float tongues = sin(angle * 5.0 + sin(behind * 7.0 - time * 33.0) * 1.2)
    + sin(angle * 3.0 + time * 21.0) * 0.6;
  float cover = 1.0 - smoothstep(0.72, 0.86, behind + tongues * 0.13);
  vec3 colour = mix(vPaint.rgb, vPaint.rgb * vPaint.rgb, smoothstep(0.3, 0.9, behind) * 0.6);
  gl_FragColor = vec4(colour, 0.8) * cover * vPaint.a;
}`;

/** Builds a flame one metre wide and long, which leaves the origin along -Z. */
export function flame(model: Model): void {
  const points = PROFILE.map(([radius, behind]) => new Vector2(radius, behind));
  const lathe = new LatheGeometry(points, model.detailed ? 10 : 5);
  model.add(lathe, 'white', [0, 0, 0], [-Math.PI / 2, 0, 0]);
}

/**
 * Flames are drawn in the order in which they are added, so a later one can be an earlier one's
 * core.
 */
export function flameMaterial({ settings, uniforms }: Materials): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms: { seconds: uniforms.seconds },
    ...(settings.blooms ? BLOOMING : PREMULTIPLIED),
  });
}
