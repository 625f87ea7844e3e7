// Items carry their own light and a dark outline, so they are as clear on snow as at night.
import { BufferAttribute, BufferGeometry, Color, ShaderMaterial, Vector3 } from 'three';

const VERTEX = /* glsl */ `
attribute float presence, outline;
varying vec3 vNormal;
varying vec4 vPaint;
varying float vOutline;
void main() {
  mat4 toView = viewMatrix * instanceMatrix;
  vec4 point = toView * vec4(position, 1.0);
  vNormal = mat3(toView) * normal;
  // The outline is about as wide on the screen at any distance, and lies behind the model's faces.
  float metres = length(point.xyz), width = outline * min(0.012 + metres * 0.0016, 0.13);
  point.xyz = (point.xyz + normalize(vNormal) * width) * (1.0 + width * 2.0 / metres);
  vec3 paint = color.r < 0.0 ? instanceColor * -color.r : color.rgb;
  vPaint = vec4(pow(paint, vec3(1.0 / 2.2)), presence);
  vOutline = outline;
  gl_Position = projectionMatrix * point;
}`;

const FRAGMENT = /* glsl */ `
varying vec3 vNormal;
varying vec4 vPaint;
varying float vOutline;
void main() {
  if (vPaint.a <= fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)))) discard;
  vec3 facing = normalize(vNormal);
  float lit = dot(facing, vec3(-0.42, 0.66, 0.62));
  vec3 shaded = vPaint.rgb * mix(vPaint.rgb, vec3(0.62, 0.6, 0.9), 0.7);
  vec3 colour = mix(shaded, vPaint.rgb, smoothstep(-0.25, 0.6, lit));
  colour += smoothstep(0.93, 0.985, lit) * 0.3 + pow(1.0 - abs(facing.z), 3.0) * 0.14;
  gl_FragColor = vec4(mix(min(colour, 1.0), vec3(0.12, 0.08, 0.22), vOutline), 1.0);
}`;

/**
 * Returns a paint that takes each copy's tint, times `brightness`. Other paints ignore the tint.
 */
export function tinted(brightness = 1): Color {
  return new Color(-brightness, 0, 0);
}

export function outlinedMaterial(): ShaderMaterial {
  return new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, vertexColors: true });
}

/**
 * Adds an inside-out copy as the outline. Its corners are welded, so that it swells without gaps.
 */
export function withOutline(model: BufferGeometry): BufferGeometry {
  const { position, normal, color } = model.attributes;
  const { count } = position;
  const [point, facing] = [new Vector3(), new Vector3()];
  const corners = new Map<string, Vector3>();
  const welded = Array.from({ length: count }, (_, vertex) => {
    const key = point.fromBufferAttribute(position, vertex).multiplyScalar(500).round().toArray();
    const sum = corners.get(key.join()) ?? new Vector3(0, 1e-3, 0);
    corners.set(key.join(), sum);
    return sum.add(facing.fromBufferAttribute(normal, vertex));
  });
  const twice = (source: typeof position, second?: Vector3[]): BufferAttribute => {
    const values = new Float32Array(count * 6);
    for (let vertex = 0; vertex < count; vertex++) {
      point.fromBufferAttribute(source, vertex).toArray(values, vertex * 3);
      (second?.[vertex] ?? point).toArray(values, (count + vertex) * 3);
    }
    return new BufferAttribute(values, 3);
  };
  const indices = Array.from(model.index?.array ?? []);
  return new BufferGeometry()
    .setIndex([...indices, ...indices.map((index) => index + count).reverse()])
    .setAttribute('position', twice(position))
    .setAttribute('normal', twice(normal, welded))
    .setAttribute('color', twice(color))
    .setAttribute('outline', new BufferAttribute(new Float32Array(count * 2).fill(1, count), 1));
}
