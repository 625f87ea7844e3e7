import {
  Color,
  DoubleSide,
  FrontSide,
  LinearMipmapNearestFilter,
  ShaderMaterial,
  type Texture,
  UniformsLib,
  UniformsUtils,
  Vector2,
  Vector3,
} from 'three';
import type { QualitySettings } from '../quality.ts';
import type { Theme } from '../themes.ts';
import { GLOW_MARK } from './model.ts';

/** Shadows have faded out by this distance from the camera, so their map's edge never shows. */
export const SHADOW_METRES = 85;

// Light, fog and gamma are all worked out per vertex, which is what keeps a software renderer
// fast. Maps therefore multiply display colours, and are not marked as sRGB.
const VERTEX = /* glsl */ `
#include <common>
#include <shadowmap_pars_vertex>
uniform vec3 towardsSun, sunColour, fromAbove, fromBelow;
uniform vec2 scroll;
uniform float seconds, viewMetres;
varying vec4 vLit;
#ifdef MAPPED
  varying vec2 vMapAt;
#endif
#ifdef USE_SHADOWMAP
  varying vec3 vShaded;
#endif
#ifdef GLOSSY
  varying vec3 vNormal, vToEye;
#endif
#ifdef DISSOLVES
  #ifdef USE_INSTANCING
    attribute float presence;
  #else
    uniform float presence;
  #endif
  varying float vPresence;
#endif

vec3 toDisplay(vec3 linear) { return pow(linear, vec3(1.0 / 2.2)); }

void main() {
  mat4 placement = modelMatrix;
  vec3 paint = color.rgb;
  float glows = step(${GLOW_MARK}.0, paint.r);
  paint.r -= glows * ${GLOW_MARK}.0;
  #ifdef USE_INSTANCING
    placement *= instanceMatrix;
  #endif
  #ifdef USE_INSTANCING_COLOR
    // Only the bright parts take a tint: petals do, and stalks do not.
    paint *= mix(vec3(1.0), instanceColor, step(0.33, max(paint.r, paint.g)));
  #endif
  vec3 local = position;
  #ifdef FLUTTERS
    local.z += sin(seconds * 6.0 - local.x * 2.6 + placement[3].x) * local.x * 0.16;
  #endif
  vec4 worldPosition = placement * vec4(local, 1.0);
  vec3 facing = normalize(mat3(placement) * normal);
  vec3 toEye = cameraPosition - worldPosition.xyz;
  float metres = length(toEye);
  #ifdef UNLIT
    vec3 ambient = vec3(1.0), direct = vec3(0.0);
  #else
    vec3 ambient = mix(fromBelow, fromAbove, facing.y * 0.5 + 0.5);
    float sunShare = smoothstep(-0.15, 0.95, dot(facing, towardsSun));
    vec3 direct = sunColour * sunShare;
    // A fill light at the camera keeps the shaded side of things bright and round.
    ambient += sunColour * 0.42 * (1.0 - sunShare) * max(0.0, dot(facing, toEye) / metres);
  #endif
  ambient = mix(ambient, vec3(1.0), glows);
  direct *= 1.0 - glows;
  float fog = smoothstep(0.08, 1.0, metres / viewMetres);
  vLit = vec4(toDisplay(paint * (ambient + direct)), fog);
  #ifdef USE_SHADOWMAP
    float faded = smoothstep(0.75, 1.0, metres / ${SHADOW_METRES}.0);
    vShaded = toDisplay(paint * (ambient + direct * faded));
    vec3 transformedNormal = mat3(viewMatrix) * facing;
    #include <shadowmap_vertex>
  #endif
  #ifdef MAPPED
    vMapAt = uv + fract(scroll * seconds);
  #endif
  #ifdef GLOSSY
    vNormal = facing;
    vToEye = toEye;
  #endif
  gl_Position = projectionMatrix * viewMatrix * worldPosition;
  #ifdef DISSOLVES
    vPresence = presence;
  #endif
}`;

const FRAGMENT = /* glsl */ `
#include <common>
uniform vec3 hazeColour, towardsSun;
varying vec4 vLit;
#ifdef MAPPED
  uniform sampler2D map;
  varying vec2 vMapAt;
#endif
#ifdef USE_SHADOWMAP
  uniform bool receiveShadow;
  varying vec3 vShaded;
  #include <shadowmap_pars_fragment>
  #include <shadowmask_pars_fragment>
#endif
#ifdef GLOSSY
  varying vec3 vNormal, vToEye;
#endif
#ifdef DISSOLVES
  varying float vPresence;
#endif
#ifdef GHOSTLY
  uniform float presence;
#endif

void main() {
  #ifdef DISSOLVES
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)));
    if (vPresence < dither) discard;
  #endif
  vec3 colour = vLit.rgb;
  #ifdef USE_SHADOWMAP
    colour = mix(vShaded, colour, getShadowMask());
  #endif
  #ifdef MAPPED
    colour *= texture2D(map, vMapAt).rgb * MAP_GAIN;
  #endif
  #ifdef GLOSSY
    vec3 facing = normalize(vNormal), toEye = normalize(vToEye);
    float glint = smoothstep(0.965, 0.995, dot(facing, normalize(toEye + towardsSun)));
    float rim = pow(1.0 - saturate(dot(facing, toEye)), 3.0);
    colour += (glint * 0.3 + rim * 0.2 * hazeColour) * (0.25 + max3(colour) * 0.75);
  #endif
  gl_FragColor = vec4(mix(colour, hazeColour, vLit.a), 1.0);
  #ifdef GHOSTLY
    gl_FragColor = vec4(mix(colour, vec3(0.6, 0.92, 1.0), 0.58), presence * (1.0 - vLit.a));
  #endif
}`;

export interface MaterialOptions {
  readonly map?: Texture;
  /** Above 1, the map can brighten as well as darken. */
  readonly mapGain?: number;
  /** In repeats of the map per second. */
  readonly scroll?: readonly [number, number];
  /** Of two surfaces in nearly the same plane, the one with the lower rank shows. */
  readonly rank?: number;
  readonly unlit?: boolean;
  readonly glossy?: boolean;
  /** Waves like a flag whose pole is the model's Y axis. */
  readonly flutters?: boolean;
  /** Shows only the share of its pixels that `presence` gives: a uniform, or one per instance. */
  readonly dissolves?: boolean;
  /** Pale, and as opaque as the uniform `presence` says. */
  readonly ghostly?: boolean;
  readonly twoSided?: boolean;
}

/** Makes the materials of everything solid, which all share one light, fog and clock. */
export class Materials {
  readonly settings: QualitySettings;
  readonly uniforms = {
    towardsSun: { value: new Vector3() },
    sunColour: { value: new Color() },
    fromAbove: { value: new Color() },
    fromBelow: { value: new Color() },
    hazeColour: { value: new Color() },
    viewMetres: { value: 0 },
    seconds: { value: 0 },
  };

  constructor(settings: QualitySettings) {
    this.settings = settings;
    this.uniforms.viewMetres.value = settings.viewMetres;
  }

  setTheme({ light, sky }: Theme): void {
    const { uniforms } = this;
    uniforms.towardsSun.value.set(...light.towardsSun).normalize();
    uniforms.sunColour.value.set(light.sun);
    uniforms.fromAbove.value.set(light.fromAbove);
    uniforms.fromBelow.value.set(light.fromBelow);
    uniforms.hazeColour.value.set(sky.horizon).convertLinearToSRGB();
  }

  create(options: MaterialOptions = {}): ShaderMaterial {
    const { map, mapGain = 1, scroll = [0, 0], rank = 0 } = options;
    const { shadowMap, detailed } = this.settings;
    if (map && detailed) map.anisotropy = 8;
    else if (map) map.minFilter = LinearMipmapNearestFilter;
    return new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      vertexColors: true,
      lights: shadowMap,
      transparent: options.ghostly ?? false,
      side: options.twoSided ? DoubleSide : FrontSide,
      polygonOffset: rank !== 0,
      polygonOffsetFactor: rank * 0.4,
      polygonOffsetUnits: rank * 3,
      defines: {
        MAPPED: map !== undefined,
        MAP_GAIN: mapGain.toFixed(3),
        UNLIT: options.unlit ?? false,
        GLOSSY: detailed && (options.glossy ?? false),
        FLUTTERS: options.flutters ?? false,
        DISSOLVES: options.dissolves ?? false,
        GHOSTLY: options.ghostly ?? false,
      },
      uniforms: {
        ...(shadowMap ? UniformsUtils.clone(UniformsLib.lights) : {}),
        ...this.uniforms,
        map: { value: map },
        presence: { value: 1 },
        scroll: { value: new Vector2(...scroll) },
      },
    });
  }
}
