import {
  Color,
  DoubleSide,
  FrontSide,
  type IUniform,
  LinearMipmapNearestFilter,
  ShaderMaterial,
  type Texture,
  UniformsLib,
  UniformsUtils,
  Vector2,
  Vector3,
} from 'three';
import type { QualitySettings } from '../quality.ts';
import type { Lighting } from '../themes.ts';
import { noiseMap } from './noise-map.ts';
import { SOLID_FRAGMENT, SOLID_VERTEX } from './solid-shader.ts';

const GLOSSY = 0.8;
const MOTION_METRES = { flutter: 0.16, sway: 0.075, bob: 0.28 };
const RIPPLE_SLOPE = 0.42;
const UNLIT_BLOOM = 0.4;

export interface MaterialOptions {
  readonly map?: Texture;
  /** Above 1, the map can brighten as well as darken. */
  readonly mapGain?: number;
  /** How fast the map slides, in repeats per second. */
  readonly scroll?: readonly [number, number];
  /** Of two surfaces in nearly the same plane, the one with the lower rank shows. */
  readonly rank?: number;
  /** Shows as it is, whatever the light, and its brightest parts bloom a little. */
  readonly unlit?: boolean;
  readonly glossy?: boolean;
  /** How much of the sky and the sun it mirrors, from 0 to 1. */
  readonly sheen?: number;
  /** Its reflections move like those of water. */
  readonly ripples?: boolean;
  /** Reads gloss and metalness, each from 0 to 1, from the vec2 attribute `finish`. */
  readonly finished?: boolean;
  /** Waves like a flag whose pole is the model's Y axis. */
  readonly flutters?: boolean;
  /** Bends in the wind, the more the higher above the model's origin. */
  readonly sways?: boolean;
  /** Instances hop, each out of step with its neighbours. */
  readonly bobs?: boolean;
  /** Shows only where the map is at least half opaque. */
  readonly cutOut?: boolean;
  /** Shows only the share of its pixels that `presence` gives: a uniform, or one per instance. */
  readonly dissolves?: boolean;
  /** Makes it pale, and as opaque as the uniform `presence` says. */
  readonly ghostly?: boolean;
  readonly twoSided?: boolean;
  /** Adds the linear light in the attribute `glow`, which no shade dims. */
  readonly glows?: boolean;
  /**
   * Multiplies the `glow` light. The attribute `glowAt` holds a place in this map, and then 1 where
   * it applies.
   */
  readonly glowMap?: Texture | undefined;
  /** Makes it a road, with these values for the pavement's shader. */
  readonly paved?: Readonly<Record<string, IUniform>>;
}

/** A colour as the screen shows it, for shaders that work in display colours. */
export function displayColour(colour: string): Color {
  return new Color(colour).convertLinearToSRGB();
}

/** Azimuth runs from +Z towards +X. */
export function directionOf(azimuthDegrees: number, elevationDegrees: number): Vector3 {
  const [polar, azimuth] = [90 - elevationDegrees, azimuthDegrees].map((d) => (d * Math.PI) / 180);
  return new Vector3().setFromSphericalCoords(1, polar, azimuth);
}

/**
 * Makes the materials of everything solid, which all share one light, fog and clock. Most options
 * are uniforms, not defines, because each further shader program adds to the loading time.
 */
export class Materials {
  readonly settings: QualitySettings;
  /** Where the key light is while karts are upright. */
  readonly restingSun = new Vector3(0, 1, 0);
  readonly uniforms = {
    towardsSun: { value: new Vector3(0, 1, 0) },
    lightUp: { value: new Vector3(0, 1, 0) },
    sunColour: { value: new Color() },
    fromAbove: { value: new Color() },
    fromBelow: { value: new Color() },
    fillColour: { value: new Color() },
    rimColour: { value: new Color() },
    towardsGlow: { value: new Vector3(0, 1, 0) },
    hazeColour: { value: new Color() },
    sunHazeColour: { value: new Color() },
    middleColour: { value: new Color() },
    zenithColour: { value: new Color() },
    hazeShare: { value: 0 },
    viewMetres: { value: 0 },
    seconds: { value: 0 },
    noiseMap: { value: noiseMap() },
  };

  readonly #sharpens: boolean;

  constructor(settings: QualitySettings, canSharpen = true) {
    this.settings = settings;
    this.#sharpens = settings.detailed && canSharpen;
    this.uniforms.viewMetres.value = settings.viewMetres;
    if (this.#sharpens) this.uniforms.noiseMap.value.anisotropy = 4;
  }

  setTheme({ light, sky }: Lighting): void {
    const { uniforms } = this;
    const { azimuthDegrees, elevationDegrees } = sky.sun;
    this.restingSun.copy(directionOf(azimuthDegrees, light.keyElevationDegrees));
    uniforms.towardsSun.value.copy(this.restingSun);
    uniforms.sunColour.value.set(light.key).multiplyScalar(light.keyStrength);
    uniforms.fromAbove.value.set(light.fromAbove);
    uniforms.fromBelow.value.set(light.fromBelow);
    uniforms.fillColour.value.set(light.fill);
    uniforms.rimColour.value.set(light.rim);
    uniforms.towardsGlow.value = directionOf(azimuthDegrees, elevationDegrees);
    uniforms.hazeColour.value.copy(displayColour(sky.horizon));
    uniforms.sunHazeColour.value = displayColour(sky.sunHorizon);
    uniforms.middleColour.value = displayColour(sky.middle);
    uniforms.zenithColour.value = displayColour(sky.zenith);
    uniforms.hazeShare.value = sky.hazeShare;
  }

  /** Filters a map as sharply as the quality allows. */
  setFiltering(map: Texture): void {
    if (this.#sharpens) map.anisotropy = 8;
    if (!this.settings.detailed) map.minFilter = LinearMipmapNearestFilter;
  }

  /** What a material needs to take the shared light, shadows and fog. */
  litUniforms(): Record<string, IUniform> {
    const lights = this.settings.shadowMap ? UniformsUtils.clone(UniformsLib.lights) : {};
    return { ...lights, ...this.uniforms };
  }

  create(options: MaterialOptions = {}): ShaderMaterial {
    const { map, glowMap, mapGain = 1, scroll = [0, 0], rank = 0, paved } = options;
    const { shadowMap, detailed } = this.settings;
    for (const each of [map, glowMap]) if (each) this.setFiltering(each);
    return new ShaderMaterial({
      vertexShader: SOLID_VERTEX,
      fragmentShader: SOLID_FRAGMENT,
      vertexColors: true,
      lights: shadowMap,
      transparent: options.ghostly ?? false,
      side: options.twoSided ? DoubleSide : FrontSide,
      polygonOffset: rank !== 0,
      polygonOffsetFactor: rank * 0.4,
      polygonOffsetUnits: rank * 3,
      defines: {
        PER_PIXEL: detailed,
        MAPPED: map !== undefined,
        GLOWS: options.glows ?? false,
        PAVED: paved !== undefined,
        FINISHED: detailed && (options.finished ?? false),
        CUT_OUT: options.cutOut ?? false,
        DISSOLVES: options.dissolves ?? false,
        GHOSTLY: options.ghostly ?? false,
      },
      uniforms: {
        ...this.litUniforms(),
        ...paved,
        map: { value: map },
        glowMap: { value: glowMap },
        mapGain: { value: mapGain },
        presence: { value: 1 },
        scroll: { value: new Vector2(...scroll) },
        finish: { value: new Vector2(options.sheen ?? (options.glossy ? GLOSSY : 0), 0) },
        unlit: { value: options.unlit ? 1 : 0 },
        bloom: { value: options.unlit ? UNLIT_BLOOM : 0 },
        ripple: { value: options.ripples ? RIPPLE_SLOPE : 0 },
        flutter: { value: options.flutters ? MOTION_METRES.flutter : 0 },
        sway: { value: options.sways ? MOTION_METRES.sway : 0 },
        bob: { value: options.bobs ? MOTION_METRES.bob : 0 },
      },
    });
  }

  /** Frees what the materials share. Each material is freed with its own mesh. */
  free(): void {
    this.uniforms.noiseMap.value.dispose();
  }
}
