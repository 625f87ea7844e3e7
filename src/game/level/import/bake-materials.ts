import { type Material, type Texture, TextureInfo } from '@gltf-transform/core';
import { InputError } from '../../../base/text/index.ts';
import {
  type MeshMaterial,
  type MeshTexture,
  MOST_NAME_LENGTH,
  TEXTURE_TYPES,
} from '../../track/index.ts';
import { tagsOf } from '../tags.ts';

/** A picture this small is a palette or pixel art, whatever its sampler says. */
const SHARP_PIXELS = 64;

const UNPAINTED: MeshMaterial = {
  name: '',
  colour: [0.8, 0.8, 0.8, 1],
  glow: [0, 0, 0],
  alpha: 'opaque',
  cutoff: 0.5,
  roughness: 1,
  isDoubleSided: false,
  isUnlit: false,
  tags: [],
};

function bakeTexture(texture: Texture, info: TextureInfo | null): MeshTexture {
  const type = TEXTURE_TYPES.find((known) => known === texture.getMimeType());
  const bytes = texture.getImage();
  if (!type || !bytes) {
    throw new InputError(
      `its texture "${texture.getName()}" is not a PNG, JPEG or WebP; export it with one of those`,
    );
  }
  const isSmall = Math.max(...(texture.getSize() ?? [Infinity])) <= SHARP_PIXELS;
  return {
    type,
    isSharp: isSmall || info?.getMagFilter() === TextureInfo.MagFilter.NEAREST,
    repeats: info?.getWrapS() !== TextureInfo.WrapMode.CLAMP_TO_EDGE,
    bytes,
  };
}

/** Only colour textures are kept, since the game's light uses no others. */
export function bakeMaterials(given: readonly (Material | null)[]): {
  materials: MeshMaterial[];
  textures: MeshTexture[];
} {
  const textures = new Map<Texture, MeshTexture>();
  const materials = given.map((material): MeshMaterial => {
    if (!material) return UNPAINTED;
    const texture = material.getBaseColorTexture();
    if (texture && !textures.has(texture))
      textures.set(texture, bakeTexture(texture, material.getBaseColorTextureInfo()));
    return {
      name: material.getName().slice(0, MOST_NAME_LENGTH),
      colour: material.getBaseColorFactor(),
      // Without its texture, a glow that was meant for the windows would light the whole house.
      glow: material.getEmissiveTexture() ? [0, 0, 0] : material.getEmissiveFactor(),
      texture: texture ? [...textures.keys()].indexOf(texture) : undefined,
      alpha: ({ OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const)[material.getAlphaMode()],
      cutoff: material.getAlphaCutoff(),
      roughness: material.getRoughnessFactor(),
      isDoubleSided: material.getDoubleSided(),
      isUnlit: material.getExtension('KHR_materials_unlit') !== null,
      tags: tagsOf(material.getName(), material.getExtras()),
    };
  });
  return { materials, textures: [...textures.values()] };
}
