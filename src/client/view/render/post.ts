import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  Mesh,
  type Scene,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import type { QualitySettings } from '../quality.ts';

/** Each step of the bloom's blur is this many times smaller than the picture. */
const BLOOM_DIVISORS = [4, 8, 16, 16];

const area = new Vector4();

const VERTEX = /* glsl */ `
varying vec2 vAt;
void main() {
  vAt = position.xy * 0.5 + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

const BLUR = /* glsl */ `
uniform sampler2D source;
uniform vec2 reach;
uniform bool isFirst;
varying vec2 vAt;

vec3 tap(float x, float y) {
  vec4 texel = texture2D(source, vAt + vec2(x, y) * reach);
  if (!isFirst) return texel.rgb;
  float heat = smoothstep(0.9, 1.0, texel.r) * smoothstep(0.8, 1.0, texel.g);
  return texel.rgb * max(1.0 - texel.a, heat * 0.18);
}

void main() {
  vec3 near = tap(0.5, 0.5) + tap(-0.5, 0.5) + tap(0.5, -0.5) + tap(-0.5, -0.5);
  vec3 far = tap(1.2, 0.0) + tap(-1.2, 0.0) + tap(0.0, 1.2) + tap(0.0, -1.2);
  gl_FragColor = vec4(near * 0.15 + far * 0.1, 1.0);
}`;

const FINISH = /* glsl */ `
uniform sampler2D picture, nearGlow, farGlow;
uniform float speedBlur;
varying vec2 vAt;

void main() {
  vec2 outward = vAt - vec2(0.5, 0.52);
  float aside = dot(outward, outward);
  float dither = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.00584))));
  vec3 colour = texture2D(picture, vAt).rgb;
  if (speedBlur > 0.01) {
    vec2 stride = outward * speedBlur * 0.0065 * smoothstep(0.08, 0.36, aside);
    for (float tap = 0.0; tap < 5.0; tap++) {
      colour += texture2D(picture, vAt - stride * (tap + dither)).rgb;
    }
    colour /= 6.0;
  }
  #ifdef BLOOMS
    vec3 glow = texture2D(nearGlow, vAt).rgb * 0.6 + texture2D(farGlow, vAt).rgb * 1.15;
    colour += min(glow, 0.8) * (1.0 - colour * 0.85);
  #endif
  colour = clamp(colour, 0.0, 1.0);
  colour = mix(colour, colour * colour * (3.0 - 2.0 * colour), 0.2);
  colour = mix(vec3(dot(colour, vec3(0.3, 0.59, 0.11))), colour, 1.04);
  colour *= 1.0 - smoothstep(0.14, 0.62, aside) * vec3(0.3, 0.3, 0.22);
  gl_FragColor = vec4(colour + (dither - 0.5) / 255.0, 1.0);
}`;

/** Draws a scene through a multisampled target, and then blooms, grades and vignettes it. */
export class Post {
  readonly #picture: WebGLRenderTarget;
  readonly #glows: WebGLRenderTarget[];
  readonly #blur: ShaderMaterial;
  readonly #finish: ShaderMaterial;
  readonly #screen: Mesh;

  constructor({ samples, blooms }: QualitySettings) {
    this.#picture = new WebGLRenderTarget(1, 1, { samples, resolveDepthBuffer: false });
    const glows = blooms ? BLOOM_DIVISORS : [];
    this.#glows = glows.map(() => new WebGLRenderTarget(1, 1, { depthBuffer: false }));
    const pass = { vertexShader: VERTEX, depthTest: false, depthWrite: false };
    this.#blur = new ShaderMaterial({
      ...pass,
      fragmentShader: BLUR,
      uniforms: { source: { value: null }, reach: { value: new Vector2() }, isFirst: { value: 0 } },
    });
    this.#finish = new ShaderMaterial({
      ...pass,
      fragmentShader: FINISH,
      defines: { BLOOMS: blooms },
      uniforms: {
        picture: { value: this.#picture.texture },
        nearGlow: { value: this.#glows[0]?.texture },
        farGlow: { value: this.#glows.at(-1)?.texture },
        speedBlur: { value: 0 },
      },
    });
    const corners = new BufferAttribute(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]), 3);
    this.#screen = new Mesh(new BufferGeometry().setAttribute('position', corners));
    this.#screen.frustumCulled = false;
  }

  /** `speedBlur`, from 0 to 1, smears the edges of the picture outward. */
  render(renderer: WebGLRenderer, scene: Scene, camera: Camera, speedBlur: number): void {
    const { width, height } = renderer.getViewport(area);
    this.#picture.setSize(width, height);
    renderer.setRenderTarget(this.#picture);
    renderer.render(scene, camera);

    const { uniforms } = this.#blur;
    let source: Texture = this.#picture.texture;
    this.#screen.material = this.#blur;
    for (let step = 0; step < this.#glows.length; step++) {
      const glow = this.#glows[step];
      const divisor = BLOOM_DIVISORS[step];
      glow.setSize(Math.ceil(width / divisor), Math.ceil(height / divisor));
      const texels = step === 0 ? 0.8 : 1.3;
      uniforms.source.value = source;
      uniforms.isFirst.value = step === 0;
      uniforms.reach.value.set(texels / glow.width, texels / glow.height);
      renderer.setRenderTarget(glow);
      renderer.render(this.#screen, camera);
      source = glow.texture;
    }
    this.#finish.uniforms.speedBlur.value = speedBlur;
    this.#screen.material = this.#finish;
    renderer.setRenderTarget(null);
    renderer.render(this.#screen, camera);
  }

  free(): void {
    const parts = [this.#picture, ...this.#glows, this.#blur, this.#finish, this.#screen.geometry];
    for (const part of parts) part.dispose();
  }
}
