// A mesh's textures become the layers of one array, so that they need no draw calls of their own.
import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import type { Mesh, MeshTexture } from '../../../game/track/index.ts';
import { createCanvas } from '../render/canvas.ts';

/** Pixel art is enlarged to at least this, so that filtering blurs only the edges of its pixels. */
const SHARP_PIXELS = 512;
/** This stands in until the textures are decoded, and for one that cannot be. */
const GREY = 170;

export interface Layers {
  readonly pixels: Uint8Array;
  readonly pixelsAcross: number;
  readonly count: number;
}

export const BLANK_LAYERS: Layers = {
  pixels: Uint8Array.of(GREY, GREY, GREY, 255),
  pixelsAcross: 1,
  count: 1,
};

export interface Decoding {
  readonly mostAcross: number;
  readonly ready: Promise<Layers>;
  layers?: Layers;
}

/** The studio builds its scenery again after each edit, and should not decode again. */
const decodings = new WeakMap<Mesh, Decoding>();

/** The widest that the layers can be, as a power of two, with no more than `pixels` in all. */
export function widestLayer(count: number, pixels: number, mostAcross: number): number {
  return Math.min(mostAcross, 2 ** Math.floor(Math.log2(pixels / count) / 2));
}

async function decode(texture: MeshTexture, mostAcross: number): Promise<ImageBitmap | undefined> {
  try {
    const file = new Blob([texture.bytes as Uint8Array<ArrayBuffer>], { type: texture.type });
    const whole = await createImageBitmap(file, { colorSpaceConversion: 'none' });
    if (Math.max(whole.width, whole.height) <= mostAcross) return whole;
    const shrunk = await createImageBitmap(whole, {
      resizeWidth: Math.min(mostAcross, whole.width),
      resizeHeight: Math.min(mostAcross, whole.height),
      resizeQuality: 'medium',
    });
    whole.close();
    return shrunk;
  } catch (error) {
    console.warn('A texture of this track cannot be decoded, and is drawn grey.', error);
    return undefined;
  }
}

async function decodeAll(textures: readonly MeshTexture[], mostAcross: number): Promise<Layers> {
  const images: (ImageBitmap | undefined)[] = [];
  // One at a time, so that only one is ever in memory at its full size.
  for (const texture of textures) images.push(await decode(texture, mostAcross));
  const wanted = images.map((image, layer) =>
    Math.max(image?.width ?? 1, image?.height ?? 1, textures[layer].isSharp ? SHARP_PIXELS : 1),
  );
  const across = Math.min(mostAcross, 2 ** Math.ceil(Math.log2(Math.max(...wanted))));
  const pen = createCanvas(across, across).getContext('2d', { willReadFrequently: true });
  if (!pen) return BLANK_LAYERS;
  const pixels = new Uint8Array(across * across * 4 * images.length);
  pen.globalCompositeOperation = 'copy';
  pen.fillStyle = `rgb(${GREY} ${GREY} ${GREY})`;
  images.forEach((image, layer) => {
    pen.imageSmoothingEnabled = !textures[layer].isSharp;
    if (image) pen.drawImage(image, 0, 0, across, across);
    else pen.fillRect(0, 0, across, across);
    image?.close();
    pixels.set(pen.getImageData(0, 0, across, across).data, across * across * 4 * layer);
  });
  return { pixels, pixelsAcross: across, count: images.length };
}

/** The decoding has `layers` at once if this mesh has been decoded at this size before. */
export function decodeTextures(mesh: Mesh, mostAcross: number): Decoding {
  const earlier = decodings.get(mesh);
  if (earlier?.mostAcross === mostAcross) return earlier;
  const decoding: Decoding = {
    mostAcross,
    ready: decodeAll(mesh.textures, mostAcross).then((layers) => {
      decoding.layers = layers;
      return layers;
    }),
  };
  decodings.set(mesh, decoding);
  return decoding;
}

export function arrayTexture({ pixels, pixelsAcross, count }: Layers): DataArrayTexture {
  const texture = new DataArrayTexture(pixels, pixelsAcross, pixelsAcross, count);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
