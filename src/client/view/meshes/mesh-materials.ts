import { DoubleSide, FrontSide, type IUniform, ShaderMaterial, type Texture } from 'three';
import type { Mesh, MeshMaterial } from '../../../game/track/index.ts';
import type { Piece } from '../render/instance-field.ts';
import type { Materials } from '../render/materials.ts';
import { MASK_SHADOW_FRAGMENT, MESH_FRAGMENT, MESH_VERTEX } from './mesh-shader.ts';
import {
  arrayTexture,
  BLANK_LAYERS,
  decodeTextures,
  type Layers,
  widestLayer,
} from './mesh-textures.ts';

/** The props' meshes share as many pixels as a level has, and none takes over an eighth. */
const LEAST_PROP_SHARES = 8;

/** The materials of one track's meshes. */
export class MeshMaterials {
  readonly #materials: Materials;
  readonly #level: Mesh | undefined;
  readonly #propShares: number;
  readonly #maps = new Map<Mesh, IUniform<Texture>>();
  readonly #decodings: Promise<void>[] = [];

  constructor(materials: Materials, level: Mesh | undefined, meshCount: number) {
    this.#materials = materials;
    this.#level = level;
    this.#propShares = Math.max(LEAST_PROP_SHARES, meshCount);
  }

  /** Settles when the materials made so far have their textures. Until then they are grey. */
  async whenReady(): Promise<void> {
    await Promise.all(this.#decodings);
  }

  create(mesh: Mesh, { alpha, isDoubleSided }: MeshMaterial): Omit<Piece, 'geometry'> {
    const { settings } = this.#materials;
    const map = this.#mapOf(mesh);
    const material = new ShaderMaterial({
      vertexShader: MESH_VERTEX,
      fragmentShader: MESH_FRAGMENT,
      lights: settings.shadowMap,
      side: isDoubleSided ? DoubleSide : FrontSide,
      // A roof or a bridge may be one sheet, which must cast a shadow whichever way it faces.
      shadowSide: DoubleSide,
      transparent: alpha === 'blend',
      depthWrite: alpha !== 'blend',
      forceSinglePass: true,
      defines: { SHADED: settings.detailed, MASKED: alpha === 'mask', BLENDED: alpha === 'blend' },
      uniforms: { ...this.#materials.litUniforms(), map, ripple: { value: 0 } },
    });
    const shadow = { vertexShader: MESH_VERTEX, fragmentShader: MASK_SHADOW_FRAGMENT };
    return {
      material,
      castsShadow: alpha !== 'blend',
      shadowMaterial:
        alpha === 'mask' ? new ShaderMaterial({ ...shadow, uniforms: { map } }) : undefined,
    };
  }

  #mapOf(mesh: Mesh): IUniform<Texture> {
    const known = this.#maps.get(mesh);
    if (known) return known;
    const map = { value: arrayTexture(BLANK_LAYERS) };
    this.#maps.set(mesh, map);
    if (mesh.textures.length === 0) return map;
    const show = (layers: Layers): void => {
      map.value.dispose();
      map.value = arrayTexture(layers);
      this.#materials.setFiltering(map.value);
    };
    const { texturePixels, texturePixelsAcross } = this.#materials.settings;
    const pixels = texturePixels / (mesh === this.#level ? 1 : this.#propShares);
    const across = widestLayer(mesh.textures.length, pixels, texturePixelsAcross);
    const { layers, ready } = decodeTextures(mesh, across);
    if (layers) show(layers);
    else this.#decodings.push(ready.then(show));
    return map;
  }
}
